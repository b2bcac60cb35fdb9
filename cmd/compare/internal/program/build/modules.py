# Prints each module that the files given import, and that is not of the standard library.
import ast
import importlib.util
import sys
import sysconfig


def is_standard(name):
    if name in sys.builtin_module_names or name in getattr(sys, "stdlib_module_names", ()):
        return True
    spec = importlib.util.find_spec(name)
    origin = (spec and spec.origin) or ""
    return origin.startswith(sysconfig.get_path("stdlib")) and "-packages" not in origin


for path in sys.argv[1:]:
    with open(path, "rb") as file:
        nodes = ast.walk(ast.parse(file.read()))
    for node in nodes:
        names = []
        if isinstance(node, ast.Import):
            names = [alias.name for alias in node.names]
        elif isinstance(node, ast.ImportFrom) and node.level == 0:
            names = [node.module]
        for name in names:
            top = name.split(".")[0]
            if not is_standard(top):
                print("module", top)

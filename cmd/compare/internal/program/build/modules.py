# Asks Python's own parser and finder what some files import. It runs none of them.
# The question comes as JSON on standard input; pythonimports.go has its fields and the answer's.
import ast
import importlib.util
import json
import os
import pkgutil
import sys
import sysconfig
from importlib.machinery import PathFinder

LOADERS = {"import_module", "__import__", "run_module", "run_path", "spec_from_file_location", "exec"}

question = json.loads(sys.stdin.buffer.read())
folder = question["folder"]
answer = {"files": [], "shadows": [], "missing": []}


def is_standard(name):
    if hasattr(sys, "stdlib_module_names"):
        return name in sys.stdlib_module_names
    spec = importlib.util.find_spec(name)
    origin = (spec and spec.origin) or ""
    is_in_library = origin.startswith(sysconfig.get_path("stdlib")) and "-packages" not in origin
    return name in sys.builtin_module_names or is_in_library


def note(kind, path):
    answer[kind].append(os.path.relpath(path, folder))


def find(parts, search):
    """Notes the file of each part of a dotted name, and reports whether the first exists."""
    if not parts:
        return False
    if parts[0] == "*":  # a package may export any of its modules
        for module in pkgutil.iter_modules(search):
            find([module.name], search)
        return True
    spec = PathFinder.find_spec(parts[0], search)
    if spec is None:
        return False
    if spec.has_location:
        note("files", spec.origin)
    find(parts[1:], list(spec.submodule_search_locations or []))
    return True


def find_absolute(parts, search):
    if not is_standard(parts[0]):
        return find(parts, search)
    neighbour = PathFinder.find_spec(parts[0], [folder])
    if neighbour and neighbour.has_location:
        note("shadows", neighbour.origin)
    return True


def imports_of(nodes):
    """Yields the number of leading dots and the parts of each name."""
    for node in nodes:
        if isinstance(node, ast.Import):
            for alias in node.names:
                yield 0, alias.name.split(".")
        elif isinstance(node, ast.ImportFrom):
            package = node.module.split(".") if node.module else []
            for alias in node.names:
                yield node.level, package + [alias.name]


def names_in(nodes):
    return {getattr(node, field, None) for node in nodes for field in ("id", "attr")}


def strings_in(nodes):
    values = [node.value for node in nodes if isinstance(node, ast.Constant)]
    return [value for value in values if isinstance(value, str) and value.isprintable() and value]


def added_folders(here, nodes):
    """Returns the folders that a file may put on sys.path."""
    if not {"sys", "path"} <= names_in(nodes):
        return []
    parts = [text.lstrip("/") for text in strings_in(nodes)]
    bases = [here, os.path.dirname(here)] if "__file__" in names_in(nodes) or ".." in parts else [here]
    paths = [os.path.normpath(os.path.join(base, part)) for base in bases for part in parts + [""]]
    return [path for path in paths if os.path.isdir(path)]


def find_by_strings(here, nodes, search):
    """A file that loads modules by their names may load any that it spells out."""
    if not LOADERS & names_in(nodes):
        return
    for text in strings_in(nodes):
        path = os.path.join(here, text.lstrip("/"))
        parts = text.lstrip(".").split(".")
        if text.endswith(".py") and os.path.isfile(path):
            note("files", path)
        elif all(part.isidentifier() for part in parts):
            find_absolute(parts, search + [here])


files = []
for path, code in question["files"].items():
    try:
        files.append((os.path.dirname(os.path.join(folder, path)), list(ast.walk(ast.parse(code)))))
    except (SyntaxError, ValueError):
        pass  # the compiler or a run will report it

search = [folder] + [path for here, nodes in files for path in added_folders(here, nodes)]
for here, nodes in files:
    find_by_strings(here, nodes, search)
    for dots, parts in imports_of(nodes):
        if dots:
            find(parts, [os.path.normpath(os.path.join(here, *[".."] * (dots - 1)))])
        elif not find_absolute(parts, search):
            answer["missing"].append(parts[0])
json.dump(answer, sys.stdout)

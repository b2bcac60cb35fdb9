// Loaded before a solution, so that it sees what it would on the judge's Linux.
// Most read /dev/stdin, which Windows lacks, or do so only if the system is Linux.
const fs = require("fs");

const redirect = (owner, name) => {
  const original = owner[name];
  owner[name] = (path, ...rest) => original(path === "/dev/stdin" ? process.env.YUTDIFF_STDIN : path, ...rest);
};
for (const name of ["readFileSync", "readFile", "openSync", "open", "createReadStream", "existsSync"]) redirect(fs, name);
redirect(fs.promises, "readFile");

Object.defineProperty(process, "platform", { value: "linux" });

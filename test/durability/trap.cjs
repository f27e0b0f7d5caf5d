// Loaded into a bridge ahead of its own code. TRAP="SIGKILL 3" sends it that signal before its third step that writes.
// With a third word, only the steps on a path that ends in it count.
const fs = process.getBuiltinModule("node:fs");
const [signal, step, ending = ""] = process.env.TRAP.split(" ");
let steps = 0;

for (const name of ["writeFileSync", "renameSync", "rmSync"]) {
  const real = fs[name];
  fs[name] = (...args) => {
    const path = String(args[name === "renameSync" ? 1 : 0]);
    if (path.endsWith(ending) && ++steps === Number(step)) process.kill(process.pid, signal);
    return real(...args);
  };
}

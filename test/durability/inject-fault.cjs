// Loaded into a bridge ahead of its own code. FAULT="SIGKILL 3" sends it that signal before its third write.
// FAULT="SIGKILL 3 Cart.md" counts only writes to paths that end in Cart.md. BUSY instead of a signal blocks the main
// thread for longer than the lock lasts without a heartbeat. CLOCK_MS shifts the process's clock.
const fs = process.getBuiltinModule("node:fs");
const [signal, step, ending = ""] = process.env.FAULT.split(" ");
const opened = new Map();
let steps = 0;

const { openSync } = fs;
fs.openSync = (path, ...rest) => {
  const file = openSync(path, ...rest);
  opened.set(file, path);
  return file;
};

function injectFault() {
  if (signal === "BUSY") Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 11_000);
  else process.kill(process.pid, signal);
}

for (const name of ["writeFileSync", "renameSync", "rmSync"]) {
  const real = fs[name];
  fs[name] = (...args) => {
    const target = args[name === "renameSync" ? 1 : 0];
    if (String(opened.get(target) ?? target).endsWith(ending) && ++steps === Number(step)) injectFault();
    return real(...args);
  };
}

const { now } = Date;
Date.now = () => now() + Number(process.env.CLOCK_MS ?? 0);

// `fs.watch` as libuv gives it on macOS, made from Linux's watches of real files.
import { EventEmitter } from "node:events";
import { join } from "node:path";
import { clearTimeout, setTimeout } from "node:timers";

const BATCH_MS = 50;
const START_MS = 20;

/** The one stream that serves all of a process's folder watches. */
export class FsEvents {
  /** How often a watch was opened or closed. Each time, the pending events of all watches are lost. */
  restarts = 0;
  /** Which events the system drops, by file name. It flags that, but libuv discards the flag. */
  drops = () => false;
  #fs;
  #pending = [];
  #starting;
  #batch;

  /** Takes the real `node:fs`, since a test may have replaced its `watch` with this one. */
  constructor(fs) {
    this.#fs = fs;
  }

  watch = (path, ...rest) => {
    // A single file is watched through kqueue.
    if (!this.#fs.statSync(path).isDirectory()) return this.#fs.watch(path, ...rest);
    const [options, listener] = rest.length > 1 ? rest : [{}, rest[0]];
    const inner = new Map();
    const record = (event, name) => this.#record(name, () => inner.size > 0 && listener(event, name));
    const enter = (folder, isNew) => {
      try {
        if (!this.#fs.statSync(join(path, folder)).isDirectory()) return;
        const watcher = this.#fs.watch(join(path, folder), { persistent: false }, (event, name) => {
          record(event, join(folder, name));
          if (options.recursive && event === "rename") enter(join(folder, name), true);
        });
        inner.get(folder)?.close();
        inner.set(folder, watcher);
        if (!options.recursive) return;
        for (const entry of this.#fs.readdirSync(join(path, folder), { withFileTypes: true })) {
          if (isNew) record("rename", join(folder, entry.name));
          if (entry.isDirectory()) enter(join(folder, entry.name), isNew);
        }
      } catch {
        // Already gone.
      }
    };
    enter("", false);
    this.#restart();
    const close = () => {
      for (const watcher of inner.values()) watcher.close();
      if (inner.size > 0) this.#restart();
      inner.clear();
    };
    return Object.assign(new EventEmitter(), { close });
  };

  #restart() {
    this.restarts++;
    this.#pending = [];
    clearTimeout(this.#starting);
    this.#starting = setTimeout(() => (this.#starting = undefined), START_MS).unref();
  }

  #record(name, deliver) {
    if (this.#starting || this.drops(name)) return;
    this.#pending.push(deliver);
    if (!this.#batch) this.#flush();
  }

  /** The first event after a pause comes at once, and those behind it in batches. */
  #flush() {
    const due = this.#pending.splice(0);
    this.#batch = due.length > 0 ? setTimeout(() => this.#flush(), BATCH_MS).unref() : undefined;
    for (const deliver of due) deliver();
  }
}

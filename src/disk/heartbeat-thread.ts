import { Worker } from "node:worker_threads";
import { beat, BEAT_MS, timerBeater, type Beater } from "./heartbeat";

const SOURCE = `
  const [fs, { parentPort }] = [require("node:fs"), require("node:worker_threads")];
  let paths, timer;
  parentPort.on("message", (next) => {
    paths = next;
    if (paths.length > 0) timer ??= setInterval(() => (${beat.toString()})(fs, paths), ${BEAT_MS});
    else timer = clearInterval(timer);
  });`;

/** Beats on while the main thread is busy, as in a large import. The thread starts when it is first needed. */
export function threadBeater(): Beater {
  let beater: Beater | undefined;
  let current: readonly string[] = [];
  const withoutThread = (): void => (beater = timerBeater())(current);
  return (paths) => {
    current = paths;
    if (beater) return beater(paths);
    try {
      const worker = new Worker(SOURCE, { eval: true, env: {}, execArgv: [], stdout: true, stderr: true });
      worker.on("error", withoutThread).unref();
      (beater = (next) => worker.postMessage(next))(paths);
    } catch {
      withoutThread();
    }
  };
}

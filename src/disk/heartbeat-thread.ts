import { Worker } from "node:worker_threads";
import { beat, BEAT_MS, timerBeater, type Beater, type BeatTarget } from "./heartbeat";

const SOURCE = `
  const [fs, { parentPort }] = [require("node:fs"), require("node:worker_threads")];
  let target, timer;
  const tick = () => {
    (${beat.toString()})(fs, target);
    timer = target.folders.length > 0 && setTimeout(tick, ${BEAT_MS});
  };
  parentPort.on("message", (next) => {
    target = next;
    if (!timer) tick();
  });`;

/** Beats on while the main thread is busy, as in a large import. The thread starts when it is first needed. */
export function threadBeater(): Beater {
  let beater: Beater | undefined;
  let current: BeatTarget;
  const withoutThread = (): void => (beater = timerBeater())(current);
  return (target) => {
    current = target;
    if (beater) return beater(target);
    try {
      const worker = new Worker(SOURCE, { eval: true, env: {}, execArgv: [] });
      worker.on("error", withoutThread).unref();
      (beater = (next) => worker.postMessage(next))(target);
    } catch {
      withoutThread();
    }
  };
}

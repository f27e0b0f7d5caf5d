import { Worker } from "node:worker_threads";
import { beat, BEAT_MS, type StartThread } from "./heartbeat";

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

export const startHeartbeatThread: StartThread = (onFailure) => {
  const worker = new Worker(SOURCE, { eval: true, env: {}, execArgv: [] });
  worker.on("error", onFailure).unref();
  return (target) => worker.postMessage(target);
};

import { Worker } from "node:worker_threads";
import { DiskMachine } from "./disk-machine";
import { beat, BEAT_MS, type StartThread } from "./heartbeat";

const HEARTBEAT_THREAD = `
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

const startHeartbeatThread: StartThread = (onFailure) => {
  const worker = new Worker(HEARTBEAT_THREAD, { eval: true, env: {}, execArgv: [] });
  worker.on("error", onFailure).unref();
  return (target) => worker.postMessage(target);
};

/** The bridge's `Machine`. The plugin can't import worker threads, so it constructs a `DiskMachine` without one. */
export function thisMachine(vault: string): DiskMachine {
  return new DiskMachine(vault, { startThread: startHeartbeatThread });
}

import { readFileSync, readlinkSync } from "node:fs";
import { digest } from "../domain/ids";
import { codeOf } from "./error-code";

/** Only Linux has /proc. Elsewhere a process is known by its number alone. */
function fromProc(read: () => string): string {
  try {
    return read();
  } catch {
    return "";
  }
}

function statusOf(pid: number): { state?: string; startTime: string } {
  const stat = fromProc(() => readFileSync(`/proc/${pid}/stat`, "utf8"));
  const fields = stat.slice(stat.lastIndexOf(")") + 2).split(" ");
  return { state: fields[0], startTime: fields[19] ?? "" };
}

let own: string | undefined;

/** Names this process so that a later one with the same number is not taken for it. Safe in a file name. */
export function thisProcess(): string {
  own ??= [
    process.pid,
    statusOf(process.pid).startTime,
    digest(fromProc(() => readFileSync("/proc/sys/kernel/random/boot_id", "utf8"))),
    digest(fromProc(() => readlinkSync("/proc/self/ns/pid"))),
  ].join("_");
  return own;
}

/** False only when the process is certainly gone. */
export function isRunning(name: string): boolean {
  if (name === thisProcess()) return true;
  const [number, startTime, boot, namespace] = name.split("_");
  const [, , ownBoot, ownNamespace] = thisProcess().split("_");
  const pid = Number(number);
  if (boot !== ownBoot || !(pid > 0)) return false;
  // A sandbox such as Flatpak has its own process numbers, which mean nothing here.
  if (namespace !== ownNamespace) return true;
  try {
    process.kill(pid, 0);
  } catch (error) {
    if (codeOf(error) !== "EPERM") return false;
  }
  const now = statusOf(pid);
  return now.state !== "Z" && (now.startTime === "" || now.startTime === startTime);
}

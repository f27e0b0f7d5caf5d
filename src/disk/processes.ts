import { readFileSync, readlinkSync } from "node:fs";
import { hostname } from "node:os";
import { digest, randomText } from "../domain/ids";
import { codeOf } from "./error-code";

/** Only Linux has /proc. */
function fromProc(read: () => string): string {
  try {
    return read();
  } catch {
    return "";
  }
}

function statusOf(pid: number | "self"): { pid: number; state?: string; startTime: string } {
  const stat = fromProc(() => readFileSync(`/proc/${pid}/stat`, "utf8"));
  const fields = stat.slice(stat.lastIndexOf(")") + 2).split(" ");
  return { pid: parseInt(stat), state: fields[0], startTime: fields[19] ?? "" };
}

let own: string | undefined;

/**
 * A name for this process that no other will ever have: `pid_startTime_boot_pidNamespace_host`. It is safe in a file
 * name. Version 0.1.0 reads the first four parts.
 */
export function thisProcess(): string {
  if (own) return own;
  const status = statusOf("self");
  const boot = fromProc(() => readFileSync("/proc/sys/kernel/random/boot_id", "utf8"));
  return (own = [
    process.pid,
    // A sandbox may show the host's /proc, whose numbers are not its own.
    status.pid === process.pid ? status.startTime : `r${randomText(8)}`,
    digest(boot),
    digest(fromProc(() => readlinkSync("/proc/self/ns/pid"))),
    digest(boot || hostname()),
  ].join("_"));
}

/** Whether that process's pid can be looked up from here. */
export function sharesPidNamespace(name: string): boolean {
  const [, , ...place] = name.split("_");
  const [, , ...ownPlace] = thisProcess().split("_");
  return parseInt(name) > 0 && place.length >= 2 && place.every((part, at) => part === ownPlace[at]);
}

/** Whether `processState` never returns "unknown" for this process. */
export function hasKnownState(name: string): boolean {
  // Version 0.1.0 has no heartbeat, so its pid is all that there is to go by.
  const isOld = name.split("_").length === 4;
  return name === thisProcess() || (sharesPidNamespace(name) && (isOld || [name, thisProcess()].every(hasStartTime)));
}

/** Asks the operating system. "unknown" for another container or system, and where the pid may have been reused. */
export function processState(name: string): "running" | "ended" | "unknown" {
  if (name === thisProcess()) return "running";
  if (!sharesPidNamespace(name)) return "unknown";
  const pid = parseInt(name);
  try {
    process.kill(pid, 0);
  } catch (error) {
    if (codeOf(error) !== "EPERM") return "ended";
  }
  if (!hasKnownState(name)) return "unknown";
  const { state, startTime } = statusOf(pid);
  return state !== "Z" && (startTime === "" || startTime === name.split("_")[1]) ? "running" : "ended";
}

function hasStartTime(name: string): boolean {
  return /^\d+_\d+_/.test(name);
}

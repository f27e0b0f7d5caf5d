import { existsSync } from "node:fs";
import type { Machine } from "../store/storage";
import { lock } from "./lock";
import { isRunning } from "./processes";
import { machineFolder } from "./state-folder";

export function thisMachine(vault: string): Machine {
  return { folder: machineFolder(), lock: () => lock(vault), isRunning, hasFolder: existsSync };
}

import { homedir } from "node:os";
import { isAbsolute, join } from "node:path";

/** Holds copies of the user's plans. Like the configuration folder, it is in no vault or repository. */
export function dataFolder(): string {
  const { XDG_DATA_HOME, LOCALAPPDATA } = process.env;
  const named = [XDG_DATA_HOME, process.platform === "win32" ? LOCALAPPDATA : undefined];
  return join(named.find((path) => path && isAbsolute(path)) ?? join(homedir(), ".local", "share"), "vault-architect");
}

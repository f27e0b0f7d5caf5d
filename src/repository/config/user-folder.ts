import { homedir } from "node:os";
import { isAbsolute, join } from "node:path";

/** Our folder below the one that an XDG variable names, or else Windows' own variable, or else a path in the home folder. */
export function userFolder(xdg: string | undefined, onWindows: string | undefined, inHome: string): string {
  const named = [xdg, process.platform === "win32" ? onWindows : undefined];
  return join(named.find((path) => path && isAbsolute(path)) ?? join(homedir(), inHome), "vault-architect");
}

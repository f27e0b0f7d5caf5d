/** The copy of the bridge that `init` puts into a repository. */
export const BRIDGE_COPY = ".vault-architect.cjs";

let bridgeFile: string | undefined;

/** Most users have no `vault-architect` on their PATH, so a command that they are told to run names the bridge's file. */
export function setBridgeFile(path: string): void {
  bridgeFile = path;
}

/** Undefined where the code runs as a library, as in Obsidian. */
export const runningBridge = (): string | undefined => bridgeFile;

/** A command line for the user to paste into a shell. */
export function bridgeCommand(...args: readonly string[]): string {
  return [...(bridgeFile ? ["node", bridgeFile] : ["vault-architect"]), ...args].map(shellWord).join(" ");
}

export function shellWord(word: string): string {
  if (/^[\w@:./-]+$/.test(word)) return word;
  return process.platform === "win32" ? `"${word.replaceAll('"', "")}"` : `'${word.replaceAll("'", String.raw`'\''`)}'`;
}

import { statSync } from "node:fs";
import { homedir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { stampFrom } from "../disk/read-file";
import { setBounded } from "../domain/bounded-collections";
import { checkoutOf, gitFoldersOf } from "./checkout";

/** Git's settings by name, each with its last value. */
export type GitConfig = ReadonlyMap<string, string>;

/** The command whose output `cachedConfig` reads. */
export const LIST_CONFIG = ["config", "-z", "--show-origin", "--list"];

const MAX_FOLDERS = 100;
const ENTRY = /(?:file:([^\0]*)|[^\0]*)\0([^\n\0]*)\n?([^\0]*)\0/g;
const INCLUDE = /^include(?:if\..*)?\.path$/;

const cache = new Map<string, { config: GitConfig; files: string[]; stamps: string }>();

/** Starting git takes as long as a whole call, so the settings are listed again only when one of their files changes. */
export async function cachedConfig(
  folder: string,
  list: () => Promise<string | undefined>,
): Promise<GitConfig | undefined> {
  const known = cache.get(folder);
  const usual = usualFiles(folder);
  const files = known?.files ?? [];
  // Taken before the listing, so that an edit during it shows the next time.
  const stamps = stampsOf([...usual, ...files]);
  if (known?.stamps === stamps) return known.config;

  const output = await list();
  if (output === undefined) return undefined;
  const config = new Map<string, string>();
  const sources = new Set<string>();
  for (const [, origin, name = "", value = ""] of output.matchAll(ENTRY)) {
    config.set(name, value);
    if (origin === undefined) continue;
    const file = resolve(checkoutOf(folder)?.root ?? folder, origin);
    sources.add(file);
    // An included file may not exist yet, and come with a later pull.
    if (INCLUDE.test(name)) sources.add(resolve(dirname(file), value.replace(/^~(?=\/)/, homedir())));
  }
  // A file that is new here changes the stamps, so the next call lists again.
  setBounded(
    cache,
    folder,
    { config, files: [...sources].filter((file) => !usual.includes(file)), stamps },
    MAX_FOLDERS,
  );
  return config;
}

/** Those that git reads if they exist. HEAD is among them, since a file can be included on one branch only. */
function usualFiles(folder: string): string[] {
  const { GIT_CONFIG_GLOBAL, XDG_CONFIG_HOME = join(homedir(), ".config") } = process.env;
  const user = GIT_CONFIG_GLOBAL
    ? [GIT_CONFIG_GLOBAL]
    : [join(homedir(), ".gitconfig"), join(XDG_CONFIG_HOME, "git/config")];
  const checkout = checkoutOf(folder);
  if (!checkout) return user;
  const { own, common } = gitFoldersOf(checkout.root);
  return [...user, join(common, "config"), join(own, "config.worktree"), join(own, "HEAD")];
}

function stampsOf(files: readonly string[]): string {
  return files.map((file) => `${file} ${stampOf(file)}`).join("\n");
}

function stampOf(file: string): string | undefined {
  try {
    const stats = statSync(file, { throwIfNoEntry: false });
    return stats && stampFrom(stats);
  } catch {
    return undefined;
  }
}

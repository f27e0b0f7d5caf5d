import { existsSync, lstatSync, readlinkSync, type Stats } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { Refusal } from "../domain/refusal";
import { checkoutOf, isInClone } from "./checkout";
import { isUntracked } from "./git";
import { nativePath, pathWithin, realPath } from "./path-spelling";

/**
 * The real path, unless a symbolic link on the way came with a clone and leads out of it. A link that git doesn't track
 * is the user's own. Outside git there is no telling, so the links in `untrustedFolder` count as a clone's.
 */
export function safePath(path: string, untrustedFolder?: string): string {
  const follow = (absolute: string): string => {
    if (dirname(absolute) === absolute) return absolute;
    const entry = join(follow(dirname(absolute)), basename(absolute));
    return statsOf(entry)?.isSymbolicLink() ? targetOf(entry, untrustedFolder) : entry;
  };
  return realPath(follow(resolve(nativePath(path))));
}

/** `lstat`, or undefined. A directory listing is no substitute: on Windows it shows OneDrive's files as links. */
export function statsOf(path: string): Stats | undefined {
  try {
    return lstatSync(path, { throwIfNoEntry: false });
  } catch {
    return undefined;
  }
}

function targetOf(link: string, untrustedFolder: string | undefined): string {
  const isUntrusted = untrustedFolder !== undefined && pathWithin(untrustedFolder, link) !== undefined;
  const clone = checkoutOf(dirname(link))?.root ?? (isUntrusted ? untrustedFolder : undefined);
  // Writing through a dangling link would create its target, and further links could put that anywhere.
  const isBroken = !existsSync(link);
  const target = realPath(isBroken ? resolve(dirname(link), readlinkSync(link)) : link);
  if (clone === undefined || (!isBroken && isInClone(clone, target)) || isUntracked(link)) return target;
  throw new Refusal(
    "not-allowed",
    `${link} is a symbolic link that may have come with a clone, and it leads ${isBroken ? "to nothing" : "outside that clone's files"}, so it is not followed. Nothing was changed.`,
    { fix: "Remove the link, or name the real path in its place." },
  );
}

import { Multimap } from "../../domain/multimap";
import { bareGit } from "../bare-git";
import { NOT_A_FILE, type PlanRepository } from "./plan-repository";
import { differingPaths, isInFolders, isSharedPath, type FileIds } from "./project-files";
import type { Base } from "./sync-state";

/** The files of a commit that may be shared, within some folders. */
export function sharedIn(files: FileIds, folders: readonly string[]): Map<string, string> {
  const shared = new Map<string, string>();
  for (const [path, id] of files) if (isInFolders(path, folders) && isSharedPath(path)) shared.set(path, id);
  return shared;
}

export async function filesOfBase(repository: PlanRepository, base: Base): Promise<Map<string, string>> {
  const files = sharedIn(await repository.files(base.commit), base.folders);
  for (const [path, id] of files) if (id === NOT_A_FILE) files.delete(path);
  for (const [path, id] of base.behind) {
    if (id === null) files.delete(path);
    else if (isInFolders(path, base.folders)) files.set(path, id);
  }
  return files;
}

interface Side {
  readonly files: FileIds;
  readonly commit: string | undefined;
}

/**
 * A base for when no commit is one: at first contact, after a force push, or once `.architect/` is deleted. For each
 * file it is our newest version that the remote has ever had. So a file is deleted here only if the remote had exactly
 * that text, and deleted it.
 */
export async function baseFromHistory(repository: PlanRepository, local: Side, remote: Side): Promise<FileIds> {
  const base = new Map(local.files);
  const differing = differingPaths(local.files, remote.files);
  if (differing.length === 0 || (local.files.size === 0 && !local.commit)) return base;
  const [ours, theirs] = await Promise.all([
    versionsIn(repository, local.commit),
    versionsIn(repository, remote.commit),
  ]);
  for (const path of differing) {
    const known = new Set(theirs.get(path));
    const common = [local.files.get(path), ...ours.get(path)].find((id) => id !== undefined && known.has(id));
    if (common) base.set(path, common);
    else base.delete(path);
  }
  return base;
}

/** Each path's versions, newest first. None if the commit is gone. */
async function versionsIn(repository: PlanRepository, commit: string | undefined): Promise<Multimap<string, string>> {
  const versions = new Multimap<string, string>();
  const options = ["--raw", "-z", "-m", "--format=", "--no-abbrev", "--no-renames", "--topo-order"];
  const log = commit && (await bareGit(repository.folder, ["log", ...options, commit, "--"])).output?.toString();
  for (const [, id, path] of (log ?? "").matchAll(/:\d+ 100\d+ \w+ (\w+) \w+\0([^\0]+)\0/g)) versions.add(path!, id!);
  return versions;
}

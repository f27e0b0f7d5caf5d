import { existsSync, statSync } from "node:fs";
import { homedir, tmpdir } from "node:os";
import { basename, dirname, join } from "node:path";
import { foldersUpFrom, realPath } from "../../repository/path-spelling";
import { TOOL_FOLDER } from "./source-places";

/** Where a project keeps its plans. The folder above is the project's. */
const PLAN_FOLDER = /^(?:\.beads|\.taskmaster|\.?backlog|\.github|specs|tasks|plans?|planning|docs?|adrs?|decisions)$/i;
/** As far as a file lies below such a folder, in `openspec/changes/archive/NAME/tasks.md`. */
const PLAN_DEPTH = 5;
/** A file that was saved here says nothing about whose plan it is. */
const SAVED_TO = /^(?:downloads|desktop|documents|te?mp|exports?|)$/i;

/** The name for a new project that the source doesn't name: that of the repository or folder that it comes from. */
export function projectNameFor(typed: string, { code, mainCode }: { code: string; mainCode: string }): string {
  const source = realPath(typed);
  const isFolder = statSync(source).isDirectory();
  const folders = [...foldersUpFrom(isFolder ? source : dirname(source))];
  const rootAt = folders.findIndex((folder) => existsSync(join(folder, ".git")));
  const planFolder = folders
    .slice(0, rootAt < 0 ? PLAN_DEPTH : Math.min(rootAt, PLAN_DEPTH))
    .findLast((folder) => PLAN_FOLDER.test(basename(folder)) || TOOL_FOLDER.test(basename(folder)));
  const home = planFolder ? dirname(planFolder) : isFolder ? source : (folders[rootAt] ?? dirname(source));
  const isUnnamed = SAVED_TO.test(basename(home)) || [homedir(), tmpdir()].includes(home);
  // A worktree is named after its branch, and not after the project.
  return basename(isUnnamed || home === code ? mainCode : home);
}

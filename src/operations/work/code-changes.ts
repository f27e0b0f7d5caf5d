import type { CodeChanges } from "../../domain/life-cycle/log-events";
import { NODE } from "../../domain/plan/item";
import type { PlanNode } from "../../domain/plan/node";
import { find } from "../find-notes";
import { readPlan, type ProjectSelector } from "../plans";
import type { Session } from "../session";
import { clip } from "../text-format";
import { startOf } from "./logged-work";

const MOST_COMMITS = 20;
const MOST_FILES = 50;
const MOST_CHARS = 200;

/**
 * What changed in the code since a task was last started, if that is `wanted` for it.
 * Git is asked before the lock is taken, so that others don't wait for it.
 */
export async function codeChanges(
  session: Session,
  target: ProjectSelector & { node: string },
  wanted: (node: PlanNode) => boolean = () => true,
): Promise<CodeChanges | undefined> {
  const { code, startCommit, startTime } = await readPlan(session, target, (plan) => {
    const node = find(plan, NODE, target.node);
    return { code: wanted(node) ? session.workspace?.codeOf(plan) : undefined, ...startOf(node) };
  });
  const work = startCommit === undefined ? undefined : await code?.workSince(startCommit, startTime);
  if (!work) return undefined;
  const commits = work.commits.map((line) => ({
    hash: line.split(" ", 1)[0]!,
    subject: clip(line, MOST_CHARS).replace(/^\S+ ?/, ""),
  }));
  const files = [...work.files, ...work.deleted].map((path, at) => ({
    path: clip(path, MOST_CHARS),
    isDeleted: at >= work.files.length,
  }));
  return {
    commits: commits.slice(0, MOST_COMMITS),
    moreCommits: Math.max(0, commits.length - MOST_COMMITS),
    files: files.slice(0, MOST_FILES),
    moreFiles: Math.max(0, files.length - MOST_FILES),
  };
}

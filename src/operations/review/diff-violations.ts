import type { AddedLine, FileVersions } from "../../domain/change-set";
import { groupBy } from "../../domain/multimap";
import type { PlanNode } from "../../domain/plan/node";
import type { Plan } from "../../domain/plan/plan";
import { findViolations } from "../checks/violations";
import { withOrigins } from "../hooks/line-changes";
import type { FileDiff } from "./task-diff";

/** Adds to each file of a task's diff the rules that it breaks. */
export async function withViolations(plan: Plan, node: PlanNode, files: readonly FileDiff[]): Promise<FileDiff[]> {
  const changes = {
    files: files.map(({ path, kind, caveats }) => ({
      path,
      isDeleted: kind === "deleted",
      isSurelyOwn: !caveats.includes("doubtful"),
    })),
    addedLines: () => Promise.resolve(withOrigins(files.flatMap(addedIn), files.map(removedFrom))),
  };
  const byPath = groupBy(await findViolations(plan, changes, [node]), ({ path }) => path);
  return files.map((file) => ({ ...file, violations: byPath.get(file.path) }));
}

function addedIn({ path, hunks }: FileDiff): AddedLine[] {
  return hunks.flatMap(({ after, lines }) =>
    lines
      .filter((line) => line[0] !== "-")
      .flatMap((line, at) => (line[0] === "+" ? { path, line: after + at, text: line.slice(1) } : [])),
  );
}

function removedFrom({ path, renamedFrom, hunks }: FileDiff): FileVersions {
  const removed = hunks.flatMap(({ lines }) => lines.filter((line) => line[0] === "-"));
  return { path: renamedFrom ?? path, before: removed.map((line) => line.slice(1)) };
}

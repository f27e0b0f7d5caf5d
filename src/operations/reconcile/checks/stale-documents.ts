import { isUnderWay } from "../../../domain/claims";
import { bodyOf } from "../../../domain/note";
import { subtrees, type PlanNode } from "../../../domain/plan/node";
import { count } from "../../text-format";
import type { Comparison } from "../comparison";
import { call, commitText, dayOf, finding, type Finding } from "../finding";
import type { Commit } from "../git-snapshot";
import { isTest } from "../source-files";

/**
 * A document describes the files of the nodes that it is attached to, and those that it names. A design is meant to be
 * older than its code, so the work that had it in its brief doesn't count.
 */
export function staleDocuments(comparison: Comparison): Finding[] {
  const { plan, snapshot, present, pathsIn, commitsTo, workOf, recordersOf, laterThan, mergeStateOf } = comparison;
  return plan.docs.flatMap((doc) => {
    const nodes = subtrees(doc.targets).filter((node) => node.status !== "cancelled");
    if (nodes.some(isUnderWay)) return [];
    const lists = new Map(nodes.map(({ note }) => [note.files.join("\n"), note.files]));
    const paths = new Set([
      ...[...lists.values()].flatMap(pathsIn),
      ...nodes.flatMap((node) => (node.note.files.length > 0 ? [] : workOf(node).files)),
      ...(bodyOf(doc.note).match(/[\w./-]+\/[\w.-]*\w/g) ?? []).filter((path) => present.has(path)),
    ]);
    const squashes = new Set(nodes.map(mergeStateOf).flatMap((where) => ("commit" in where ? where.commit : [])));
    const hadIt = (node: PlanNode): boolean => doc.targets.some((target) => node.isWithin(target));
    const isLater = laterThan(doc);

    const later = new Map<Commit, string>();
    for (const path of paths) {
      for (const commit of isTest(path) ? [] : commitsTo(path)) {
        if (!isLater(commit)) break;
        if (!squashes.has(commit) && !recordersOf(commit).some(hadIt)) later.set(commit, path);
      }
    }
    const [latest] = [...later].sort(([a], [b]) => b.time - a.time);
    if (!latest) return [];
    const edited = dayOf(snapshot.noteTime(doc.path));
    return finding(
      doc,
      `last changed ${edited}; ${count(later.size, "commit")} since, the latest ${commitText(latest[0])} to ${latest[1]}`,
      `compare it with the code, then ${call("update_doc", { doc: doc.ref, append: "…" })}`,
    );
  });
}

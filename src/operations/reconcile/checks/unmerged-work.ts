import { clip } from "../../text-format";
import type { Comparison } from "../comparison";
import { call, commitText, few, finding, type Finding } from "../finding";

export function unmergedWork({ plan, mergeStateOf, workOf }: Comparison): Finding[] {
  return plan.nodes.flatMap((node) => {
    if (node.status !== "done" || !node.rollUp.isLeaf) return [];
    const where = mergeStateOf(node);
    if (where.place !== "branch" && where.place !== "dropped") return [];
    const reopen = call("update_node", { node: node.ref, status: "todo" });
    if (where.place === "branch") {
      const { commit } = where;
      return finding(node, `${commitText(commit)} is only on the branch ${commit.branch}`, `merge it, or ${reopen}`);
    }
    const { commits = [], files = [] } = workOf(node).latestWork ?? {};
    const work = commits.length > 0 ? commits.map(({ hash, subject }) => `${hash} "${clip(subject, 80)}"`) : files;
    const made = node.note.branch ? `, made on ${clip(node.note.branch, 100)}` : "";
    const evidence = `no branch here holds ${few(work)}${made}, and no later commit makes the same changes or names it`;
    const confirm = call("log_progress", { node: node.ref, text: "merged" });
    return finding(node, evidence, `${reopen}, or if it was merged after all, ${confirm}`);
  });
}

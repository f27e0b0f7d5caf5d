import { shortHash } from "../../work/logged-work";
import type { Comparison } from "../comparison";
import { call, commitText, finding, type Finding } from "../finding";
import type { Commit } from "../git-snapshot";

/** Finished tasks whose latest commits have all been reverted, by reverts that still stand. */
export function revertedWork({ plan, snapshot, workOf }: Comparison): Finding[] {
  const reverts = new Map<string, Commit>();
  // Newest first, so a revert that was itself reverted is known to be so when it comes up.
  for (const commit of snapshot.history) {
    if (reverts.has(shortHash(commit.hash))) continue;
    for (const [, hash] of commit.message.matchAll(/^This reverts commit ([0-9a-f]{7,64})/gm))
      reverts.set(shortHash(hash!), commit);
  }
  return (reverts.size > 0 ? plan.nodes : []).flatMap((node) => {
    const { latestWork, hashes } = workOf(node);
    const found = (latestWork?.commits ?? []).map(({ hash }) => reverts.get(shortHash(hash)));
    const last = found.at(-1);
    if (node.status !== "done" || !last || found.includes(undefined)) return [];
    if (hashes.some((hash) => shortHash(hash) === shortHash(last.hash))) return [];
    const [reopen, cancel] = ["todo", "cancelled"].map((status) => call("update_node", { node: node.ref, status }));
    return finding(
      node,
      `its work was reverted in ${commitText(last)}`,
      `${reopen}, or if it is not wanted, ${cancel}`,
    );
  });
}

import { isClosed } from "../../domain/life-cycle/status-traits";
import { isInside, joinPath } from "../../domain/paths";
import { phrase } from "../../domain/phrase";
import type { Release } from "../../domain/plan/item";
import { topmost, type PlanNode } from "../../domain/plan/node";
import { Plan } from "../../domain/plan/plan";
import { isFinished } from "../../domain/recheck";
import { Refusal } from "../../domain/refusal";
import { isLane, nodesOnCard } from "../../domain/story-map";
import type { PlanChange } from "../../store/plan-change";
import { freezeFlags } from "../requirements/stamps";

/** A node's `release` as it is written. `null` stops the inheritance, and `undefined` inherits. */
export function releaseProperty(change: PlanChange, release: Release | null | undefined): string | undefined {
  return release === null ? "none" : release && change.linkTo(release);
}

/** Puts a node in a release or in none, and leaves its note alone if it already inherits that. */
export function putInRelease(change: PlanChange, node: PlanNode, release: Release | undefined): void {
  if (node.release === release) return;
  change.set(node, { release: releaseProperty(change, release ?? (node.parent?.release ? null : undefined)) });
}

const isInShipped = (node: PlanNode): boolean => node.release?.note.status === "shipped";
const hasShipped = (node: PlanNode): boolean => isInShipped(node) && isClosed(node.status);

/**
 * Sets the release of a node and of the tasks on its story map card. Shipped tasks keep theirs. `null` is no release,
 * and `undefined` its parent's.
 */
export function setRelease(change: PlanChange, node: PlanNode, wanted: Release | null | undefined): void {
  const { tracker } = change;
  const from = node.release;
  const to = wanted === undefined ? node.parent?.release : (wanted ?? undefined);
  const parts = from === to ? [] : nodesOnCard(node).filter(({ note }) => !note.broken);
  if (from !== to) requireMovable(change, node, wanted ?? undefined);
  const staying = topmost(parts.filter(hasShipped));
  // The stories below an epic are cards of their own.
  const carried = (isLane(change.plan.levels, node) ? [] : parts).filter(
    (part) => part.note.release !== undefined && !staying.some((each) => part.isWithin(each)),
  );
  if (from !== to && to?.note.status === "shipped")
    for (const each of [node, ...parts].filter(isFinished)) freezeFlags(change, each);

  for (const each of [node, ...carried, ...staying]) tracker.markRequested(each, "release");
  change.set(node, { release: releaseProperty(change, wanted) });
  // A child that names the old release itself would otherwise stay in it.
  for (const part of carried) change.set(part, { release: undefined });
  for (const part of staying) {
    putInRelease(change, part, from);
    tracker.report("kept-release", part, from?.title);
  }
}

function requireMovable({ plan }: PlanChange, node: PlanNode, to: Release | undefined): void {
  if (to?.note.status === "shipped" && !isClosed(node.status)) {
    throw new Refusal("wrong-status", phrase`${to} is shipped, so it takes no unfinished work.`);
  }
  if (node.status === "done" && isInShipped(node) && isInside(node.path, archiveOf(plan))) {
    throw new Refusal(
      "wrong-status",
      phrase`${node} has shipped in ${node.release}, and stays there. Only open work moves.`,
    );
  }
}

export const archiveOf = (plan: Plan): string => joinPath(plan.folder, "Archive");

/** After a move in the tree. The node keeps its release, unless it is an open task with no planned release. */
export function keepRelease(change: PlanChange, node: PlanNode, before: Release | undefined): void {
  const joins = node.rollUp.isLeaf && !isClosed(node.status) && before?.note.status !== "planned";
  if (node.release === before || joins) return;
  putInRelease(change, node, before);
  if (!change.tracker.observe(node).requested.has("release"))
    change.tracker.report("kept-release", node, before?.title);
}

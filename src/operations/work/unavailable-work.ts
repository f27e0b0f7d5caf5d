import { claimantOf, isUnderWay, type Claims } from "../../domain/claims";
import { blockingWorkflow, danglingDependency, isMet, unmetDependencies } from "../../domain/dependencies";
import { isTentative } from "../../domain/life-cycle/status-traits";
import { hasBlockingProblem } from "../../domain/open-work";
import type { Named } from "../../domain/phrase";
import type { PlanNode } from "../../domain/plan/node";
import { named } from "../find-notes";
import { clip, excerpt, inline, label, truncate } from "../text-format";

/** Unfinished work that is not on offer, and why. */
export interface UnavailableWork extends Named {
  readonly why: string;
}

export function describeUnavailable(node: PlanNode, claims: Claims, isUsable = isMet): UnavailableWork {
  return { id: node.ref, title: clip(node.title, 120), why: reasonFor(node, claims, isUsable) };
}

export function unavailableLine(work: UnavailableWork): string {
  return `${label(work)}: ${work.why}`;
}

export function waitsOnText(unmet: readonly PlanNode[]): string {
  return `waits on ${inline(truncate(unmet, 3, (each) => ({ id: each.ref, title: clip(each.title, 80) })))}`;
}

function untickedIn({ note }: PlanNode): string {
  const { unmetBoxes } = note.content;
  return unmetBoxes.length > 0 ? `. Unticked: ${clip(unmetBoxes.join("; "), 150)}` : "";
}

function reasonFor(node: PlanNode, claims: Claims, isUsable: typeof isMet): string {
  const { blockedReason, branch, assignee } = node.note;
  const onBranch = branch ? `, on branch ${clip(branch, 80)}` : "";
  const cancelled = node.ancestors.find(({ status }) => status === "cancelled");
  if (cancelled)
    return `${node.status}, but under ${label(named(cancelled))}, which is cancelled. Move it out, or cancel it too`;
  if (node.status === "blocked") return `blocked: ${excerpt(blockedReason ?? "no reason given", 300, "get_node")}`;
  if (node.status === "in-review") return `in review${onBranch}${untickedIn(node)}`;
  if (isTentative(node.status)) return node.status === "draft" ? "a draft" : node.status;
  const workflow = blockingWorkflow(node);
  if (workflow) return `its workflow ${label(named(workflow))} is still in ${workflow.note.phase}`;
  const unmet = unmetDependencies(node, isUsable);
  if (isUnderWay(node)) return `in progress by ${clip(claimantOf(node, claims), 200)}${onBranch}`;
  if (unmet.length > 0) return waitsOnText(unmet);
  const dangling = danglingDependency(node);
  if (dangling) return clip(dangling.message, 200);
  return hasBlockingProblem(node) ? "its note has a problem" : `assigned to ${clip(assignee ?? "someone", 80)}`;
}

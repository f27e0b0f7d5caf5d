import { isInDoubt } from "../../domain/open-work";
import { isUnderWay, type Claims } from "../../domain/claims";
import { danglingDependency, holdingWorkflow, unmetDependencies } from "../../domain/dependencies";
import { bodyOf } from "../../domain/note";
import type { PlanNode } from "../../domain/plan/node";
import { criteriaIn } from "../../notes/criteria";
import { named, type Named } from "../naming";
import { clip, excerpt, inline, label, some } from "../wording";
import { holderOf } from "./ownership";

/** Unfinished work that is not on offer, and why. */
export interface Stuck extends Named {
  readonly why: string;
}

export function stuck(node: PlanNode, claims: Claims): Stuck {
  return { id: node.ref, title: clip(node.title, 120), why: reasonFor(node, claims) };
}

export function stuckLine(work: Stuck): string {
  return `${label(work)}: ${work.why}`;
}

function untickedIn(node: PlanNode): string {
  const unticked = criteriaIn(bodyOf(node.note)).filter(({ isMet }) => !isMet);
  return unticked.length > 0 ? `. Unticked: ${clip(unticked.map(({ text }) => text).join("; "), 150)}` : "";
}

function reasonFor(node: PlanNode, claims: Claims): string {
  const { blockedReason, branch, assignee } = node.note;
  const onBranch = branch ? `, on branch ${clip(branch, 80)}` : "";
  if (node.status === "blocked") return `blocked: ${excerpt(blockedReason ?? "no reason given", 300, "get_node")}`;
  if (node.status === "in-review") return `in review${onBranch}${untickedIn(node)}`;
  if (node.status === "draft") return "a draft";
  const workflow = holdingWorkflow(node);
  if (workflow) return `its workflow ${label(named(workflow))} is still in ${workflow.note.phase}`;
  const unmet = unmetDependencies(node);
  if (isUnderWay(node)) return `in progress by ${clip(holderOf(node, claims), 200)}${onBranch}`;
  if (unmet.length > 0)
    return `waits on ${inline(some(unmet, 3, (each) => ({ id: each.ref, title: clip(each.title, 80) })))}`;
  const dangling = danglingDependency(node);
  if (dangling) return clip(dangling.message, 200);
  return isInDoubt(node) ? "its note has a problem" : `assigned to ${clip(assignee ?? "someone", 80)}`;
}

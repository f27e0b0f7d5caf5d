import { isInDoubt } from "../../domain/open-work";
import { standingOf } from "../../domain/claims";
import { holdingAncestor, holdingWorkflow } from "../../domain/dependencies";
import { nextTask } from "../../domain/next-task";
import { labelOf, NODE } from "../../domain/plan/item";
import type { PlanNode } from "../../domain/plan/node";
import { holdsFor } from "../../domain/recheck";
import { Refusal } from "../../domain/refusal";
import type { PlanChange } from "../../store/plan-change";
import { briefOf, type Brief } from "../brief/brief";
import { briefText } from "../brief/brief-text";
import { field } from "../input";
import { find, findScope } from "../naming";
import { defineOperation } from "../operation";
import { pageOf } from "../paging";
import { changePlan, readPlan } from "../plans";
import { clip, indented, label, lines, paragraphs } from "../wording";
import { BREAK_DOWN, findNext, needsBreakdown, nextText, type Next } from "./next";
import { holderOf, refuseOthersWork } from "./ownership";
import { rememberScope } from "./scopes";
import { requireFinishedChildren } from "./unfinished-children";

type Started =
  | { brief: Brief; under?: string; why?: string; needsBreakdown: boolean; next?: undefined }
  | { brief?: undefined; next: Next };

export const startTask = defineOperation({
  name: "start_task",
  description: "Claim a task and get its brief: all you need to do it. Without node, takes the next task.",
  alwaysLoad: true,
  pagesItself: true,
  input: () => ({
    node: field.line().optional(),
    under: field.line("Pick within this subtree").optional(),
    agent: field.line("Your name, if you are one of several subagents").optional(),
    take_over: field.flag("Take someone else's work"),
    pid: field.pid(),
  }),
  async run(input, session): Promise<Started> {
    const target = { ...input, node: input.node ?? input.under };
    const head = await (await readPlan(session, target, (plan) => session.workspace?.codeOf(plan)))?.head();
    const started = await changePlan(session, target, (change): Started => {
      const { plan, claims, caller } = change;
      const under = findScope(plan, input.under);
      const pick = input.node ? undefined : nextTask(plan, claims, caller, under);
      const node = input.node ? find(plan, NODE, input.node) : pick?.node;
      if (!node) return { next: findNext(session, plan, claims, caller, under) };
      requireStartable(change, node);
      const offer = { under: under?.ref, why: pick?.why, needsBreakdown: pick !== undefined && needsBreakdown(node) };
      const standing = standingOf(node, claims, caller);
      if (standing === "theirs" && !input.take_over) refuseOthersWork(change, node);

      if (standing !== "mine" || !node.note.assignee) {
        const resumes = standing === "interrupted";
        const event = resumes
          ? "resumed"
          : standing !== "theirs"
            ? "started"
            : `took over from ${holderOf(node, claims)}`;
        const at = head?.commit && !resumes ? ` at ${head.commit}` : "";
        takeUp(change, node, `${event}${head?.branch ? ` on ${head.branch}` : ""}${at}`, head?.branch);
        change.summary = `${event} ${standing === "theirs" ? "on " : ""}${node.title}`;
      }
      return { brief: briefOf(session, change.plan, node, claims), ...offer };
    });
    if (started.brief && (input.under || !input.node)) rememberScope(session.store, started.brief.id, started.under);
    return started;
  },
  reply(started) {
    if (!started.brief) return `Nothing was started.\n${nextText(started.next)}`;
    const { brief, why } = started;
    // The pages are those of get_node, which is where the agent reads on.
    const rest = (page: number): string => `Read on before you begin: get_node(node: "${brief.id}", page: ${page}).`;
    return paragraphs(
      lines(`Started: ${label(brief)}`, why && `Why: ${clip(why, 250)}`, started.needsBreakdown && BREAK_DOWN),
      pageOf(briefText(brief), 1, rest),
    );
  },
});

/** Claims a task for the caller, and logs that as `entry`. */
function takeUp(change: PlanChange, node: PlanNode, entry: string, branch = node.note.branch): void {
  change.set(node, {
    status: "in-progress",
    assignee: change.caller.name,
    branch,
    // Work that is carried on stays held to the wording that it was begun under.
    held_to: (node.status === "in-progress" && node.note.heldTo) || holdsFor(change.plan, node),
  });
  change.log(node, entry);
  change.claim(node);
}

function requireStartable(change: PlanChange, node: PlanNode): void {
  change.requireWritable(node);
  const name = labelOf(node);
  const reopen = `update_node(node: "${node.ref}", status: "todo")`;
  if (isInDoubt(node))
    throw new Refusal("broken-note", `The note of ${name} has a problem. See validate_project, and repair it first.`);
  if (node.status === "blocked") {
    const reason = node.note.blockedReason ?? "no reason given";
    throw new Refusal(
      "wrong-status",
      `${name} is blocked: ${indented(reason)}\nReopen it with update_node(node: "${node.ref}", answer).`,
    );
  }
  if (node.status !== "todo" && node.status !== "in-progress") {
    const how = node.rollUp.isLeaf || node.status !== "done" ? `reopen it with ${reopen}` : "add a child to it";
    throw new Refusal("wrong-status", `${name} is ${node.status}. To work on it, first ${how}.`);
  }
  requireFinishedChildren(node, `Call start_task(under: "${node.ref}") to take one.`);
  const holder = holdingAncestor(node);
  if (holder)
    throw new Refusal(
      "wrong-status",
      `${name} is held by ${labelOf(holder)}, which is ${holder.status}. Reopen that first.`,
    );
  const workflow = [node, ...node.ancestors].map(holdingWorkflow).find(Boolean);
  if (workflow) {
    throw new Refusal(
      "wrong-status",
      `${name} waits for the workflow ${labelOf(workflow)}, still in ${workflow.note.phase}. See get_workflow.`,
    );
  }
}

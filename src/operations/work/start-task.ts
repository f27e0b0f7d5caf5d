import { claimantOf, ownershipOf } from "../../domain/claims";
import type { LogEvent } from "../../domain/life-cycle/log-events";
import { isClaimed } from "../../domain/life-cycle/own-status";
import { validateStatusChange } from "../../domain/life-cycle/transitions";
import { nextTask } from "../../domain/next-task";
import { NODE } from "../../domain/plan/item";
import type { PlanNode } from "../../domain/plan/node";
import type { PlanChange } from "../../store/plan-change";
import { briefOf, type Brief } from "../brief/brief";
import { briefText } from "../brief/brief-text";
import { find } from "../find-notes";
import { field } from "../input";
import { changeStatus, statusChangeOf } from "../life-cycle/change-status";
import { defineOperation } from "../operation";
import { pageOf } from "../paging";
import { changePlan, readPlan } from "../plans";
import { stampsUpToDate } from "../requirements/stamps";
import type { Head } from "../session";
import { clip, label, lines, paragraphs, sideEffectsText } from "../text-format";
import { BREAK_DOWN, findNext, needsBreakdown, nextText, type Next } from "./next";
import { findUnder, originOf, scopeOf } from "./work-scope";

type Started =
  { brief: Brief; why?: string; needsBreakdown: boolean; next?: undefined } | { brief?: undefined; next: Next };

export const startTask = defineOperation({
  name: "start_task",
  description: "Claim a task and get its brief: all you need to do it. Without node, takes the next task.",
  alwaysLoad: true,
  pagesItself: true,
  placesSideEffects: true,
  input: () => ({
    node: field.line().optional(),
    under: field.line("A subtree").optional(),
    agent: field.line("Your name, if you are one of several subagents").optional(),
    take_over: field.flag(),
    pid: field.pid(),
  }),
  async run(input, session) {
    const target = { ...input, node: input.node ?? input.under };
    const head = await (await readPlan(session, target, (plan) => session.workspace?.codeOf(plan)))?.head();
    const started = await changePlan(session, target, (change): Started => {
      const { plan, claims, caller } = change;
      const under = findUnder(plan, input.under);
      const pick = input.node ? undefined : nextTask(plan, claims, caller, scopeOf(session, plan, under));
      const node = input.node ? find(plan, NODE, input.node) : pick?.node;
      if (!node) return { next: findNext(session, plan, claims, caller, under) };
      const offer = { why: pick?.why, needsBreakdown: pick !== undefined && needsBreakdown(node) };
      const origin = input.under || pick ? under : originOf(session, change, node);
      start(change, node, head, input.take_over);
      change.claim(node, origin?.ref);
      return { brief: briefOf(session, change.plan, node, claims), ...offer };
    });
    if (started.brief) session.state.offer = undefined;
    return started;
  },
  reply(started: Started) {
    if (!started.brief) return `Nothing was started.\n${nextText(started.next)}`;
    const { brief, why } = started;
    // The pages are those of get_node, which is where the agent reads on.
    const rest = (page: number): string => `Read on before you begin: get_node(node: "${brief.id}", page: ${page}).`;
    return paragraphs(
      lines(
        `Started: ${label(brief)}`,
        why && `Why: ${clip(why, 250)}`,
        started.needsBreakdown && BREAK_DOWN,
        clip(sideEffectsText(started), 600),
      ),
      pageOf(briefText(brief), 1, rest),
    );
  },
});

function start(change: PlanChange, node: PlanNode, head: Head | undefined, takeOver: boolean | undefined): void {
  const { plan, claims, caller } = change;
  const { assignee, branch, content } = node.note;
  const ownership = ownershipOf(node, claims, caller);
  const request = { action: "start", to: "in-progress", takeOver } as const;
  change.requireWritable(node);
  // Asking again for one's own task only fetches its brief.
  if (ownership === "mine" && isClaimed(node.note, node.rollUp.own))
    return void validateStatusChange(statusChangeOf(change, node, request));

  const report: LogEvent =
    ownership === "interrupted"
      ? { type: "resumed", branch: head?.branch }
      : ownership === "theirs"
        ? { type: "took-over", from: claimantOf(node, claims, { isForNote: true }), ...head }
        : { type: "started", wasAssigned: assignee !== undefined && assignee !== content.history.starter, ...head };
  const properties = { assignee: caller.name, branch: head?.branch ?? branch, ...stampsUpToDate(plan, node) };
  changeStatus(change, node, { ...request, report }, properties);
  change.summary = `${report.type === "took-over" ? `took over from ${report.from} on` : report.type} ${node.title}`;
}

import { claimantOf, claimedTasks, isSameWorktree, ownershipOf, type Caller, type Claims } from "../../domain/claims";
import type { LogEvent } from "../../domain/life-cycle/log-events";
import { isClaimed } from "../../domain/life-cycle/own-status";
import type { StatusRequest } from "../../domain/life-cycle/status-change";
import { validateStatusChange } from "../../domain/life-cycle/transitions";
import { nextTask } from "../../domain/next-task";
import { NODE } from "../../domain/plan/item";
import type { PlanNode } from "../../domain/plan/node";
import type { Plan } from "../../domain/plan/plan";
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
import { withRunWorkPlaces } from "../run/run-work";
import type { CallerState, Head } from "../session";
import type { Claimed } from "../sharing/sharing";
import { claimAcrossMachines, provisionalText } from "../sharing/working-loop";
import { clip, count, label, lines, paragraphs, sideEffectsText } from "../text-format";
import { unfinishedSessions } from "./logged-work";
import { missingWorkText } from "./missing-work-text";
import { BREAK_DOWN, findNext, needsBreakdown, nextText, type Next } from "./next";
import { tasksInHand } from "./ownership";
import { prepareStartRecord, type AbsentWork, type RecordStart } from "./start-record";
import { orNotice } from "./task-changes";
import { untracedText } from "./untraced-sessions";
import type { Work } from "./work-query";
import type { Checkpoint } from "./work-record";
import { findUnder, originOf, scopeOf } from "./work-scope";

type Started =
  | { brief: Brief; why?: string; needsBreakdown: boolean; sharesCheckout: boolean; next?: undefined }
  | { brief?: undefined; next: Next };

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
    const code = await readPlan(session, target, (plan) => session.workspace?.codeOf(plan));
    const head = await code?.head();
    // Git reads the worktree while the notes are written.
    const baseline = head && orNotice(session, code!.checkpoint());
    let recordStart: RecordStart | undefined;
    const decide = async (change: PlanChange): Promise<Started> => {
      recordStart = undefined;
      const { plan, claims, caller } = change;
      const under = findUnder(plan, input.under);
      const pick = input.node ? undefined : nextTask(plan, claims, caller, scopeOf(session, plan, under));
      const node = input.node ? find(plan, NODE, input.node) : pick?.node;
      if (!node) return { next: findNext(session, plan, claims, caller, under) };
      const offer = { why: pick?.why, needsBreakdown: pick !== undefined && needsBreakdown(node) };
      const origin = input.under || pick ? under : originOf(session, change, node);
      change.requireWritable(node);
      const request = { action: "start", to: "in-progress", takeOver: input.take_over } as const;
      const ownership = ownershipOf(node, claims, caller);
      // Asking again for one's own task only fetches its brief.
      if (ownership === "mine" && isClaimed(node.note, node.rollUp.own)) {
        validateStatusChange(statusChangeOf(change, node, request));
      } else {
        const isNewStart = ownership !== "interrupted";
        if (code && head) recordStart = await prepareStartRecord(session, plan, node, { code, isNewStart });
        // What it edited for earlier tasks is no evidence for this one.
        if (tasksInHand(plan, claims, caller).length === 0) session.state.editedFiles.clear();
        start(change, node, request, head);
      }
      change.claim(node, origin?.ref);
      const sharesCheckout = head !== undefined && hasOtherAgent(plan, claims, caller);
      return { brief: briefOf(session, change.plan, node, claims), sharesCheckout, ...offer };
    };
    const started = await claimAcrossMachines(session, (unsynced) => changePlan(unsynced, target, decide));
    if (started.brief) session.state.offer = undefined;
    const checkpoint = withoutRefused(await baseline, session.state, started.brief?.id);
    const absent = checkpoint && recordStart && (await orNotice(session, recordStart(checkpoint)));
    if (!started.brief) return started;
    return { ...started, brief: await withRunWorkPlaces(session, target, started.brief), ...absent };
  },
  reply(started: Claimed<Started> & AbsentWork) {
    if (!started.brief) return `Nothing was started.\n${nextText(started.next)}`;
    const { brief, why } = started;
    // The pages are those of get_node, which is where the agent reads on.
    const rest = (page: number): string => `Read on before you begin: get_node(node: "${brief.id}", page: ${page}).`;
    return paragraphs(
      lines(
        `Started: ${label(brief)}`,
        started.provisional && provisionalText(started.provisional),
        why && `Why: ${clip(why, 250)}`,
        started.elsewhere && elsewhereText(started.elsewhere),
        started.missing && missingWorkText(started.missing),
        started.untraced && untracedText(started.untraced),
        started.sharesCheckout &&
          `Another agent is at work in this checkout. Put ${brief.id} in your commit messages, or the two tasks' commits can't be told apart.`,
        started.needsBreakdown && BREAK_DOWN,
        clip(sideEffectsText(started), 600),
      ),
      pageOf(briefText(brief), 1, rest),
    );
  },
});

/** Starting a task after its completion was refused must not turn the refused changes into somebody else's. */
function withoutRefused(
  checkpoint: Checkpoint | undefined,
  { refused }: CallerState,
  task: string | undefined,
): Checkpoint | undefined {
  if (!checkpoint?.worktree || !refused || refused.task !== task) return checkpoint;
  const uncommitted = checkpoint.worktree.uncommitted.filter(({ path }) => !refused.paths.has(path));
  return { ...checkpoint, worktree: { ...checkpoint.worktree, uncommitted } };
}

function hasOtherAgent(plan: Plan, claims: Claims, caller: Caller): boolean {
  return claimedTasks(plan, claims).some(({ node, claim }) => {
    const isNeighbour = claim.role === "agent" && !claim.interrupted && isSameWorktree(claim, caller);
    return isNeighbour && ownershipOf(node, claims, caller) !== "mine";
  });
}

function elsewhereText({ commits, branch }: NonNullable<Work["elsewhere"]>): string {
  return `Its earlier work is on branch ${clip(branch, 200)}: ${count(commits, "commit")} that this checkout lacks. Switch to that branch, or merge it, before you go on.`;
}

function start(change: PlanChange, node: PlanNode, request: StatusRequest, head: Head | undefined): void {
  const { plan, claims, caller } = change;
  const { assignee, content } = node.note;
  const ownership = ownershipOf(node, claims, caller);
  const report: LogEvent =
    ownership === "interrupted"
      ? { type: "resumed", branch: head?.branch }
      : ownership === "theirs"
        ? { type: "took-over", from: claimantOf(node, claims, { isForNote: true }), ...head }
        : { type: "started", wasAssigned: assignee !== undefined && assignee !== content.history.starter, ...head };
  // Work that was not stopped may have commits that its log doesn't list yet.
  const mayHaveCommits = unfinishedSessions(node).some(({ commits, stopTime }) => commits.length > 0 || !stopTime);
  const branch = mayHaveCommits ? (node.note.branch ?? head?.branch) : (head?.branch ?? node.note.branch);
  const properties = { assignee: caller.name, branch, ...stampsUpToDate(plan, node) };
  changeStatus(change, node, { ...request, report }, properties);
  change.summary = `${report.type === "took-over" ? `took over from ${report.from} on` : report.type} ${node.title}`;
}

import { backlogOf } from "../../domain/backlog";
import { claimOn, ownershipOf } from "../../domain/claims";
import type { Plan } from "../../domain/plan/plan";
import { readClaims } from "../../store/claims-file";
import { briefOf } from "../brief/brief";
import { briefText } from "../brief/brief-text";
import { named } from "../find-notes";
import { lessonsSection } from "../lessons/describe-lesson";
import type { Session } from "../session";
import { bullets, clip, count, label, lines, paragraphs, section, truncate } from "../text-format";
import { unavailableLine } from "../work/unavailable-work";
import { contextOf, type Context } from "./context";
import { rechecksSection } from "./context-text";
import { decisionsText } from "./decisions-text";

/** Claude Code takes 10,000 characters from a hook. */
const MAX_CHARS = 9_500;
/** With a task in hand, its brief needs the room, and has the requirements that bind it. */
const DECISION_CHARS = { withTask: 2_000, withoutTask: 5_000 };

/** What an agent is told as a conversation starts, or goes on after a compaction. Nothing if this code has no plan. */
export function openingText(session: Session, isContinued: boolean): Promise<string> {
  return session.store.read(async ({ plans }) => {
    const own = plans.filter((plan) => session.workspace?.isFor(plan));
    const fitting = own.length > 0 ? own : plans.filter(({ project }) => project.note.repo === undefined);
    const [plan, other] = fitting;
    if (!plan) return "";
    if (other) {
      const projects = bullets(
        truncate(fitting, 20, ({ project }) => named(project)),
        label,
        "list_projects",
        2_000,
      );
      return `Vault Architect keeps these projects' plans. Call get_project_context(pid) before you plan or build.\n${projects}\n`;
    }
    const context = await contextOf(session, plan, session.caller);
    const summary = summaryText(context, DECISION_CHARS.withTask);
    const task = await taskInHand(session, plan, isContinued, MAX_CHARS - summary.length);
    return `${task ? paragraphs(summary, task) : summaryText(context, DECISION_CHARS.withoutTask)}\n`;
  });
}

function summaryText(context: Context, maxDecisionChars: number): string {
  const { project, progress, problems, underWay, blocked, next, decisions, rechecks, lessons } = context;
  return paragraphs(
    lines(
      `# The plan of ${label(project)}`,
      "Vault Architect keeps it, through the architect tools. Call get_project_context before you plan or build.",
      `${progress.done} of ${count(progress.total, "task")} done.${next ? ` Next: ${label(next)}` : ""}`,
      problems.total > 0 && `Its notes have ${count(problems.total, "problem")}: validate_project.`,
    ),
    section("In progress", bullets(underWay, unavailableLine, "", 600)),
    section("Waiting on a person", bullets(blocked, unavailableLine, "", 700)),
    section("Standing decisions", decisionsText(decisions, maxDecisionChars)),
    rechecksSection(rechecks, "search_project(recheck: true)", 500),
    lessonsSection(lessons, 700),
  );
}

/** A hook can't tell which running server is its agent's, so a live claim is only said to be from this folder. */
async function taskInHand(session: Session, plan: Plan, isContinued: boolean, room: number): Promise<string> {
  const claims = await readClaims(session.store, plan);
  const { underWay } = backlogOf(plan);
  const held = underWay.filter((node) => {
    const claim = claimOn(node, claims);
    return isContinued && claim?.role === "agent" && !claim.interrupted && claim.worktree === session.caller.worktree;
  });
  if (held.length > 1) return "Several tasks were started from this folder. get_next_task names yours.";
  const node = held[0] ?? underWay.find((each) => ownershipOf(each, claims, session.caller) === "interrupted");
  if (!node) return "";

  const id = clip(node.ref, 200);
  const lead = held[0]
    ? "The task in hand, started from this folder. It is yours unless another agent works here too:"
    : `This task was interrupted. start_task(node: "${id}") resumes it:`;
  const text = `${lead}\n\n${briefText(briefOf(session, plan, node, claims))}`;
  if (text.length <= room) return text;
  const rest = `\n[The brief is cut here. Read all of it, with its requirements and log: get_node(node: "${id}").]`;
  return text.slice(0, text.lastIndexOf("\n", room - rest.length)) + rest;
}

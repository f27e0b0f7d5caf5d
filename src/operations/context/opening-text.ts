import { named } from "../find-notes";
import { openingTaskText } from "../hooks/opening-task";
import { lessonsSection } from "../lessons/describe-lesson";
import { plansOfCode } from "../plans";
import { leftOutText, listProblems } from "../problem-list";
import type { Session } from "../session";
import { bullets, count, label, lines, paragraphs, section, truncate } from "../text-format";
import { unavailableLine } from "../work/unavailable-work";
import { contextOf, type Context } from "./context";
import { rechecksSection } from "./context-text";
import { decisionsText } from "./decisions-text";
import { missingPlanNotice } from "./missing-plan";

/** Claude Code takes 10,000 characters from a hook. */
const MAX_CHARS = 9_500;
/** With a task in hand, its brief needs the room, and has the requirements that bind it. */
const DECISION_CHARS = { withTask: 2_000, withoutTask: 5_000 };

/** What an agent is told as a conversation starts, or goes on after a compaction. Nothing if this code has no plan. */
export async function openingText(session: Session, isContinued: boolean): Promise<string> {
  const text = await planText(session, isContinued);
  const missing = await missingPlanNotice(session);
  return missing ? `${paragraphs(missing, text.trimEnd())}\n` : text;
}

function planText(session: Session, isContinued: boolean): Promise<string> {
  return session.store.read(async (index) => {
    const fitting = plansOfCode(session, index);
    const [plan, other] = fitting;
    const unread = index.plans.length === 0 && leftOutText(listProblems(session, index.problemsOutsideProjects()));
    if (!plan) return unread ? `Vault Architect found no project. ${unread}\n` : "";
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
    const task = await openingTaskText(session, plan, isContinued, MAX_CHARS - summary.length);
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

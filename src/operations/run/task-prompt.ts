import { RUN_BRANCH } from "../../domain/run/branches";
import type { Brief } from "../brief/brief";
import { briefText } from "../brief/brief-text";
import { bullets, label, lines, paragraphs, section, truncate } from "../text-format";

export interface TaskPrompt {
  readonly brief: Brief;
  /** Why the last attempt was not enough. */
  readonly setback?: string;
  /** The files that a merge under way has left in conflict. */
  readonly conflicts: readonly string[];
  /** The project's own, for a workflow's coders. */
  readonly instructions?: string;
}

/** What a run's agent gets on its standard input. */
export function taskPrompt({ brief, setback, conflicts, instructions }: TaskPrompt): string {
  const node = `node: "${brief.id}"`;
  const steps = `You are one of several agents in an unattended run, and this is your only task. It is claimed for you, \
and its brief is below. No person is watching, so ask nothing in your reply.

1. Work in this folder. It is a git worktree of your own, with all the work that the task depends on. Don't switch \
branches, rebase or push. If the log shows that the task was begun, carry on from what is here.
2. Build the whole task and no more, with its tests. Every requirement in the brief binds you. Never weaken a test to \
pass it. check_work(${node}) runs the checks. Don't split the task: add other work that you find beside it.
3. Call log_progress(${node}) when you decide something or hit a dead end, since you may be stopped at any moment.
4. Commit your work, and call complete_task(${node}, summary, evidence, checked). Put into checked only the boxes that \
you verified. If only a person can decide something, call block_task(${node}, reason) instead.
5. Then end your turn. The run merges your work, and a person reviews it.`;
  const toResolve =
    conflicts.length > 0 &&
    lines(
      `${RUN_BRANCH}, with the other tasks' work, is being merged into your branch. Resolve the conflicts in these files so that both sides work, commit, and complete the task again:`,
      bullets(truncate(conflicts, 50, String), String, "git status"),
    );
  return `${paragraphs(
    `# Your task: ${label(brief)}`,
    steps,
    section("What went wrong last time", setback),
    section("Conflicts to resolve first", toResolve),
    section("This project's own instructions", instructions),
    briefText(brief),
  )}\n`;
}

import {
  claimedTasks,
  isSameWorktree,
  isUnderWay,
  ownershipOf,
  type ClaimedTask,
  type Claims,
} from "../../domain/claims";
import type { Plan } from "../../domain/plan/plan";
import { readClaims } from "../../store/claims-file";
import { briefOf } from "../brief/brief";
import { briefText } from "../brief/brief-text";
import { named } from "../find-notes";
import type { Session } from "../session";
import { bullets, clip, label, lines, paragraphs, truncate } from "../text-format";
import { shortHash } from "../work/logged-work";
import { workQueryOf } from "../work/task-changes";
import { isSameConversation } from "./claimed-tasks";
import { readLastMessage } from "./last-message";

// The task that an agent is to go on with as its session starts, and where the work on it stopped.

const MAX_COMMITS = 8;
const MAX_FILES = 15;
const LIST_CHARS = 600;

interface OpeningTask extends ClaimedTask {
  readonly lead: string;
}

/**
 * With its brief, if `maxChars` leaves room for one. `isContinued` means that the agent's server is still running, as
 * after a compaction.
 */
export async function openingTaskText(
  session: Session,
  plan: Plan,
  isContinued: boolean,
  maxChars = 0,
): Promise<string> {
  const claims = await readClaims(session.store, plan);
  const [task, ...others] = openingTasks(session, plan, claims, isContinued);
  if (!task) return "";
  if (others.length > 0 && !task.claim.interrupted)
    return "Several tasks were started from this folder. get_next_task names yours.";

  const state = lines(task.lead, await progressText(session, plan, task));
  if (maxChars === 0) return state;
  const text = paragraphs(state, briefText(briefOf(session, plan, task.node, claims)));
  if (text.length <= maxChars) return text;
  const rest = `\n[The brief is cut here. Read all of it, with its requirements and log: get_node(node: "${clip(task.node.ref, 200)}").]`;
  return text.slice(0, text.lastIndexOf("\n", maxChars - rest.length)) + rest;
}

/** This conversation's own, or else those of a running agent in this folder, or else those that were interrupted. */
function openingTasks({ caller }: Session, plan: Plan, claims: Claims, isContinued: boolean): OpeningTask[] {
  const tasks = claimedTasks(plan, claims).filter(({ node, claim }) => claim.role === "agent" && isUnderWay(node));
  const withLead = (task: ClaimedTask, doubt = ""): OpeningTask => {
    const name = clip(label(named(task.node)), 300);
    const lead = task.claim.interrupted
      ? `The task ${name} was interrupted. start_task(node: "${clip(task.node.ref, 200)}") resumes it.`
      : `The task in hand is ${name}.${doubt}`;
    return { ...task, lead };
  };
  const own = tasks.filter(({ claim }) => isSameConversation(claim, caller));
  if (own.length > 0) return own.map((task) => withLead(task));

  // Clearing or forking a conversation gives it a new id, and a command can't tell which server is its agent's.
  const running = tasks.filter(
    ({ claim }) =>
      isContinued && !claim.interrupted && isSameWorktree(claim, caller) && claim.subagent === caller.subagent,
  );
  const doubt = " It was started from this folder, and is yours unless another agent works here too.";
  if (running.length > 0) return running.map((task) => withLead(task, doubt));
  return tasks.filter(({ node }) => ownershipOf(node, claims, caller) === "interrupted").map((task) => withLead(task));
}

async function progressText(session: Session, plan: Plan, task: ClaimedTask): Promise<string> {
  const { worktree } = task.claim;
  const workspace = worktree ? session.workspace?.inWorktreeOf(worktree) : session.workspace;
  const code = workspace?.codeOf(plan);
  const known = code && (await workQueryOf(session, plan, task.node, code));
  // The task is worth telling even if git fails.
  const [message, work, uncommitted] = await Promise.all([
    readLastMessage(session, plan, task),
    known && code.work(known.query).catch(() => undefined),
    code?.changesIn({ kind: "uncommitted" }).catch(() => undefined),
  ]);
  const list = (heading: string, items: readonly string[], max: number): string | false =>
    items.length > 0 &&
    lines(
      heading,
      bullets(
        truncate(items, max, (item) => clip(item, 150)),
        String,
        "",
        LIST_CHARS,
      ),
    );
  return lines(
    workspace !== session.workspace && `Its work is in the worktree ${workspace?.worktree}.`,
    message && `The last message of the agent on it, quoted: ${JSON.stringify(message)}`,
    list(
      "Its commits, newest first:",
      work?.commits.map(({ hash, subject }) => `${shortHash(hash)} ${subject}`).reverse() ?? [],
      MAX_COMMITS,
    ),
    list(
      "Uncommitted files, which may include other people's:",
      uncommitted?.files.map(({ path }) => path) ?? [],
      MAX_FILES,
    ),
  );
}

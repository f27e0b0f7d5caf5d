import type { CodeChanges } from "../../domain/life-cycle/log-events";
import { NODE } from "../../domain/plan/item";
import type { PlanNode } from "../../domain/plan/node";
import { Refusal } from "../../domain/refusal";
import { taskBranch } from "../../domain/run/branches";
import { find } from "../find-notes";
import { field } from "../input";
import { defineOperation } from "../operation";
import { readPlan } from "../plans";
import { readableCodeOf } from "../session";
import { bullets, lines, untruncated } from "../text-format";
import { currentRecord, type WorkRecord } from "../work/work-record";
import { earlierAttempt, latestCompletion } from "./attempts";
import { withViolations } from "./diff-violations";
import { missingCommitsText } from "./missing-commits-text";
import type { DiffQuery, FileDiff, TaskDiff } from "./task-diff";

export const getDiff = defineOperation({
  name: "get_diff",
  description: "The changes of a task that is in review, by file.",
  readOnly: true,
  input: () => ({
    node: field.line(),
    since: field.flag("Only what has changed since it was sent back"),
    pid: field.pid(),
  }),
  async run(input, session): Promise<TaskDiff> {
    const { plan, node } = await readPlan(session, input, (plan) => ({ plan, node: find(plan, NODE, input.node) }));
    const [code, record] = await Promise.all([readableCodeOf(session, plan), currentRecord(session.store, plan, node)]);
    if (!code) throw new Refusal("set-up", "This device has no git. Open the task on a computer to see its lines.");
    const logged = latestCompletion(node)?.changes;
    const query = queryOf(node, logged, record, input.since);
    const diff = await code.diff(query);
    if (!diff) throw new Refusal("set-up", `The code of ${plan.project.title} is not in a git repository here.`);
    const unlisted = Math.max(0, (logged ? logged.commits.length + logged.moreCommits : 0) - query.commits.length);
    const missingCommits = diff.missingCommits + unlisted;
    // Another machine's uncommitted work is known by name only. Since an earlier try, only its new names tell anything.
    const isCompared = query.since !== undefined && diff.missingCommits === 0 && !diff.lacksEarlier;
    const shown = [...diff.files, ...(isCompared ? filesOnlyInLog(earlierAttempt(node)?.completion?.changes) : [])];
    const isWhole = record !== undefined && missingCommits === 0;
    const files = isWhole ? diff.files : [...diff.files, ...filesOnlyInLog(logged, shown)];
    const isFromRun = node.note.content.history.startBranch === taskBranch(node);
    return { ...diff, missingCommits, isFromRun, files: await withViolations(plan, node, files) };
  },
  reply: (diff) =>
    lines(
      missingCommitsText(diff),
      bullets(untruncated(diff.files), ({ path, kind, added, removed, caveats }) =>
        [`${path}: ${kind}`, `+${added} -${removed}`, ...caveats].join(", "),
      ) || "No changes were recorded.",
    ),
});

function queryOf(node: PlanNode, logged?: CodeChanges, record?: WorkRecord, isSince?: boolean): DiffQuery {
  const hashes = (commits: CodeChanges["commits"] = []): string[] => commits.map(({ hash }) => hash);
  const commits = hashes(record?.isStopped ? record.commits : logged?.commits);
  const edits = record?.edits ?? [];
  const earlier = isSince ? earlierAttempt(node) : undefined;
  const editsBefore = edits.filter(({ completions = Infinity }) => completions < (earlier?.completions ?? 0));
  // What a run committed for the agent must not count twice, as the commit and as the edits that it was made of.
  const before = editsBefore.length > 0 ? earlier?.completion?.changes : earlier?.changes;
  return {
    commits,
    edits,
    worktree: record?.checkpoint.worktree?.root,
    since: earlier?.completion && {
      // The log lists only the latest commits, and those that it leaves out are still the first.
      commits: [...commits.slice(0, before?.moreCommits ?? 0), ...hashes(before?.commits)],
      edits: editsBefore,
    },
  };
}

/** The files that the log names, and that git has no lines for. */
export function filesOnlyInLog(logged: CodeChanges | undefined, found: readonly FileDiff[] = []): FileDiff[] {
  const paths = new Set(found.flatMap(({ path, renamedFrom }) => [path, renamedFrom]));
  return (logged?.files ?? [])
    .filter(({ path }) => !paths.has(path))
    .map(({ path, isDeleted }) => {
      return {
        path,
        kind: isDeleted ? "deleted" : "edited",
        added: 0,
        removed: 0,
        hunks: [],
        caveats: ["unavailable"],
      };
    });
}

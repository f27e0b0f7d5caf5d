import { isUnderWay } from "../../../domain/claims";
import { count } from "../../text-format";
import { idsNamedIn, LOG_TIME_STEP_MS, shortHash } from "../../work/logged-work";
import { commitIndex } from "../commit-index";
import type { Comparison } from "../comparison";
import { call, commitText, DAY_MS, few, type Finding } from "../finding";
import type { Commit } from "../git-snapshot";

const MAX_LISTED = 10;
/** What `init` and other tools write, and no task would. */
const SET_UP_FILE = /^(?:\.|(?:CLAUDE|AGENTS)\.md$)/;

/** The commits after a time that no task accounts for, newest first. Those from before the plan don't count. */
export function commitsWithNoTask(comparison: Comparison, since: number): Commit[] {
  const { plan, snapshot, recordersOf } = comparison;
  const recent = snapshot.history.filter(
    (commit) =>
      commit.time > since &&
      commit.changes.some(({ path }) => !SET_UP_FILE.test(path)) &&
      recordersOf(commit).length === 0 &&
      !idsNamedIn(commit.message).some((id) => plan.names.withId(id).length > 0),
  );
  if (recent.length === 0) return [];
  const [isAfterPlan, isAccountedFor] = [laterThanPlan(comparison), accountedFor(comparison)];
  return recent.filter((commit) => isAfterPlan(commit) && !isAccountedFor(commit));
}

/** Those of the last `days`, as one finding. */
export function unloggedCommits(comparison: Comparison): Finding[] {
  const { days } = comparison;
  const commits = commitsWithNoTask(comparison, Date.now() - days * DAY_MS);
  if (commits.length === 0) return [];
  const log = call("log_progress", { node: "…", text: `Includes ${shortHash(commits[0]!.hash)}` });
  return [
    {
      title: `${count(commits.length, "commit")} in the last ${count(days, "day")}`,
      evidence: few(commits.map(commitText), MAX_LISTED),
      fix: `if one is a task's work, name it in that task's log: ${log}. The others drop off this list as they age`,
    },
  ];
}

/** The plan is as old as its oldest note or log entry. */
function laterThanPlan({ plan, snapshot, workOf, laterThan }: Comparison): (commit: Commit) => boolean {
  const dated = [plan.project, ...plan.nodes].map((item) => ({ item, time: snapshot.noteTime(item.path) }));
  const isLater = laterThan(dated.reduce((oldest, each) => (each.time < oldest.time ? each : oldest)).item);
  const firstStart = plan.nodes
    .flatMap((node) => workOf(node).sessions)
    .reduce((first, { startTime = Infinity }) => Math.min(first, startTime), Infinity);
  return (commit) => isLater(commit) || commit.time >= firstStart + LOG_TIME_STEP_MS;
}

/** Tells the commits that are, or may be, a task's although no log has their hashes. */
function accountedFor({ plan, snapshot, workOf, mergeStateOf }: Comparison): (commit: Commit) => boolean {
  const [history, unmerged] = [commitIndex(snapshot.history), commitIndex(snapshot.unmerged)];
  const sessions = plan.nodes.flatMap((node) => workOf(node).sessions);
  const squashes = new Set(plan.nodes.map(mergeStateOf).flatMap((where) => ("commit" in where ? where.commit : [])));
  const named = new Set(plan.nodes.flatMap((node) => history.naming(node)));
  // A file's first commit after a task began holds the work that was rebased, or was committed after its completion.
  const firstChanges = new Set<string>();
  const copies = new Set<string>();
  for (const session of sessions) {
    // What it committed on a branch that is not merged can't be in a commit here.
    const away = new Set(
      session.commits.flatMap(({ hash }) => unmerged.withHash(hash)?.changes ?? []).map(({ path }) => path),
    );
    for (const path of [...session.files, ...session.deleted].filter((each) => !away.has(each)))
      firstChanges.add(`${history.laterChangesTo(path, session)[0]?.hash} ${path}`);
    for (const { hash, subject } of session.commits) if (!history.withHash(hash)) copies.add(subject);
  }
  // Work under way has not logged its commits yet, and a long list is cut short.
  const unlisted = [
    ...plan.nodes.filter(isUnderWay).flatMap((node) => workOf(node).sessions.at(-1) ?? []),
    ...sessions.filter(({ hasMoreCommits }) => hasMoreCommits),
  ];
  return (commit) =>
    squashes.has(commit) ||
    copies.has(commit.subject) ||
    named.has(commit) ||
    commit.changes.every(({ path }) => firstChanges.has(`${commit.hash} ${path}`)) ||
    unlisted.some(
      (session) =>
        commit.time < (session.stopTime ?? Infinity) &&
        commit.time >= (session.startTime ?? Infinity) &&
        history.laterChangesTo(commit.changes[0]!.path, session).includes(commit),
    );
}

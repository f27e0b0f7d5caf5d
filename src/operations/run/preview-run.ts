import { quoted } from "../../domain/checks/check";
import type { Named } from "../../domain/phrase";
import { RUN_BRANCH } from "../../domain/run/branches";
import { tasksToMerge, wavesOf, type RunSituation } from "../../domain/run/schedule";
import { readClaims } from "../../store/claims-file";
import { commandsOf } from "../checks/all-commands";
import { findScope, named } from "../find-notes";
import { field } from "../input";
import { defineOperation, type InputOf } from "../operation";
import { loadPlan } from "../plans";
import { readableCodeOf, type Session } from "../session";
import { fetchFirst } from "../sharing/working-loop";
import { bullets, count, label, lines, paragraphs, untruncated, type Truncated } from "../text-format";
import { unavailableLine, type UnavailableWork } from "../work/unavailable-work";
import { isAlive, runsOf } from "./get-runs";
import { leftOutOf } from "./left-out";
import { missingWorkFinder } from "./missing-work";
import { obstaclesTo, runRepositoryOf } from "./obstacles";

export const DEFAULT_AGENTS = 2;
/** A preview looks no further, since each wave reads the whole plan. */
const MAX_PREVIEWED_TASKS = 500;

export interface RunPreview {
  readonly under?: Named;
  readonly agents: number;
  readonly trunk?: string;
  readonly branch: string;
  /** That branch has work from earlier runs. */
  readonly hasEarlierWork: boolean;
  /** Each can start once those before it are finished. */
  readonly waves: readonly (readonly Named[])[];
  /** More tasks would be ready after these. */
  readonly hasMore: boolean;
  /** Finished in an earlier run, and not yet in its branch. */
  readonly toMerge: readonly Named[];
  /** The open work that it would not get to, and why. */
  readonly left: Truncated<UnavailableWork>;
  /** The plan's `prepare` and `verify` commands. One that is not trusted is not run. */
  readonly commands: readonly { readonly command: string; readonly isTrusted: boolean }[];
  /** Why it would not start, as sentences. */
  readonly obstacles: readonly string[];
  /** The arguments of the `vault-architect` command that starts it, and a line to paste in the code's folder. */
  readonly args: readonly string[];
  readonly commandLine: string;
  /** The agent that `start_run` would start. Missing where it can start none. */
  readonly agentCommand?: string;
}

const runFields = () => ({
  under: field.line("A subtree").optional(),
  agents: field.count(),
  max_tasks: field.count(),
  trunk: field.line().optional(),
  agent: field.line().optional(),
  pid: field.pid(),
});

export const previewRun = defineOperation({
  name: "preview_run",
  description: "What a run would do, without doing it.",
  readOnly: true,
  input: runFields,
  async run(input, session): Promise<RunPreview> {
    await fetchFirst(session);
    const plan = await loadPlan(session, { ...input, node: input.under });
    const under = findScope(plan, input.under);
    const code = await readableCodeOf(session, plan);
    const repository = await runRepositoryOf(plan, code, input.trunk);
    const branches = repository ?? { taskBranches: new Set<string>(), mergedCommits: new Set<string>() };
    const situation: RunSituation = {
      plan,
      claims: await readClaims(session.store, plan),
      scope: under ? [under] : [],
      branches,
      ...(await missingWorkFinder()(plan, branches, { code: repository && code, trunk: repository?.trunk })),
      agent: input.agent ?? "claude",
    };
    const most = Math.floor(Math.min(input.max_tasks ?? Infinity, MAX_PREVIEWED_TASKS));
    const withNext = wavesOf(situation, most + 1);
    const hasMore = withNext.flat().length > most;
    const waves = hasMore ? wavesOf(situation, most) : withNext;
    const isRunning = (await runsOf(session.store, plan)).some((run) => isAlive(run) && !run.workflow);
    const args = argumentsOf(session, { ...input, under: under?.ref, pid: plan.project.id });
    return {
      under: under && named(under),
      agents: Math.floor(input.agents ?? DEFAULT_AGENTS),
      trunk: repository?.trunk,
      branch: RUN_BRANCH,
      hasEarlierWork: repository?.hasEarlierWork ?? false,
      waves: waves.map((wave) => wave.map(named)),
      hasMore,
      toMerge: tasksToMerge(situation).map(named),
      left: hasMore ? untruncated([]) : leftOutOf(situation, new Set(waves.flat())),
      commands: commandsOf(plan).map(([command]) => ({ command, isTrusted: !!code?.commands?.isTrusted(command) })),
      obstacles: [...(isRunning ? ["A run is under way already."] : []), ...obstaclesTo(plan, code, repository)],
      args,
      commandLine: code?.commandLine(args) ?? "vault-architect run",
      agentCommand: session.launcher?.agentCommand(),
    };
  },
  reply: previewText,
});

function argumentsOf({ store }: Session, input: InputOf<{ input: typeof runFields }>): string[] {
  const options = {
    under: input.under,
    agents: input.agents && Math.floor(input.agents),
    "max-tasks": input.max_tasks && Math.floor(input.max_tasks),
    trunk: input.trunk,
    agent: input.agent,
    project: store.index.plans.length > 1 ? input.pid : undefined,
  };
  return ["run", ...Object.entries(options).flatMap(([name, value]) => (value ? [`--${name}`, String(value)] : []))];
}

export function startingPointText({ trunk, hasEarlierWork }: RunPreview): string {
  return `what is committed on ${trunk}${hasEarlierWork ? " and the work of earlier runs" : ""}`;
}

export function previewText(preview: RunPreview): string {
  const { waves, agents, trunk, branch, toMerge, left, commands, obstacles } = preview;
  const tasks = count(waves.flat().length, "task");
  const from = trunk ? `, starting from ${startingPointText(preview)}` : "";
  return paragraphs(
    waves.length === 0
      ? "No task is ready to run."
      : `Would run ${tasks}, up to ${agents} at a time, and merge the work into ${branch}${from}.`,
    toMerge.length > 0 && `First, to check and merge:\n${bullets(untruncated(toMerge), label)}`,
    ...waves.map((wave, at) => `Wave ${at + 1}:\n${bullets(untruncated(wave), label)}`),
    preview.hasMore && "More tasks would be ready after these.",
    left.total > 0 && `Not reached:\n${bullets(left, unavailableLine)}`,
    commands.length > 0 &&
      lines(
        "The plan's commands:",
        bullets(untruncated(commands), (each) => quoted(each.command) + (each.isTrusted ? "" : ": not trusted")),
      ),
    commands.length === 0 && "The plan has no verify command, so no tests would be run on the work.",
    obstacles.length > 0 && `It would not start now:\n${bullets(untruncated(obstacles), String)}`,
  );
}

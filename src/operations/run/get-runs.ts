import type { Plan } from "../../domain/plan/plan";
import type { Store } from "../../store/store";
import { field } from "../input";
import { defineOperation } from "../operation";
import { readPlan } from "../plans";
import { bullets, lines, paragraphs, untruncated } from "../text-format";
import { readRunRecord, runFolder, stopFile, type RunRecord } from "./run-record";

export interface ListedRun extends RunRecord {
  /** A run that is `killed` ended without a word, as in a crash. It has no agents, like one that has `ended`. */
  readonly state: "running" | "stopping" | "ended" | "killed";
}

export const isAlive = ({ state }: ListedRun): boolean => state === "running" || state === "stopping";

export function stopPath({ machine }: Store, { project, workflow, process }: RunRecord): string {
  return `${machine.folder}/${runFolder(workflow ?? project)}/${stopFile(process)}`;
}

/** The latest run of a project, and of each of its workflows, newest first. */
export async function runsOf(store: Store, plan: Plan): Promise<ListedRun[]> {
  const ids = [plan.project, ...plan.workflows].map(({ id }) => id);
  const records = await Promise.all(ids.map((id) => readRunRecord(store, runFolder(id))));
  const runs = await Promise.all(
    records
      .filter((record) => record !== undefined)
      .map(async (record): Promise<ListedRun> => {
        if (record.end || !store.machine.isRunning(record.process))
          return { ...record, agents: [], pause: undefined, state: record.end ? "ended" : "killed" };
        return { ...record, state: (await store.storage.read(stopPath(store, record))) ? "stopping" : "running" };
      }),
  );
  return runs.sort((a, b) => b.startedAt - a.startedAt);
}

export const getRuns = defineOperation({
  name: "get_runs",
  description: "The latest runs on this machine, with their agents and the end of their output.",
  readOnly: true,
  input: () => ({ pid: field.pid() }),
  run: (input, session) => readPlan(session, input, (plan) => runsOf(session.store, plan)),
  reply: (runs) => paragraphs(...runs.map(runText)) || "Nothing has been run on this machine.",
});

function runText({ state, workflow, pause, agents, end }: ListedRun): string {
  return lines(
    `The run${workflow ? ` of the workflow ${workflow}` : ""}: ${state}`,
    pause?.reason,
    bullets(untruncated(agents), ({ name, step }) => `${name}: ${step}`),
    end && closingText(end),
  );
}

export const MERGE_ADVICE = "To take all of the work:";

export function closingText({ summary, mergeCommand }: NonNullable<RunRecord["end"]>): string {
  return lines(summary, mergeCommand && `${MERGE_ADVICE}\n  ${mergeCommand}`);
}

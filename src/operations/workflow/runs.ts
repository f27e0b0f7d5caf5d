import type { Workflow } from "../../domain/plan/item";
import type { Store } from "../../store/store";
import { runFolder } from "../run/run-record";

export const RUNNER_PREFIX = "runner.";

/** The live orchestrators of a workflow. Each leaves a file named after its process. */
export async function runnersOf({ storage, machine }: Store, workflowId: string): Promise<string[]> {
  return (await storage.list(`${machine.folder}/${runFolder(workflowId)}`))
    .filter((name) => name.startsWith(RUNNER_PREFIX))
    .map((name) => name.slice(RUNNER_PREFIX.length))
    .filter((process) => machine.isRunning(process));
}

export async function isOrchestrated(store: Store, { id }: Workflow): Promise<boolean> {
  return (await runnersOf(store, id)).length > 0;
}

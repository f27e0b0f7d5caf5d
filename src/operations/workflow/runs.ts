import { digest } from "../../domain/ids";
import type { Workflow } from "../../domain/plan/item";
import type { Store } from "../../store/store";

/** Where the orchestrator keeps its agents' output, below this machine's folder. An id that was typed by hand may be any text. */
export function runFolder(workflowId: string): string {
  return `runs/${/^[\w-]{1,60}$/.test(workflowId) ? workflowId : digest(workflowId)}`;
}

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

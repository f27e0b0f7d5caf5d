import { digest } from "../../domain/ids";
import type { Machine } from "../../store/storage";
import type { Store } from "../../store/store";

/** Where the orchestrator keeps its agents' output on this machine. An id that was typed by hand may be any text. */
export function runFolder(machine: Machine, workflowId: string): string {
  return `${machine.folder}/runs/${/^[\w-]{1,60}$/.test(workflowId) ? workflowId : digest(workflowId)}`;
}

export const RUNNER_PREFIX = "runner.";

/** The live orchestrators of a workflow. Each leaves a file named after its process. */
export async function runnersOf({ storage, machine }: Store, workflowId: string): Promise<string[]> {
  return (await storage.list(runFolder(machine, workflowId)))
    .filter((name) => name.startsWith(RUNNER_PREFIX))
    .map((name) => name.slice(RUNNER_PREFIX.length))
    .filter((process) => machine.isRunning(process));
}

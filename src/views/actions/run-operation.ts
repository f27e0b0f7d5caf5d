import type { Plan } from "../../domain/plan/plan";
import { messageForPerson } from "../../domain/refusal";
import { formatSideEffects } from "../../domain/side-effects";
import type { InputOf, Operation, ResultOf } from "../../operations/operation";
import type { Host } from "../host";

/**
 * Runs an operation on a plan and shows its hints and side effects. Rejects if refused, as a form's `submit` expects.
 */
export async function runOperation<O extends Operation>(
  host: Host,
  plan: Plan,
  operation: O,
  input: InputOf<O>,
): Promise<ResultOf<O>> {
  const result = await host.run(operation, { ...input, pid: plan.project.path });
  for (const hint of (result as { hints?: string[] }).hints ?? []) host.notify(`Titles read best as things: ${hint}`);
  const sideEffects = formatSideEffects(result, "person");
  if (sideEffects.length > 0) host.notify(sideEffects.join("\n"));
  return result;
}

/** Like `runOperation`, but shows a refusal as a notice and resolves with undefined. */
export function tryOperation<O extends Operation>(
  host: Host,
  plan: Plan,
  operation: O,
  input: InputOf<O>,
): Promise<ResultOf<O> | undefined> {
  return runOperation(host, plan, operation, input).catch(
    (error: unknown) => void host.notify(messageForPerson(error)),
  );
}

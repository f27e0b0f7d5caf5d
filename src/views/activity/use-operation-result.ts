import type { RefObject } from "preact";
import { useEffect, useState } from "preact/hooks";
import { messageForPerson } from "../../domain/refusal";
import type { InputOf, Operation, ResultOf } from "../../operations/operation";
import { runOperation } from "../actions/run-operation";
import type { PlanProps } from "../view";

const running = new Map<string, Promise<unknown>>();

/** Components that ask the same at once, as a list's cards do, share one run. */
function sharedRun<T>(key: string, run: () => Promise<T>): Promise<T> {
  if (!running.has(key))
    running.set(
      key,
      run().finally(() => running.delete(key)),
    );
  return running.get(key) as Promise<T>;
}

/**
 * Runs a read-only operation, and runs it again when the plan changes. An agent's process can end without changing any
 * file, so it also runs when the window of `within` regains the focus. A slow one passes a `version` that changes less
 * often than the plan's.
 */
export function useOperationResult<O extends Operation>(
  { host, plan }: PlanProps,
  within: RefObject<Element | null>,
  operation: O,
  input: InputOf<O>,
  version: string | number = plan.version,
): { result?: ResultOf<O>; error?: string } {
  const [outcome, setOutcome] = useState<{ result?: ResultOf<O>; error?: string }>({});
  const key = JSON.stringify([plan.folder, operation.name, input, version]);
  useEffect(() => {
    const cancellation = new AbortController();
    const load = (): void =>
      void sharedRun(key, () => runOperation(host, plan, operation, input)).then(
        (result) => cancellation.signal.aborted || setOutcome({ result }),
        (error: unknown) =>
          cancellation.signal.aborted || setOutcome(({ result }) => ({ result, error: messageForPerson(error) })),
      );
    load();
    within.current?.ownerDocument.defaultView?.addEventListener("focus", load, { signal: cancellation.signal });
    return () => cancellation.abort();
  }, [plan, key]);
  return outcome;
}

import type { RefObject } from "preact";
import { useEffect, useState } from "preact/hooks";
import { messageForPerson } from "../../domain/refusal";
import type { InputOf, Operation, ResultOf } from "../../operations/operation";
import { runOperation } from "../actions/run-operation";
import type { PlanProps } from "../view";

/**
 * What a reading operation answers, asked again when the plan changes. An agent's process can end without any file
 * changing, so it is also asked when the person comes back to the window that `within` is in.
 */
export function useResult<O extends Operation>(
  { host, plan }: PlanProps,
  within: RefObject<Element | null>,
  operation: O,
  input: InputOf<O>,
): { result?: ResultOf<O>; error?: string } {
  const [answer, setAnswer] = useState<{ result?: ResultOf<O>; error?: string }>({});
  useEffect(() => {
    const wanted = new AbortController();
    const ask = (): void =>
      void runOperation(host, plan, operation, input).then(
        (result) => wanted.signal.aborted || setAnswer({ result }),
        (error: unknown) =>
          wanted.signal.aborted || setAnswer(({ result }) => ({ result, error: messageForPerson(error) })),
      );
    ask();
    within.current?.ownerDocument.defaultView?.addEventListener("focus", ask, { signal: wanted.signal });
    return () => wanted.abort();
  }, [plan, plan.version, JSON.stringify(input)]);
  return answer;
}

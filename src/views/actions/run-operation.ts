import type { Plan } from "../../domain/plan/plan";
import { messageForPerson } from "../../domain/refusal";
import { formatSideEffects } from "../../domain/side-effects";
import { undoChange } from "../../operations/history/undo-change";
import type { InputOf, Operation, ResultOf } from "../../operations/operation";
import { capitalised } from "../../operations/text-format";
import type { Host } from "../host";
import { revertDrafts } from "../review/verdict-drafts";
import { trackChange } from "./pending-changes";

/**
 * Runs an operation on a plan. If it did more than was asked, or with `announce`, a notice says what, with Undo.
 * Rejects if refused, as a form's `submit` expects.
 */
export async function runOperation<O extends Operation>(
  host: Host,
  plan: Plan,
  operation: O,
  input: InputOf<O>,
  { announce = false } = {},
): Promise<ResultOf<O>> {
  const running = host.run(operation, { ...input, pid: plan.project.path });
  const result = await (operation.readOnly ? running : trackChange(running));
  for (const hint of (result as { hints?: string[] }).hints ?? []) host.notify(`Titles read best as things: ${hint}`);
  const { id, change, reverted } = result as ChangeResult;
  if (id && change && reverted) revertDrafts({ host, plan }, { of: id, id: change.id, isRedo: reverted === "undo" });
  announceChange(host, plan, result as ChangeResult, announce);
  return result;
}

type ChangeResult = Partial<ResultOf<typeof undoChange>>;

/** The notices that may still show, by the id of the change that their button takes back. */
const notices = new Map<string, { readonly isUndo: boolean; readonly controller: AbortController }>();

/** An undo or a redo is always announced, since what it changed may be out of sight. */
function announceChange(host: Host, plan: Plan, result: ChangeResult, always: boolean): void {
  const { change, reverted } = result;
  const sideEffects = formatSideEffects(result, "person");
  if (!change || (sideEffects.length === 0 && !reverted && !always)) return;
  for (const [id, { isUndo, controller }] of notices) {
    // An undo's notice gives way to the next, so that a row of undos doesn't fill the window.
    if (!isUndo && !(reverted && id === result.id)) continue;
    controller.abort();
    notices.delete(id);
  }
  const controller = new AbortController();
  notices.set(change.id, { isUndo: reverted !== undefined, controller });
  host.notify([capitalised(change.summary), ...sideEffects].join("\n"), {
    label: reverted === "change" ? "Redo" : "Undo",
    signal: controller.signal,
    run: () => tryOperation(host, plan, undoChange, { change: change.id }),
  });
}

/** Like `runOperation`, but shows a refusal as a notice and resolves with undefined. */
export function tryOperation<O extends Operation>(
  host: Host,
  plan: Plan,
  operation: O,
  input: InputOf<O>,
): Promise<ResultOf<O> | undefined> {
  return notifyIfRefused(host, runOperation(host, plan, operation, input));
}

export function notifyIfRefused<T>(host: Host, running: Promise<T>): Promise<T | undefined> {
  return running.catch((error: unknown) => void host.notify(messageForPerson(error)));
}

import { messageOf, Refusal } from "../domain/refusal";
import { parseInput, schemaOf } from "./input";
import type { Operation } from "./operation";
import { pageOf } from "./paging";
import type { Session } from "./session";
import { clip, paragraphs } from "./wording";
import { recheckNotices } from "./work/recheck-notices";

export interface Answer {
  readonly text: string;
  readonly isError: boolean;
  /** The operation's result, if there is one. */
  readonly data?: unknown;
}

/** Runs an operation for an agent or a shell. It never throws, and its text always fits the limit of a reply. */
export async function answer(operation: Operation, input: unknown, session: Session): Promise<Answer> {
  let outcome: Answer;
  try {
    const parsed = parseInput(operation, input);
    const data = await operation.run(parsed, session);
    const readOn = (next: number): string =>
      "page" in schemaOf(operation).shape
        ? `Read on: call ${operation.name} again with page: ${next}.`
        : "The rest is left out; the call itself is complete.";
    const reply = operation.reply(data);
    const text = operation.pagesItself ? reply : pageOf(reply, Number(parsed.page ?? 1), readOn);
    outcome = { text, isError: false, data };
  } catch (error) {
    const message = error instanceof Refusal ? error.message : `${operation.name} failed: ${messageOf(error)}`;
    outcome = { text: pageOf(message, 1, () => "The rest is left out."), isError: true };
  }
  const notices = [...session.store.takeNotices(), ...(await recheckNotices(session))].slice(0, 3);
  return { ...outcome, text: paragraphs(outcome.text, ...notices.map((notice) => `Notice: ${clip(notice, 650)}`)) };
}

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

const MOST_NOTICES = 3;

/** Runs an operation for an agent or a shell. It never throws, and its text always fits the limit of a reply. */
export async function answer(operation: Operation, input: unknown, session: Session): Promise<Answer> {
  let notices: string | undefined;
  try {
    const parsed = parseInput(operation, input);
    const data = await operation.run(parsed, session);
    const readOn = (next: number): string =>
      "page" in schemaOf(operation).shape
        ? `Read on: call ${operation.name} again with page: ${next}.`
        : "The rest is left out; the call itself is complete.";
    notices = await noticesFor(session);
    const reply = operation.reply(data, notices.length);
    const text = operation.pagesItself ? reply : pageOf(reply, Number(parsed.page ?? 1), readOn);
    return { text: paragraphs(text, notices), isError: false, data };
  } catch (error) {
    const message = error instanceof Refusal ? error.message : `${operation.name} failed: ${messageOf(error)}`;
    const text = pageOf(message, 1, () => "The rest is left out.");
    return { text: paragraphs(text, notices ?? (await noticesFor(session))), isError: true };
  }
}

/** Flags that find no room are told with the next reply. */
async function noticesFor(session: Session): Promise<string> {
  const ofStore = session.store.notices.take(session.state.notices).slice(0, MOST_NOTICES);
  const notices = [...ofStore, ...(await recheckNotices(session, MOST_NOTICES - ofStore.length))];
  return paragraphs(...notices.map((notice) => `Notice: ${clip(notice, 650)}`));
}

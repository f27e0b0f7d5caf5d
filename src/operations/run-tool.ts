import { LIMITS } from "../domain/limits";
import { messageOf, Refusal } from "../domain/refusal";
import { WeakeningRefusal } from "./checks/guard-checks";
import { missingPlanNotice } from "./context/missing-plan";
import { parseInput, schemaOf } from "./input";
import { sessionFor, type Operation } from "./operation";
import { pageOf } from "./paging";
import { propose, proposedText } from "./proposals/propose";
import type { Session } from "./session";
import { lostClaimNotices } from "./sharing/lost-claims";
import { clip, paragraphs, sideEffectsText } from "./text-format";
import { taskNotices } from "./work/task-notices";

export interface ToolReply {
  readonly text: string;
  readonly isError: boolean;
  /** The operation's result, if there is one. */
  readonly data?: unknown;
}

const MAX_NOTICES = 3;

/** Runs an operation for an agent or a shell. It never throws, and its text always fits the limit of a reply. */
export async function runTool(operation: Operation, input: unknown, connection: Session): Promise<ToolReply> {
  let session = connection;
  let node: string | undefined;
  let notices: string | undefined;
  try {
    const parsed = parseInput(operation, input);
    session = sessionFor(connection, parsed);
    node = parsed.node as string | undefined;
    const data = await operation.run(parsed, session).catch((error: unknown) => {
      if (error instanceof WeakeningRefusal) return error;
      throw error;
    });
    if (data instanceof WeakeningRefusal) {
      const proposed = await propose(session, operation, parsed, data);
      return {
        text: paragraphs(proposedText(proposed), await noticesFor(session, operation, node)),
        isError: false,
        data: proposed,
      };
    }
    const readOn = (next: number): string =>
      "page" in schemaOf(operation).shape
        ? `Read on: call ${operation.name} again with page: ${next}.`
        : "The rest is left out; the call itself is complete.";
    notices = await noticesFor(session, operation, node);
    const reply = operation.reply(data, notices.length);
    const sideEffects = operation.placesSideEffects ? "" : sideEffectsText(data);
    const maxChars = LIMITS.replyChars - sideEffects.length;
    const text = operation.pagesItself ? reply : pageOf(reply, Number(parsed.page ?? 1), readOn, maxChars);
    return { text: paragraphs(text, sideEffects, notices), isError: false, data };
  } catch (error) {
    const message = error instanceof Refusal ? error.message : `${operation.name} failed: ${messageOf(error)}`;
    const text = pageOf(message, 1, () => "The rest is left out.");
    return { text: paragraphs(text, notices ?? (await noticesFor(session, operation, node, text))), isError: true };
  }
}

/** Notices past the limit come with the next reply. */
async function noticesFor(
  session: Session,
  operation: Operation,
  node: string | undefined,
  refusal = "",
): Promise<string> {
  const lost = await lostClaimNotices(session, node);
  const ofStore = [...lost, ...session.store.notices.take(session.state.notices)].slice(0, MAX_NOTICES);
  const missing = await missingPlanNotice(session, operation.name);
  const others = [...ofStore, ...(await taskNotices(session, node, MAX_NOTICES - ofStore.length))];
  const notices = [
    // Never cut, since it ends in a command to run.
    ...(missing && !refusal.includes(missing) ? [missing] : []),
    ...others.map((notice) => clip(notice, 650)),
  ];
  return paragraphs(...notices.map((notice) => `Notice: ${notice}`));
}

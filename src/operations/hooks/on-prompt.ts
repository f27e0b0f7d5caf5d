import { recall } from "../../domain/recall/recall";
import { beginTurn } from "./command-checks";
import type { HookHandler } from "./hook-call";
import { quoteNewNotes } from "./plan-notes";

const MAX_NOTES = 3;

export const onPrompt: HookHandler = async (call) => {
  const { event, session, projects } = call;
  const recalled = await Promise.all(projects.map(({ plan }) => recall(plan, event.prompt ?? "")));
  const notes = recalled.flat().slice(0, MAX_NOTES);
  const heading = "Decisions and lessons that may bear on this request";
  const text = await quoteNewNotes(session, { heading, notes, more: "search_project" });
  beginTurn(call);
  return text ? { action: "add", text } : undefined;
};

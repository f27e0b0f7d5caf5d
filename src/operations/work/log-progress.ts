import type { Named } from "../../domain/phrase";
import { findScope, named } from "../find-notes";
import { field, requireText } from "../input";
import { saveLesson, savedLessonText, type SavedLesson } from "../lessons/remember";
import { defineOperation } from "../operation";
import { changePlan } from "../plans";
import { clip, label } from "../text-format";
import { useClaimantName } from "./ownership";

export const logProgress = defineOperation({
  name: "log_progress",
  description: "Add to a node's log what the next agent would need: what is done, found, tried, and what remains.",
  alwaysLoad: true,
  input: () => ({ node: field.line(), text: field.text(), agent: field.line().optional(), pid: field.pid() }),
  run: (input, session) =>
    changePlan<Named | { lesson: SavedLesson }>(session, input, (change) => {
      const node = findScope(change.plan, requireText("node", input.node));
      // The project has no log.
      if (!node) return { lesson: saveLesson(change, { text: input.text }) };
      useClaimantName(change, node, input.agent);
      change.log(node, { type: "remark", text: requireText("text", input.text) });
      change.summary = `logged on ${clip(node.title, 100)}: ${clip(input.text, 120)}`;
      return named(node);
    }),
  reply: (result) =>
    "lesson" in result
      ? `The project has no log, so this is kept as a lesson. ${savedLessonText(result.lesson)}`
      : `Logged on ${label(result)}.`,
});

import { isUnderWay } from "../../domain/claims";
import { labelOf, NODE } from "../../domain/plan/item";
import { Refusal } from "../../domain/refusal";
import { asReportText } from "../../notes/log";
import { field } from "../input";
import { find, named } from "../naming";
import { defineOperation } from "../operation";
import { changePlan } from "../plans";
import { label, lines } from "../wording";
import { codeChanges } from "./code-changes";
import { requireOwn } from "./ownership";

export const pauseTask = defineOperation({
  name: "pause_task",
  description: "Give a started task back unfinished.",
  input: () => ({
    node: field.line(),
    text: field.text("Where you stopped").optional(),
    agent: field.line().optional(),
    take_over: field.flag(),
    pid: field.pid(),
  }),
  async run(input, session) {
    const changes = await codeChanges(session, input);
    return changePlan(session, input, (change) => {
      const node = find(change.plan, NODE, input.node);
      if (!isUnderWay(node)) {
        throw new Refusal(
          "wrong-status",
          `Nobody has started ${labelOf(node)} itself (it is ${node.status}). Leave a note with log_progress.`,
        );
      }
      const { name } = requireOwn(change, node, input);
      change.set(node, { status: "todo", assignee: undefined });
      const text = asReportText(input.text?.trim() ?? "");
      change.log(node, lines(text ? `paused: ${text}` : "paused", ...changes), name);
      change.summary = `paused ${node.title}`;
      return named(node);
    });
  },
  reply: (node) => `Paused: ${label(node)}\nIt is back in the backlog, with its log.`,
});

import { isUnderWay } from "../../domain/claims";
import { labelOf, NODE } from "../../domain/plan/item";
import { Refusal } from "../../domain/refusal";
import { isClosed } from "../../domain/vocabulary";
import { asReportText } from "../../notes/log";
import { withoutClaim } from "../../store/stored-statuses";
import { field, requireText } from "../input";
import { find, named } from "../naming";
import { defineOperation } from "../operation";
import { changePlan } from "../plans";
import { label, lines } from "../wording";
import { codeChanges } from "./code-changes";
import { requireOwn } from "./ownership";

export const blockTask = defineOperation({
  name: "block_task",
  description: "Stop work that needs a person: they see the reason as a question, and their answer reopens it.",
  input: () => ({
    node: field.line(),
    reason: field.text(),
    agent: field.line().optional(),
    take_over: field.flag(),
    pid: field.pid(),
  }),
  async run(input, session) {
    const changes = await codeChanges(session, input, isUnderWay);
    return changePlan(session, input, (change) => {
      const node = find(change.plan, NODE, input.node);
      const reason = requireText("reason", input.reason);
      if (isClosed(node.status))
        throw new Refusal("wrong-status", `${labelOf(node)} is ${node.status}, so there is nothing to block.`);
      const { name } = requireOwn(change, node, input);
      const entry = lines(`blocked: ${asReportText(reason)}`, ...changes);
      change.set(node, { status: "blocked", blocked_reason: reason, ...withoutClaim(node) });
      change.log(node, entry, name);
      change.summary = `blocked ${node.title}`;
      return named(node);
    });
  },
  reply: (node) =>
    `Blocked: ${label(node)}\nIt waits for a person, or update_node(node, answer). Carry on with get_next_task.`,
});

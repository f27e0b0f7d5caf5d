import { isUnderWay } from "../../domain/claims";
import { NODE } from "../../domain/plan/item";
import { find, named } from "../find-notes";
import { field, requireText } from "../input";
import { changeStatus } from "../life-cycle/change-status";
import { defineOperation } from "../operation";
import { changePlan } from "../plans";
import { label, lines, paragraphs } from "../text-format";
import { useClaimantName } from "./ownership";
import { taskChanges } from "./task-changes";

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
    const work = await taskChanges(session, input, isUnderWay);
    const blocked = await changePlan(session, input, (change) => {
      const node = find(change.plan, NODE, input.node);
      const reason = requireText("reason", input.reason);
      useClaimantName(change, node, input.agent);
      const open = node.status === "blocked" ? node.note.blockedReason : undefined;
      const questions = open?.split("\n\n").includes(reason) ? open : paragraphs(open, reason);
      const report = { type: "blocked", question: reason, changes: work?.logged } as const;
      changeStatus(
        change,
        node,
        { action: "block", to: "blocked", report, takeOver: input.take_over },
        { ...work?.properties, blocked_reason: questions },
      );
      change.summary = `blocked ${node.title}`;
      return { ...named(node), hasEarlierQuestion: questions !== reason };
    });
    await work?.saveAsStopped();
    return blocked;
  },
  reply: (node) =>
    lines(
      `Blocked: ${label(node)}`,
      node.hasEarlierQuestion && "What was asked before is still open too.",
      "It waits for a person. Once they have answered you, pass that on with update_node(node, answer). Carry on with get_next_task.",
    ),
});

import { NODE } from "../../domain/plan/item";
import { field, requireText } from "../input";
import { find, named } from "../find-notes";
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
    changePlan(session, input, (change) => {
      const node = find(change.plan, NODE, input.node);
      useClaimantName(change, node, input.agent);
      change.log(node, { type: "remark", text: requireText("text", input.text) });
      change.summary = `logged on ${clip(node.title, 100)}: ${clip(input.text, 120)}`;
      return named(node);
    }),
  reply: (node) => `Logged on ${label(node)}.`,
});

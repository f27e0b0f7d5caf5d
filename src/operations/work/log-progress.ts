import { NODE } from "../../domain/plan/item";
import { asRemark } from "../../notes/log";
import { field, requireText } from "../input";
import { find, named } from "../naming";
import { defineOperation } from "../operation";
import { changePlan } from "../plans";
import { clip, label } from "../wording";
import { speakerFor } from "./ownership";

export const logProgress = defineOperation({
  name: "log_progress",
  description: "Add to a node's log what the next agent would need: what is done, found, tried, and what remains.",
  alwaysLoad: true,
  input: () => ({ node: field.line(), text: field.text(), agent: field.line().optional(), pid: field.pid() }),
  run: (input, session) =>
    changePlan(session, input, (change) => {
      const node = find(change.plan, NODE, input.node);
      change.log(node, asRemark(requireText("text", input.text)), speakerFor(change, node, input.agent).name);
      change.summary = `logged on ${clip(node.title, 100)}: ${clip(input.text, 120)}`;
      return named(node);
    }),
  reply: (node) => `Logged on ${label(node)}.`,
});

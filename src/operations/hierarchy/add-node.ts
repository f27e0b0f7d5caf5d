import { NODE } from "../../domain/plan/item";
import { checkTitles } from "../check-titles";
import { find, findScope, named } from "../find-notes";
import { field } from "../input";
import { defineOperation } from "../operation";
import { changePlan } from "../plans";
import { findRelease } from "../releases/find-release";
import { label, lines } from "../text-format";
import { createNode } from "./create-node";
import { childrenOf, orderBefore } from "./position";

export const addNode = defineOperation({
  name: "add_node",
  description: "Add one node, whose title is taken as it is typed.",
  input: () => ({
    title: field.line(),
    parent: field.line().optional(),
    before: field.line("The sibling that it goes before; else last").optional(),
    level: field.line().optional(),
    release: field.line().optional(),
    pid: field.pid(),
  }),
  run: (input, session) =>
    changePlan(session, input, (change) => {
      const { plan } = change;
      const { title, level, before } = input;
      const hints = checkTitles(change.caller, [{ title }]);
      const parent = findScope(plan, input.parent);
      const order = orderBefore(change, [...childrenOf(plan, parent)], before ? find(plan, NODE, before) : undefined);
      const release = input.release ? findRelease(plan, input.release) : undefined;
      const inherits = (release ?? undefined) === parent?.release;
      const node = createNode(change, { title, parent, level, order, release: inherits ? undefined : release });
      change.summary = `added ${title}`;
      return { ...named(node), hints };
    }),
  reply: (node) => lines(`Added ${label(node)}.`, ...node.hints),
});

import { NODE } from "../../domain/plan/item";
import { find, findScope, named } from "../find-notes";
import { moveUnder } from "../hierarchy/move-node";
import { childrenOf, orderBefore } from "../hierarchy/position";
import { field } from "../input";
import { defineOperation } from "../operation";
import { changePlan } from "../plans";
import { label } from "../text-format";
import { findRelease } from "./find-release";
import { setRelease } from "./set-release";

export const moveCard = defineOperation({
  name: "move_card",
  description: "Put a node in a release and, in the same change, at another place in the tree.",
  input: () => ({
    node: field.line(),
    release: field.line('A release, or "none"'),
    parent: field.line('"" for the top level; without it, the node keeps its place').optional(),
    before: field.line("The sibling that it goes before; else last").optional(),
    pid: field.pid(),
  }),
  run: (input, session) =>
    changePlan(session, input, (change) => {
      const { plan } = change;
      const node = find(plan, NODE, input.node);
      const release = findRelease(plan, input.release) ?? undefined;
      const changesRelease = release !== node.release;
      const wasInherited = node.note.release === undefined;
      if (changesRelease || input.parent !== undefined) setRelease(change, node, release ?? null);
      if (input.parent !== undefined) {
        const parent = findScope(plan, input.parent);
        const siblings = childrenOf(plan, parent).filter((sibling) => sibling !== node);
        const next = input.before ? find(plan, NODE, input.before) : undefined;
        moveUnder(change, node, parent, orderBefore(change, siblings, next));
      }
      if (node.parent?.release === release && (wasInherited || !release)) change.set(node, { release: undefined });
      const place = changesRelease ? `to ${release?.title ?? "Unplanned"}` : `in ${node.parent?.title ?? "the plan"}`;
      change.summary = `moved ${node.title} ${place}`;
      return { ...named(node), place };
    }),
  reply: (node) => `Moved ${label(node)} ${node.place}.`,
});

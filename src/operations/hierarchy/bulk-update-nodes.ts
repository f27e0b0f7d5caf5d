import { NODE } from "../../domain/plan/item";
import { Refusal } from "../../domain/refusal";
import { checkBeforeDone } from "../checks/checks-before-done";
import { findAll, named } from "../find-notes";
import { changesIn, field } from "../input";
import { defineOperation } from "../operation";
import { changePlan } from "../plans";
import { withCheckedReminder } from "../run/run-work";
import { count, inline, truncate } from "../text-format";
import { nodePropertyFields, setNodeProperties } from "./node-properties";

export const bulkUpdateNodes = defineOperation({
  name: "bulk_update_nodes",
  destructive: true,
  description: "Set the same properties on many nodes: on all of them, or none.",
  input: () => ({ nodes: field.list(), ...nodePropertyFields(), pid: field.pid() }),
  async run(input, session) {
    const target = { ...input, node: input.nodes[0] };
    const checked = await checkBeforeDone(session, target, (plan) => findAll(plan, NODE, input.nodes));
    const updated = await changePlan(session, target, (change) => {
      const changes = changesIn(input, ["nodes"]);
      const nodes = findAll(change.plan, NODE, input.nodes);
      if (nodes.length === 0) throw new Refusal("bad-input", '"nodes" is empty. List the nodes by id or title.');
      // Children first, so that a parent can be set along with them.
      for (const node of [...nodes].sort((a, b) => b.depth - a.depth))
        setNodeProperties(change, node, input, { checked });
      change.summary = `updated ${nodes.length === 1 ? nodes[0]?.title : count(nodes.length, "node")}: ${changes.join(", ")}`;
      return { nodes: truncate(nodes, 10, named), changes };
    });
    return withCheckedReminder(session, target, updated);
  },
  reply: ({ nodes, changes }) => `Updated ${count(nodes.total, "node")} (${changes.join(", ")}): ${inline(nodes)}`,
});

import { ownershipOf } from "../../domain/claims";
import { NODE } from "../../domain/plan/item";
import { find, named } from "../find-notes";
import { field } from "../input";
import { changeStatus } from "../life-cycle/change-status";
import { defineOperation } from "../operation";
import { changePlan } from "../plans";
import { label } from "../text-format";
import { useClaimantName } from "./ownership";
import { taskChanges } from "./task-changes";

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
    const work = await taskChanges(session, input);
    const paused = await changePlan(session, input, (change) => {
      const node = find(change.plan, NODE, input.node);
      useClaimantName(change, node, input.agent);
      // Work that is taken from somebody is nobody's afterwards, however it came to be theirs.
      const freed = ownershipOf(node, change.claims, change.caller) === "theirs" ? { assignee: undefined } : {};
      const report = { type: "paused", text: input.text?.trim(), changes: work?.logged } as const;
      changeStatus(
        change,
        node,
        { action: "pause", to: "todo", report, takeOver: input.take_over },
        { ...work?.properties, ...freed },
      );
      change.summary = `paused ${node.title}`;
      return { ...named(node), status: node.status };
    });
    await work?.saveAsStopped();
    return paused;
  },
  reply: (node) =>
    `Paused: ${label(node)}\n${node.status === "done" ? "All of its parts are done, so it is too." : "It is back in the backlog, with its log."}`,
});

import { bodyOf } from "../../domain/note";
import { labelOf, NODE } from "../../domain/plan/item";
import type { PlanNode } from "../../domain/plan/node";
import { Refusal } from "../../domain/refusal";
import type { Status } from "../../domain/vocabulary";
import { appendToDescription, descriptionIn, replaceDescription } from "../../notes/log";
import { renameNote } from "../../store/move-notes";
import { changesIn, field, requireText } from "../input";
import { checkTitles, find, named } from "../naming";
import { defineOperation } from "../operation";
import { changePlan } from "../plans";
import { requireRevision, revisionOf } from "../revision";
import { all, facts, inline, label, lines } from "../wording";
import { placeNode } from "./move-node";
import { nodePropertyFields, setNodeProperties } from "./node-properties";

export const updateNode = defineOperation({
  name: "update_node",
  description: "Change a node. To do its work, use start_task and complete_task rather than status.",
  input: () => ({
    node: field.line(),
    title: field.line().optional(),
    ...nodePropertyFields(),
    level: field.line().optional(),
    text: field.text("Replaces the description; needs revision").optional(),
    revision: field.line().optional(),
    append: field.text("Adds to the description").optional(),
    answer: field.text("A person's answer: reopens blocked work, or sends back work in review").optional(),
    pid: field.pid(),
  }),
  run: (input, session) =>
    changePlan(session, input, async (change) => {
      const changes = changesIn(input, ["node"]);
      let node = find(change.plan, NODE, input.node);
      const { title, text, append, level } = input;
      const answer = input.answer === undefined ? undefined : requireText("answer", input.answer);
      const isRenamed = title !== undefined && title !== node.title;
      const hints = isRenamed ? checkTitles(change.caller, [{ title, tags: input.tags ?? node.note.tags }]) : [];
      const openAbove = node.ancestors.filter((ancestor) => ancestor.status !== "done");
      const verdict = changes.every((each) => /^(status |answer$)/.test(each)) && verdictOn(node, input.status, answer);
      change.summary = verdict ? `${verdict} ${node.title}` : `updated ${node.title}: ${changes.join(", ")}`;

      if (text !== undefined) {
        requireRevision(descriptionIn(bodyOf(node.note)), input.revision);
        change.editBody(node, (body, eol) => replaceDescription(body, text, eol));
      }
      if (append?.trim()) change.editBody(node, (body, eol) => appendToDescription(body, append, eol));
      setNodeProperties(
        change,
        node,
        { ...input, status: input.status ?? (answer ? statusOnAnswer(node) : undefined) },
        answer,
      );
      if (level) placeNode(change, node, node.parent, node.note.order, level);
      if (isRenamed) node = await renameNote(change, node, title);

      return {
        ...named(node),
        status: node.status,
        priority: node.priority,
        release: node.release?.title,
        revision: revisionOf(descriptionIn(bodyOf(node.note))),
        finishedParents: openAbove.filter((ancestor) => ancestor.status === "done").map(named),
        hints,
      };
    }),
  reply: (node) =>
    lines(
      `Updated ${label(node)}: ${facts(node.status, node.priority, node.release ? `release ${node.release}` : "unplanned", `revision ${node.revision}`)}`,
      node.finishedParents.length > 0 && `Also finished: ${inline(all(node.finishedParents))}`,
      ...node.hints,
    ),
});

/** The journal's word for settling what waited on a person. */
function verdictOn(node: PlanNode, status: Status = "todo", answer?: string): string | undefined {
  if (node.status === "in-review") return status === "done" ? "accepted" : status === "todo" ? "sent back" : undefined;
  return node.status === "blocked" && status === "todo" ? (answer ? "answered" : "unblocked") : undefined;
}

function statusOnAnswer(node: PlanNode): Status {
  if (node.status === "blocked" || node.status === "in-review") return "todo";
  throw new Refusal(
    "wrong-status",
    `${labelOf(node)} is ${node.status}, and waits for no answer. Add to it with log_progress or append.`,
  );
}

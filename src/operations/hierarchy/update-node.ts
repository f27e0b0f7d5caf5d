import { projectCommandChanges, type ProjectCommands } from "../../domain/checks/check-fields";
import { bodyOf } from "../../domain/note";
import { phrase, type Named } from "../../domain/phrase";
import { NODE } from "../../domain/plan/item";
import type { PlanNode } from "../../domain/plan/node";
import { Refusal } from "../../domain/refusal";
import type { Priority, Status } from "../../domain/vocabulary";
import { appendToDescription, descriptionIn, replaceDescription, withoutOwnLog } from "../../notes/log";
import { renameNote } from "../../store/move-notes";
import { PlanChange } from "../../store/plan-change";
import { checkTitles } from "../check-titles";
import { checkBeforeDone } from "../checks/checks-before-done";
import { find, findScope, named } from "../find-notes";
import { changesIn, field, requireText } from "../input";
import { editDescription } from "../life-cycle/boxes";
import { defineOperation } from "../operation";
import { changePlan } from "../plans";
import { requireRevision, revisionOf } from "../revision";
import { withCheckedReminder } from "../run/run-work";
import { joinFacts, label, lines } from "../text-format";
import { setFoundIn } from "./found-in";
import { moveUnder } from "./move-node";
import { nodePropertyFields, setNodeProperties } from "./node-properties";

export const updateNode = defineOperation({
  name: "update_node",
  destructive: true,
  description: "Change a node, or the project's commands. To do work, use start_task and complete_task, not status.",
  input: () => ({
    node: field.line(),
    title: field.line().optional(),
    ...nodePropertyFields(),
    prepare: field.line("On the project: readies a new worktree").optional(),
    known_to_fail: field.list().optional(),
    level: field.line().optional(),
    found_in: field.line().optional(),
    text: field.text("Replaces the description; needs revision").optional(),
    revision: field.line().optional(),
    append: field.text().optional(),
    answer: field.text("A person's answer: reopens blocked work, or sends back finished work").optional(),
    pid: field.pid(),
  }),
  async run(input, session) {
    const checked = await checkBeforeDone(session, input, (plan) => [find(plan, NODE, input.node)]);
    const updated = await changePlan(session, input, async (change): Promise<UpdatedNode> => {
      const changes = changesIn(input, ["node"]);
      const hasProjectOnly = input.prepare !== undefined || input.known_to_fail !== undefined;
      let node =
        input.verify || hasProjectOnly ? findScope(change.plan, input.node) : find(change.plan, NODE, input.node);
      if (!node) return setProjectCommands(change, input, changes);
      if (hasProjectOnly) {
        const cause = phrase`prepare and known_to_fail are settings of the project, ${change.plan.project}.`;
        throw new Refusal("bad-input", cause, { fix: "Pass it as node." });
      }
      const { title, text, append, level } = input;
      const answer = input.answer === undefined ? undefined : requireText("answer", input.answer);
      const isRenamed = title !== undefined && title !== node.title;
      const hints = isRenamed
        ? checkTitles(change.caller, [{ title, tags: [input.tags ?? node.note.tags].flat() }])
        : [];
      change.tracker.observe(node);
      const verdict = changes.every((each) => /^(status |answer$)/.test(each)) && verdictOn(node, input.status, answer);
      change.summary = verdict ? `${verdict} ${node.title}` : `updated ${node.title}: ${changes.join(", ")}`;

      if (text !== undefined) replaceText(change, node, text, input.revision);
      if (append?.trim()) editDescription(change, node, (body, eol) => appendToDescription(body, append, eol));
      setNodeProperties(
        change,
        node,
        { ...input, status: input.status ?? (answer ? statusOnAnswer(node) : undefined) },
        { text: answer, checked },
      );
      if (input.found_in !== undefined)
        setFoundIn(change, node, input.found_in ? find(change.plan, NODE, input.found_in) : undefined);
      if (level) moveUnder(change, node, node.parent, node.note.order, level);
      if (isRenamed) node = await renameNote(change, node, title);

      return {
        ...named(node),
        status: node.status,
        priority: node.priority,
        release: node.release?.title,
        revision: revisionOf(descriptionIn(bodyOf(node.note))),
        hints,
      };
    });
    return withCheckedReminder(session, input, updated);
  },
  reply: (node) =>
    lines(
      node.status
        ? `Updated ${label(node)}: ${joinFacts(node.status, node.priority, node.release ? `release ${node.release}` : "unplanned", `revision ${node.revision}`)}`
        : `Updated the project ${label(node)}.`,
      ...node.hints,
    ),
});

/** The project has only its name. */
interface UpdatedNode extends Named {
  readonly status?: Status;
  readonly priority?: Priority;
  readonly release?: string;
  readonly revision?: string;
  readonly hints: readonly string[];
}

function setProjectCommands(change: PlanChange, input: ProjectCommands, changes: readonly string[]): UpdatedNode {
  const { project } = change.plan;
  const others = changes.filter((name) => !["verify", "prepare", "known_to_fail"].includes(name));
  if (others.length > 0)
    throw new Refusal("bad-input", phrase`${project} is the project, on which this can't set ${others.join(", ")}.`);
  change.set(project, projectCommandChanges(input));
  change.summary = `updated ${project.title}: ${changes.join(", ")}`;
  return { ...named(project), hints: [] };
}

function replaceText(change: PlanChange, node: PlanNode, text: string, revision: string | undefined): void {
  const body = bodyOf(node.note);
  // get_doc gives the revision of the whole body, log and all.
  if (revision !== revisionOf(body)) requireRevision(descriptionIn(body), revision);
  const { description, added } = withoutOwnLog(text, node.note.content.log);
  editDescription(change, node, (old, eol) => replaceDescription(old, description, eol));
  for (const remark of added) change.log(node, { type: "remark", text: remark });
}

/** The verb for the change's summary, if it answers a question or ends a review. */
function verdictOn(node: PlanNode, status: Status = "todo", answer?: string): string | undefined {
  if (node.status === "in-review") return status === "done" ? "accepted" : status === "todo" ? "sent back" : undefined;
  if (node.status === "done" && status === "todo" && answer) return "sent back";
  return node.status === "blocked" && status === "todo" ? (answer ? "answered" : "unblocked") : undefined;
}

function statusOnAnswer(node: PlanNode): Status {
  if (node.status === "blocked" || node.status === "in-review" || node.status === "done") return "todo";
  throw new Refusal("wrong-status", phrase`${node} is ${node.status}, and waits for no answer.`, {
    fix: "Add to it with log_progress or append.",
  });
}

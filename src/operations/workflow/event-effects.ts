import type { Workflow } from "../../domain/plan/item";
import { Refusal } from "../../domain/refusal";
import { ARCHITECTURE, BRIEF, nextFileIn, seriesIn, textIn, type Files } from "../../domain/workflow/files";
import type { WorkflowEvent } from "../../domain/workflow/phases";
import { findOutstanding, isOutstanding, researchFile, researchIn } from "../../domain/workflow/research";
import { isUnfinished, tasksOf } from "../../domain/workflow/tasks";
import type { PlanChange } from "../../store/plan-change";
import { count, paragraphs } from "../text-format";
import { filesOf, writeFile } from "./workflow-files";

interface EventInput {
  readonly text?: string;
  readonly early?: boolean;
}

/** Checks the event's preconditions, and writes its files. Returns a remark for the log. */
type Effect = (change: PlanChange, workflow: Workflow, input: EventInput) => string | undefined;

export const EFFECTS: Record<WorkflowEvent, Effect> = {
  brief_written(change, workflow, { text = "" }) {
    const written = textIn(filesOf(change.plan, workflow), BRIEF) ?? "";
    if (!text && !written)
      throw new Refusal("not-found", "There is no brief yet.", { fix: `Pass it as "text", or write ${BRIEF}.` });
    // What someone already wrote in the file is never replaced.
    if (text) writeFile(change, workflow, BRIEF, text.includes(written) ? text : paragraphs(written, text));
    return undefined;
  },

  architecture_written(change, workflow, { text }) {
    const files = filesOf(change.plan, workflow);
    requireFinishedResearch(files);
    if (!text && !unarchivedArchitecture(files)) {
      throw new Refusal("not-found", "There is no new architecture yet.", { fix: "Call submit_architecture(text)." });
    }
    if (text && text !== textIn(files, ARCHITECTURE)) {
      archiveArchitecture(change, workflow);
      writeFile(change, workflow, ARCHITECTURE, text);
    }
    return undefined;
  },

  plan_written(change, workflow, { text }) {
    const fix = 'Create them with build_hierarchy, or name those that are its plan in "nodes".';
    if (workflow.planned.length === 0) throw new Refusal("wrong-status", "The workflow has no nodes yet.", { fix });
    if (workflow.note.phase === "planning") return text;
    requireFinishedResearch(filesOf(change.plan, workflow));
    if (tasksOf(workflow).some(isUnfinished)) return text;
    throw new Refusal("wrong-status", "No task is open for the changes that were asked for.", { fix });
  },

  implementation_finished(change, workflow, { text, early }) {
    const unfinished = tasksOf(workflow).filter(isUnfinished);
    if (unfinished.length === 0) return text;
    const titles = unfinished.slice(0, 10).map(({ node }) => node.title);
    const left = `${count(unfinished.length, "task")} unfinished: ${titles.join(", ")}${unfinished.length > 10 ? ", …" : ""}`;
    if (early || change.caller.role !== "agent") return paragraphs(text, left);
    throw new Refusal("wrong-status", `${left}.`, {
      fix: `Finish the work first.${change.caller.isUnattended ? "" : " Only if the person wants to end early, pass early: true."}`,
    });
  },

  changes_requested(change, workflow, { text }) {
    if (!text) throw new Refusal("bad-input", 'Say what should change, as "text".');
    archiveArchitecture(change, workflow);
    writeFile(change, workflow, nextFileIn(filesOf(change.plan, workflow), "feedback"), text);
    return text;
  },

  approved: (_change, _workflow, { text }) => text,

  research_cancelled(change, workflow, { text = "" }) {
    const { name } = findOutstanding(filesOf(change.plan, workflow), text);
    writeFile(change, workflow, researchFile(name, "cancelled.md"), `Cancelled by ${change.caller.name}.`);
    return name;
  },
};

function requireFinishedResearch(files: Files): void {
  const names = researchIn(files)
    .filter(isOutstanding)
    .map(({ name, state }) => (state === "faulty" ? `${name} (done, but no summary)` : name));
  if (names.length === 0) return;
  throw new Refusal("wrong-status", `Research is outstanding: ${names.join(", ")}.`, {
    fix: 'Wait for it with await_research, send it again with dispatch_research, or drop it with advance_workflow(event: "research_cancelled", text: its name).',
  });
}

/** The current architecture, unless it is the latest of the earlier ones. */
function unarchivedArchitecture(files: Files): string | undefined {
  const text = textIn(files, ARCHITECTURE);
  return text === seriesIn(files, "architecture").at(-1)?.text ? undefined : text;
}

function archiveArchitecture(change: PlanChange, workflow: Workflow): void {
  const files = filesOf(change.plan, workflow);
  const text = unarchivedArchitecture(files);
  if (text) writeFile(change, workflow, nextFileIn(files, "architecture"), text);
}

import type { Workflow } from "../../domain/plan/item";
import { Refusal } from "../../domain/refusal";
import { ARCHITECTURE, BRIEF, nextIn, seriesIn, textIn, type Files } from "../../domain/workflow/files";
import type { WorkflowEvent } from "../../domain/workflow/phases";
import { isOutstanding, researchFile, researchIn } from "../../domain/workflow/research";
import { isUnfinished, tasksOf } from "../../domain/workflow/work";
import type { PlanChange } from "../../store/plan-change";
import { named } from "../naming";
import { count, inline, lines, some } from "../wording";
import { findOutstanding } from "./submit-research";
import { filesOf, writeFile } from "./workflow-files";

/** Checks that the event is earned, and writes what it brings. Answers with a remark for the log. */
type Effect = (change: PlanChange, workflow: Workflow, text: string | undefined) => string | undefined;

export const EFFECTS: Record<WorkflowEvent, Effect> = {
  brief_written(change, workflow, text) {
    const isWritten = textIn(filesOf(change.plan, workflow), BRIEF) !== undefined;
    if (!text && !isWritten) throw new Refusal(`There is no brief yet. Pass it as "text", or write ${BRIEF}.`);
    // Beside a brief that is already in its file, the text is a remark.
    if (isWritten) return text;
    writeFile(change, workflow, BRIEF, text ?? "");
    return undefined;
  },

  architecture_written(change, workflow, text) {
    const files = filesOf(change.plan, workflow);
    const outstanding = researchIn(files).filter(isOutstanding);
    if (outstanding.length > 0) {
      const names = outstanding.map(({ name, state }) =>
        state === "faulty" ? `${name} (done, but no summary)` : name,
      );
      throw new Refusal(
        `Research is outstanding: ${names.join(", ")}. Wait for it with await_research, send it again with ` +
          'dispatch_research, or drop it with advance_workflow(event: "research_cancelled", text: its name).',
      );
    }
    if (!text && !unkeptArchitecture(files)) {
      throw new Refusal("There is no new architecture yet. Call submit_architecture(text).");
    }
    if (text && text !== textIn(files, ARCHITECTURE)) {
      keepArchitecture(change, workflow);
      writeFile(change, workflow, ARCHITECTURE, text);
    }
    return undefined;
  },

  plan_written(_change, workflow, text) {
    if (workflow.targets.length > 0) return text;
    throw new Refusal(
      'The workflow has no nodes yet. Create them with build_hierarchy, or name those that are its plan in "nodes".',
    );
  },

  implementation_finished(change, workflow, text) {
    const unfinished = tasksOf(workflow).filter(isUnfinished);
    if (unfinished.length === 0) return text;
    const left = `${count(unfinished.length, "task")} unfinished: ${inline(some(unfinished, 10, ({ node }) => named(node)))}`;
    if (text || change.caller.role !== "agent") return lines(text, left);
    throw new Refusal(
      `${left}. Finish the work first. If it can't be finished, send this again with the reason as "text".`,
    );
  },

  changes_requested(change, workflow, text) {
    if (!text) throw new Refusal('Say what should change, as "text".');
    keepArchitecture(change, workflow);
    writeFile(change, workflow, nextIn(filesOf(change.plan, workflow), "feedback"), text);
    return text;
  },

  approved: (_change, _workflow, text) => text,

  research_cancelled(change, workflow, text = "") {
    const { name } = findOutstanding(filesOf(change.plan, workflow), text);
    writeFile(change, workflow, researchFile(name, "cancelled.md"), `Cancelled by ${change.caller.name}.`);
    return name;
  },
};

/** The current architecture, unless it is the latest of the earlier ones. */
function unkeptArchitecture(files: Files): string | undefined {
  const text = textIn(files, ARCHITECTURE);
  return text === seriesIn(files, "architecture").at(-1)?.text ? undefined : text;
}

function keepArchitecture(change: PlanChange, workflow: Workflow): void {
  const files = filesOf(change.plan, workflow);
  const text = unkeptArchitecture(files);
  if (text) writeFile(change, workflow, nextIn(files, "architecture"), text);
}

import { joinPath } from "../../domain/paths";
import { WORKFLOW, type Item, type Workflow } from "../../domain/plan/item";
import type { Plan } from "../../domain/plan/plan";
import type { Files } from "../../domain/workflow/files";
import { asLines } from "../../notes/prose";
import type { PlanChange } from "../../store/plan-change";

export function filesOf(plan: Plan, workflow: Item): Files {
  return plan.workflowFiles.of(workflow.path);
}

/** The vault path of a file in the workflow's folder. */
export function pathIn(plan: Plan, workflow: Item, name: string): string {
  return joinPath(plan.workflowFiles.folderFor(workflow.path), name);
}

export function writeFile(change: PlanChange, workflow: Workflow, name: string, text: string): void {
  change.transaction.write(pathIn(change.plan, workflow, name), asLines(text, "\n"));
}

export function removeFile(change: PlanChange, workflow: Item, name: string): void {
  if (filesOf(change.plan, workflow).has(name)) change.transaction.remove(pathIn(change.plan, workflow, name));
}

/** A workflow's files go to the trash with its note, unless a copy of the note still uses them. */
export function trashWorkflowFiles(change: PlanChange, item: Item): void {
  if (!WORKFLOW.has(item)) return;
  const { plan } = change;
  const folder = pathIn(plan, item, "");
  if (plan.workflows.some((other) => other !== item && pathIn(plan, other, "") === folder)) return;
  for (const name of [...filesOf(plan, item).keys()]) change.transaction.remove(joinPath(folder, name));
}

/** How an agent reads one of these files, even where the vault is out of its reach. */
export function readingCall(workflow: Workflow, name: string): string {
  return `get_workflow(workflow: "${workflow.ref}", file: "${name}")`;
}

import type { Plan } from "../../domain/plan/plan";
import { validateProject } from "../../operations/project/validate-project";
import { count } from "../../operations/text-format";
import { getNextTask } from "../../operations/work/get-next-task";
import { askForNode } from "../../views/actions/node-dialogs";
import { askForRequirement } from "../../views/actions/requirement-dialog";
import { notifyIfRefused, tryOperation } from "../../views/actions/run-operation";
import { redo, undo } from "../../views/actions/undo";
import { askToApplyCanvas } from "../../views/apply-canvas";
import { askForProject } from "../../views/first-run";
import type { Host } from "../../views/host";
import { currentPlan, select } from "../../views/navigation/current-plan";
import { syncNow } from "../../views/sharing/sync-dialog";
import { askForRelease } from "../../views/story-map/release-actions";
import { askForWorkflow } from "../../views/workflow/workflow-dialogs";
import { openPlan } from "../workspace/open-view";
import { PlanView } from "../workspace/plan-view";
import type { CommandContext } from "./command-context";
import { askToExport, askToImport } from "./import-export";
import { pickItem, pickProject } from "./pickers";

/** Wraps an action that needs a plan. If the vault has no project, asks to create one instead. */
export function withCurrentPlan(
  action: (plan: Plan, context: CommandContext) => unknown,
): (context: CommandContext) => unknown {
  return (context) => {
    const plan = currentPlan(context.host);
    return plan ? action(plan, context) : newProject(context);
  };
}

export const PLAN_ACTIONS = {
  "go-to-node": withCurrentPlan(goToNode),
  "next-task": withCurrentPlan(openNextTask),
  "new-node": withCurrentPlan((plan, { host, within }) => askForNode(host, plan, within, {})),
  "new-release": withCurrentPlan((plan, { host, within }) => askForRelease({ host, plan }, within)),
  "new-requirement": withCurrentPlan((plan, { host, within }) => askForRequirement(host, plan, within, [])),
  "start-workflow": withCurrentPlan((plan, { host, within }) => askForWorkflow(host, plan, within)),
  "new-project": newProject,
  "switch-project": withCurrentPlan((_plan, { app, host }) =>
    pickProject(app, host, ({ folder }) => host.selection.select(folder, [])),
  ),
  undo: withCurrentPlan((plan, { host }) => undo({ host, plan })),
  redo: withCurrentPlan((plan, { host }) => redo({ host, plan })),
  validate: withCurrentPlan((plan, { host }) => validate(plan, host, false)),
  repair: withCurrentPlan((plan, { host }) => validate(plan, host, true)),
  sync: withCurrentPlan((plan, { host, within }) => notifyIfRefused(host, syncNow({ host, plan }, within))),
  import: askToImport,
  export: withCurrentPlan(askToExport),
  "apply-canvas": withCurrentPlan(applyCanvas),
};

async function newProject({ app, host, within }: CommandContext): Promise<void> {
  if (await askForProject(host, within)) await openPlan(app);
}

/** Selects the chosen item. Also opens its note, unless it is a node and one of our views is active. */
function goToNode(plan: Plan, { app, host }: CommandContext): void {
  const isInView = app.workspace.getActiveViewOfType(PlanView) !== null;
  const items = [...plan.nodes, ...plan.requirements, ...plan.releases];
  pickItem(app, `Go to a node of ${plan.project.title}`, items, (item) => {
    select(host, plan, item);
    if (!isInView || item.note.type !== "node") host.openNote(item.path);
  });
}

async function openNextTask(plan: Plan, { host }: CommandContext): Promise<void> {
  const next = await tryOperation(host, plan, getNextTask, {});
  const node = next?.task && plan.byRef(next.task.id);
  if (next?.task && node) {
    host.openNote(node.path);
    host.notify(`Next: ${node.title}\nWhy: ${next.task.why}`);
  } else if (next?.stuck?.total) {
    host.notify("No task can be started: the rest is under way, or waits on something.");
    host.openView("activity");
  } else if (next) {
    host.notify(next.isEmpty ? "The plan is empty." : "All of the work is finished.");
  }
}

async function validate(plan: Plan, host: Host, fix: boolean): Promise<void> {
  const report = await tryOperation(host, plan, validateProject, { fix });
  if (!report) return;
  const { total, first } = report.problems;
  const repaired = fix ? `Made ${count(report.repairs.total, "repair")}. ` : "";
  // Quotes the first problem: one in a `.base` table is sorted first, and the activity view doesn't list those.
  const example = first[0] ? ` ${first[0].message}. ${first[0].fix}.` : "";
  host.notify(`${repaired}${report.project} has ${total > 0 ? count(total, "problem") : "no problems"}.${example}`);
  if (total > 0) host.openView("activity");
}

function applyCanvas(plan: Plan, { app, host, within }: CommandContext): Promise<boolean> {
  const file = app.workspace.getActiveFile();
  return askToApplyCanvas(host, plan, within, { canvas: file?.extension === "canvas" ? file.path : undefined });
}

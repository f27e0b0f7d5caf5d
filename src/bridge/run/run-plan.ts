import { findScope, named } from "../../operations/find-notes";
import { loadPlan } from "../../operations/plans";
import type { Session } from "../../operations/session";
import { fetchFirst } from "../../operations/sharing/working-loop";
import { label } from "../../operations/text-format";
import { orchestrate } from "./orchestrator";
import type { TaskOptions } from "./run-options";
import { TaskDriver } from "./task-driver";

export async function runPlan(
  session: Session,
  asked: { pid?: string; under?: string },
  options: TaskOptions,
): Promise<void> {
  await fetchFirst(session);
  const plan = await loadPlan(session, { pid: asked.pid, node: asked.under });
  const under = findScope(plan, asked.under);
  const target = { project: plan.project.id, label: label(named(under ?? plan.project)), stopAfter: options.stopAfter };
  await orchestrate(session, target, (run) => new TaskDriver(run, { pid: plan.folder, under: under?.ref }, options));
}

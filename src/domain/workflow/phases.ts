import { Refusal } from "../refusal";
import type { Phase } from "../vocabulary";

const TRANSITIONS = {
  brief_written: { from: "product_management", to: "architecting" },
  architecture_written: { from: "architecting", to: "planning" },
  plan_written: { from: "planning", to: "implementing" },
  implementation_finished: { from: "implementing", to: "completing" },
  changes_requested: { from: "completing", to: "architecting" },
  approved: { from: "completing", to: "done" },
  research_cancelled: { from: "architecting", to: "architecting" },
} as const satisfies Record<string, { from: Phase; to: Phase }>;

export type WorkflowEvent = keyof typeof TRANSITIONS;
export const EVENTS = Object.keys(TRANSITIONS) as WorkflowEvent[];

const AWAITED: Record<Phase, string> = {
  product_management: 'the brief: advance_workflow(event: "brief_written", text)',
  architecting: "architecture_written: submit_architecture(text)",
  planning: 'the plan: build_hierarchy, then advance_workflow(event: "plan_written")',
  implementing: 'its tasks, then advance_workflow(event: "implementation_finished")',
  completing: 'the person: advance_workflow(event: "approved"), or (event: "changes_requested", text)',
  done: "nothing. For more work, call start_workflow",
};

export function awaitedIn(phase: Phase): string {
  return AWAITED[phase];
}

export function wrongPhaseRefusal(what: string, phase: Phase): Refusal {
  return new Refusal("wrong-status", `${what} is out of turn. The workflow's phase is ${phase}.`, {
    fix: `It waits for ${AWAITED[phase]}.`,
  });
}

export function phaseAfter(phase: Phase, event: WorkflowEvent, round = 1): Phase {
  const { from, to } = TRANSITIONS[event];
  // For a change that needs no new design, the architect goes straight to tasks.
  const isShortcut = event === "plan_written" && phase === "architecting" && round > 1;
  if (phase !== from && !isShortcut) throw wrongPhaseRefusal(event, phase);
  return to;
}

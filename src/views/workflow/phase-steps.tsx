import type { VNode } from "preact";
import { PHASES, type Phase, type Status } from "../../domain/vocabulary";
import { StatusMark } from "../content/status";

export const PHASE_NAMES: Record<Phase, string> = {
  product_management: "Brief",
  architecting: "Architecture",
  planning: "Plan",
  implementing: "Implementation",
  completing: "Review",
  done: "Done",
};

export function PhaseSteps({ phase, hasBrief }: { phase: Phase; hasBrief: boolean }): VNode {
  const statusOf = (step: Phase): Status => {
    if (phase === "done" || PHASES.indexOf(step) < PHASES.indexOf(phase)) return "done";
    return step !== phase ? "todo" : phase === "completing" ? "in-review" : "in-progress";
  };
  return (
    <ol class="va-phases" aria-label="Phases">
      {PHASES.filter((step) => step !== "product_management" || hasBrief || step === phase).map((step) => (
        <li key={step} data-status={statusOf(step)} aria-current={step === phase ? "step" : undefined}>
          <StatusMark status={statusOf(step)} />
          {PHASE_NAMES[step]}
        </li>
      ))}
    </ol>
  );
}

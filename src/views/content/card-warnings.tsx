import type { VNode } from "preact";
import type { PlanNode } from "../../domain/plan/node";
import type { Plan } from "../../domain/plan/plan";
import { OUTCOME_LABELS } from "../checks/check-results";
import { doubtfulChecksOf } from "../checks/doubtful-checks";
import { Icon } from "../controls/icons";
import { warningsOf } from "./warnings";

export function CardWarnings({ plan, card }: { plan: Plan; card: PlanNode }): VNode {
  const checks = doubtfulChecksOf(plan, card);
  const warnings = warningsOf(plan);
  return (
    <span class="va-story-warnings">
      {checks && (
        <span
          class="va-story-checks"
          data-result={checks}
          role="img"
          aria-label={OUTCOME_LABELS[checks]}
          title={OUTCOME_LABELS[checks]}
        >
          <Icon name={checks === "failed" ? "circle-x" : "circle-alert"} />
        </span>
      )}
      {card.note.priority === "P1" && card.status !== "done" && (
        <span role="img" aria-label="Priority 1">
          P1
        </span>
      )}
      {warnings.flagged.has(card) && (
        <span class="va-story-recheck" role="img" aria-label="Needs a recheck">
          <Icon name="refresh-cw" />
        </span>
      )}
      <LateDependencyWarning later={warnings.late.get(card)} />
    </span>
  );
}

export function LateDependencyWarning({ later }: { later: PlanNode | undefined }): VNode | null {
  if (!later) return null;
  const when = later.release ? `planned later (${later.release.title})` : "not planned";
  const text = `Depends on ${later.title}, which is ${later.rollUp.isLeaf ? when : "finished only in a later release"}`;
  return (
    <span class="va-story-late" role="img" aria-label={text} title={text}>
      <Icon name="triangle-alert" />
    </span>
  );
}

import type { RefObject, VNode } from "preact";
import { checksOf, type Check } from "../../domain/checks/check";
import type { Requirement } from "../../domain/plan/item";
import { memoizeByVersion } from "../../domain/plan/plan";
import { commandsOf } from "../../operations/checks/all-commands";
import { getEnforcement, type Enforcement } from "../../operations/checks/get-enforcement";
import { useOperationResult } from "../activity/use-operation-result";
import { Icon, type IconName } from "../controls/icons";
import type { PlanProps } from "../view";

export const CHECK_STYLES: Record<Check["kind"] | "test", { readonly label: string; readonly icon: IconName }> = {
  forbid: { label: "Forbidden pattern", icon: "regex" },
  read_only: { label: "Read-only files", icon: "lock" },
  verify: { label: "Command", icon: "terminal" },
  test: { label: "Named in a test", icon: "flask-conical" },
};

/** Changes when the answer might, so that the code is not searched again for every change to the plan. */
const keyOf = memoizeByVersion((plan) =>
  JSON.stringify([
    plan.project.note.repo,
    plan.requirements.map(({ id }) => id),
    commandsOf(plan).map(([text]) => text),
  ]),
);

/** Empty until it is known. */
export function useEnforcement(props: PlanProps, within: RefObject<Element | null>): Enforcement {
  return useOperationResult(props, within, getEnforcement, {}, keyOf(props.plan)).result ?? {};
}

/** An icon for each way in which a requirement is enforced. */
export function EnforcementMarks(props: { requirement: Requirement; enforcement: Enforcement }): VNode {
  const { requirement, enforcement } = props;
  const kinds = new Set<keyof typeof CHECK_STYLES>(checksOf(requirement.note).map(({ kind }) => kind));
  if (enforcement.tested?.includes(requirement.id)) kinds.add("test");
  return (
    <span class="va-enforcement">
      {[...kinds].map((kind) => (
        <span key={kind} role="img" aria-label={CHECK_STYLES[kind].label} title={CHECK_STYLES[kind].label}>
          <Icon name={CHECK_STYLES[kind].icon} />
        </span>
      ))}
      {kinds.size === 0 && (enforcement.tested ? "Not enforced" : "No check")}
    </span>
  );
}

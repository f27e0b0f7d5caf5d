import { hasChecks } from "../../../domain/checks/checked-rules";
import { forEachBinding } from "../../../domain/inheritance";
import type { Requirement } from "../../../domain/plan/item";
import type { PlanNode } from "../../../domain/plan/node";
import { named } from "../../find-notes";
import { label } from "../../text-format";
import type { Comparison } from "../comparison";
import { call, finding, type Finding } from "../finding";

/** An architecture decision (SAR) is a choice, which no test can check. */
function needsTest(requirement: Requirement): boolean {
  return requirement.note.kind !== "SAR" && requirement.note.testable && !hasChecks(requirement);
}

/** Only once work under it is finished. */
export async function untestedRequirements({ plan, snapshot }: Comparison): Promise<Finding[]> {
  const due = new Map<Requirement, PlanNode>();
  const seen = new Set<unknown>();
  forEachBinding(plan, plan.roots, (node, binding) => {
    if (node.status !== "done" || seen.has(binding())) return;
    seen.add(binding());
    for (const { requirement } of binding())
      if (needsTest(requirement) && !due.has(requirement)) due.set(requirement, node);
  });
  const tested = await snapshot.mentionedInTests([...due.keys()].map(({ id }) => id));
  return [...due]
    .filter(([{ id }]) => !tested.has(id))
    .map(([requirement, node]) =>
      finding(
        requirement,
        `this ${requirement.note.kind} binds finished work, such as ${label(named(node))}`,
        `write ${requirement.id} in the test that checks it, or give it a check (forbid, read_only or verify). If no test could name it, ${call("update_requirement", { requirement: requirement.ref, testable: false })}`,
      ),
    );
}

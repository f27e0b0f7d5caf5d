import { bodyOf } from "../../domain/note";
import { REQUIREMENT, type Requirement } from "../../domain/plan/item";
import type { PlanNode } from "../../domain/plan/node";
import type { Plan } from "../../domain/plan/plan";
import { Refusal } from "../../domain/refusal";
import { criteriaIn, type Criterion } from "../../notes/criteria";
import { matchesFor } from "../naming";

export interface Checks {
  readonly boxes: Criterion[];
  readonly requirements: Requirement[];
}

const plain = (text: string): string =>
  text
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]+/gu, " ")
    .trim();

/** What `checked` names: "Done when" boxes by text or number, all of them, or requirements. */
export function checksIn(plan: Plan, node: PlanNode, checked: readonly string[]): Checks {
  const criteria = criteriaIn(bodyOf(node.note));
  const checks: Checks = { boxes: [], requirements: [] };
  for (const name of checked.filter((each) => each !== "false")) {
    const wanted = plain(name);
    const exact = criteria.filter(({ text }, at) => plain(text) === wanted || String(at + 1) === wanted);
    const requirements = exact.length > 0 ? [] : matchesFor(plan, REQUIREMENT, name);
    const partial = wanted === "" ? [] : criteria.filter(({ text }) => plain(text).includes(wanted));
    if (exact.length > 0) checks.boxes.push(...exact);
    else if (wanted === "all" || wanted === "true") checks.boxes.push(...criteria);
    else if (requirements.length === 1) checks.requirements.push(...requirements);
    else if (partial.length === 1) checks.boxes.push(...partial);
    else throw unknownCheck(name, criteria);
  }
  return checks;
}

function unknownCheck(name: string, criteria: readonly Criterion[]): Refusal {
  const boxes = criteria.map(({ text }, at) => `\n${at + 1}. ${text}`).join("");
  return new Refusal(
    "not-found",
    `checked: "${name}" is not exactly one of the task's boxes or a requirement. Other proof goes in evidence. ` +
      (boxes ? `Name boxes by number or text, or pass "all":${boxes}` : "This task has no boxes."),
  );
}

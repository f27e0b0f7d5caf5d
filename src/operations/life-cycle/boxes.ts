import { needsAcceptance } from "../../domain/life-cycle/own-status";
import { groupBy } from "../../domain/multimap";
import { bodyOf } from "../../domain/note";
import { foldName } from "../../domain/paths";
import type { PlanNode } from "../../domain/plan/node";
import { addCriteria } from "../../notes/add-criteria";
import { criteriaIn, type Criterion } from "../../notes/criteria";
import { PlanChange } from "../../store/plan-change";
import { clip } from "../text-format";

const REWORK_CHARS = 200;

/** Like `writeReworkBox`, for a box that the caller didn't ask for and so is told of. */
export function addReworkBox(change: PlanChange, node: PlanNode, reason: string): void {
  const text = writeReworkBox(change, node, reason);
  if (text !== undefined) change.tracker.report("boxes-added", node, text);
}

/** The reason why work was sent back, as a box that has to be ticked by name. Returns its text, if it is new. */
export function writeReworkBox(change: PlanChange, node: PlanNode, reason: string): string | undefined {
  // A comment that began in it would hide the box.
  const text = clip(reason, REWORK_CHARS).replace(/%(?=%)|<(?=!--)/g, "$&\\");
  if (node.note.content.unmetBoxes.includes(text)) return undefined;
  change.editBody(node, (body, eol) => addCriteria(body, [text], eol, "rework"));
  return text;
}

/**
 * Edits a node's body, and says what that did to its unmet boxes. If an agent removes one, the work has to end in
 * review.
 */
export function editDescription(change: PlanChange, node: PlanNode, edit: (body: string, eol: string) => string): void {
  const { own } = change.tracker.observe(node);
  const before = criteriaIn(bodyOf(node.note));
  const wasInPersonsReview = needsAcceptance(node.note, own);
  change.editBody(node, edit);
  const { ticked, removed } = compareBoxes(before, criteriaIn(bodyOf(node.note)));
  if (ticked.length > 0) change.tracker.report("boxes-ticked", node, ticked.join("; "));
  if (removed.length > 0) change.tracker.report("boxes-removed", node, removed.join("; "));

  if (removed.length > 0 && change.caller.role === "agent" && own !== "done") {
    change.log(node, { type: "review-asked", text: `these unmet boxes were removed: ${removed.join("; ")}` });
    change.tracker.report("needs-review", node);
  } else if (wasInPersonsReview && !needsAcceptance(node.note, own)) change.log(node, { type: "review-asked" });
}

/** What became of the unmet boxes. Dropping one with `[-]` removes it. */
function compareBoxes(
  before: readonly Criterion[],
  after: readonly Criterion[],
): { ticked: string[]; removed: string[] } {
  const [ticked, removed]: [string[], string[]] = [[], []];
  const isTicked = ({ isMet, mark }: Criterion): boolean => isMet && mark !== "-";
  const isUnmet = ({ isMet }: Criterion): boolean => !isMet;
  const now = groupBy(after, ({ text }) => boxKey(text));
  for (const [key, boxes] of groupBy(before, ({ text }) => boxKey(text))) {
    const gained = (test: typeof isUnmet): number =>
      (now.get(key) ?? []).filter(test).length - boxes.filter(test).length;
    if (gained(isUnmet) < 0) (gained(isUnmet) + gained(isTicked) >= 0 ? ticked : removed).push(boxes[0]!.text);
  }
  return { ticked, removed };
}

/** Boxes that differ only in case and spacing are one. Punctuation counts: "amount < 0" is not "amount = 0". */
export function boxKey(text: string): string {
  return foldName(text).replace(/\s+/g, " ").trim();
}

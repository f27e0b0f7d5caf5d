import type { Fault, RequirementNote } from "../note";
import type { Item } from "../plan/item";
import type { PlanNode } from "../plan/node";
import { memoizeByVersion, Plan } from "../plan/plan";
import { patternProblem } from "./patterns";

/** What keeps a requirement's checks from working. */
export function checkFaultsIn({ forbid, readOnly, files }: RequirementNote): Fault[] {
  const faults = forbid.flatMap((pattern): Fault | [] => {
    const problem = patternProblem(pattern);
    if (!problem) return [];
    const message = `The pattern ${JSON.stringify(pattern.slice(0, 80))} ${problem}`;
    return { property: "forbid", message, fix: "Correct it" };
  });
  if (readOnly && files.length === 0)
    faults.push({ property: "read_only", message: "It is read_only, but names no files", fix: "List them in files" });
  return faults;
}

const NAMES_A_CHECK = /^["']?(?:forbid|read[ _-]?only|verify)["']?\s*:/im;

/** Also true of a misspelt key, which the text doesn't show as a check. */
const isInCheck = ({ property }: Fault): boolean =>
  property === "forbid" || property === "read_only" || property === "verify";

/** Whether a note has a check that is lost, or binds nothing, because of a mistake in the note. */
function hasUnreadableCheck({ note, linkFaults }: Item): boolean {
  const isFaulty = note.type === "unreadable" || note.broken || note.faults.length + linkFaults.length > 0;
  if (!isFaulty || !(NAMES_A_CHECK.test(note.text) || note.faults.some(isInCheck))) return false;
  if (note.type === "requirement") return note.status === "active";
  return note.type === "unreadable" || note.broken || note.faults.some(({ property }) => property === "verify");
}

const unreadableInPlan = memoizeByVersion((plan) =>
  [plan.project, ...plan.requirements, ...plan.unreadable].filter(hasUnreadableCheck),
);

/** The notes whose checks might be meant for this node, or for any work, but can't be read. */
export function unreadableChecks(plan: Plan, node?: PlanNode): Item[] {
  return [...unreadableInPlan(plan), ...(node && hasUnreadableCheck(node) ? [node] : [])];
}

import { hasChecks } from "../../domain/checks/checked-rules";
import { bindingOn, requirementsInForce } from "../../domain/inheritance";
import type { Requirement } from "../../domain/plan/item";
import type { Session } from "../session";
import type { HookProject } from "./hook-call";
import { quoteNewNotes, type Quotation } from "./plan-notes";

const isDecision = ({ note }: Requirement): boolean => note.kind === "SAR" || note.kind === "CON";

export function quoteDecisions(
  session: Session,
  projects: readonly HookProject[],
  options: Pick<Quotation, "intro" | "isOfferedOnce" | "eventKey">,
): Promise<string | undefined> {
  const notes = projects.flatMap(byImportance);
  const heading = "Standing decisions";
  return quoteNewNotes(session, { ...options, heading, notes, more: "get_requirements", isGeneral: () => true });
}

/** What binds the task in hand or the whole project, and the other decisions in force. */
function byImportance({ plan, inHand }: HookProject): Requirement[] {
  const inherited = [...inHand, undefined].flatMap((node) => bindingOn(plan, node));
  const binding = new Set(inherited.map(({ requirement }) => requirement));
  const criteria: ((requirement: Requirement) => boolean)[] = [
    (requirement) => binding.has(requirement) && !requirement.projectWide,
    hasChecks,
    (requirement) => binding.has(requirement),
    isDecision,
  ];
  return [...new Set([...binding, ...requirementsInForce(plan).filter(isDecision)])].sort((a, b) => {
    const deciding = criteria.find((holds) => holds(a) !== holds(b));
    return deciding ? (deciding(a) ? -1 : 1) : 0;
  });
}

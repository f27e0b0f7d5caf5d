import { bindingOn, requirementsInForce } from "../../domain/inheritance";
import type { Requirement } from "../../domain/plan/item";
import type { Session } from "../session";
import type { HookProject } from "./hook-call";
import { quoteNewNotes } from "./plan-notes";

/** Those that bind the task in hand come first, then the whole project's. Within each, designs and constraints do. */
export function quoteDecisions(
  session: Session,
  projects: readonly HookProject[],
  intro?: string,
): Promise<string | undefined> {
  const isDecision = ({ note }: Requirement): boolean => note.kind === "SAR" || note.kind === "CON";
  const decisionsFirst = (some: Requirement[]): Requirement[] =>
    some.sort((a, b) => Number(isDecision(b)) - Number(isDecision(a)));
  const notes = projects.flatMap(({ plan, inHand }) => {
    const binding = [...inHand, undefined].flatMap((node) => bindingOn(plan, node));
    const requirements = binding.map(({ requirement }) => requirement);
    return [...decisionsFirst(requirements), ...requirementsInForce(plan).filter(isDecision)];
  });
  const heading = "Standing decisions";
  const isOfferedOnce = (): boolean => true;
  return quoteNewNotes(session, { intro, heading, notes, more: "get_requirements", isOfferedOnce, eventKey: intro });
}

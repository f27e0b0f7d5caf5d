import type { Phase } from "../vocabulary";

export const ROLES = [
  "product-manager",
  "architect",
  "replanning-architect",
  "code-researcher",
  "web-researcher",
  "planner",
  "coder",
] as const;
export type Role = (typeof ROLES)[number];

/** The role that works in a phase, and its prompt's file in the workflow's folder. */
export interface PhaseRole {
  readonly role: Role;
  readonly file: string;
}

const PHASE_ROLES: Partial<Record<Phase, PhaseRole>> = {
  product_management: { role: "product-manager", file: "01_product_management/prompt.md" },
  architecting: { role: "architect", file: "02_architecting/architect_prompt.md" },
  planning: { role: "planner", file: "04_planning/prompt.md" },
  implementing: { role: "coder", file: "05_implementing/prompt.md" },
};

/** Undefined when it is the person's turn, or nobody's. */
export function roleForPhase(phase: Phase, round: number): PhaseRole | undefined {
  const isReplan = phase === "architecting" && round > 1;
  return isReplan ? { role: "replanning-architect", file: "02_architecting/changes_prompt.md" } : PHASE_ROLES[phase];
}

import type { Workflow } from "../../domain/plan/item";
import type { Phase } from "../../domain/vocabulary";
import { roundOf } from "../../domain/workflow/files";
import { roleForPhase } from "../../domain/workflow/roles";
import type { PlanChange } from "../../store/plan-change";
import type { Session } from "../session";
import { promptFileFor } from "./prompts/prompt";
import { filesOf, writeFile } from "./workflow-files";

/** Stores the phase, and writes the prompt of whoever is next. */
export function enterPhase(session: Session, change: PlanChange, workflow: Workflow, phase: Phase): void {
  change.set(workflow, { phase });
  const phaseRole = roleForPhase(phase, roundOf(filesOf(change.plan, workflow)));
  if (phaseRole)
    writeFile(
      change,
      workflow,
      phaseRole.file,
      promptFileFor({ session, plan: change.plan, workflow }, phaseRole.role),
    );
}

import { statusText, type WorkflowStatus } from "../../operations/workflow/status";

/** A workflow's status for a person at a shell, ending in what they can do next. */
export function personText(status: WorkflowStatus): string {
  return statusText(status, nextStep(status));
}

function nextStep({ phase, role, isOrchestrated }: WorkflowStatus): string {
  if (phase === "done") return "It is approved.";
  if (!role) {
    return 'Look at what was built. Then: vault-architect workflow approve, or workflow request-changes "FEEDBACK".';
  }
  return isOrchestrated
    ? `It is running, and it is the ${role}'s turn.`
    : `The ${role} is next. Ask your agent to carry on with this workflow, or: vault-architect workflow run --agent-command CMD`;
}

import { claimedTasks, isSameProcess } from "../claims";
import type { Guard } from "../life-cycle/guards";
import { phrase } from "../phrase";
import { Refusal } from "../refusal";
import { facesChecks } from "./checked-rules";
import { describeUnmade, unmadeChecksOf } from "./unmade-checks";

/** An agent passes on a person's acceptance only for work that has passed its checks. */
export const requireCheckedWork: Guard = ({ plan, node, caller }) => {
  const outcome = node.note.content.history.checks?.outcome;
  if (caller.role !== "agent" || !facesChecks(plan, node)) return;
  const unmade = unmadeChecksOf(plan, node);
  if (unmade.length === 0 && (outcome === "passed" || outcome === "none")) return;
  const later = unmade.length > 0 ? ` (added or tightened since: ${describeUnmade(unmade)})` : "";
  const cause = outcome === "failed" ? "failed its checks" : `has not been through all of its checks${later}`;
  throw new Refusal("not-allowed", phrase`${node} ${cause}, so an agent can't pass on its acceptance.`, {
    fix: "Call complete_task once they pass, and then pass it on. To accept it as it is, the person does so in a view or in its note.",
  });
};

/** An agent records work that exists already as done, without checks. That must not become a way around them. */
export const requireExistingWork: Guard = ({ plan, node, caller, claims }) => {
  if (!facesChecks(plan, node)) return;
  const isAtWork = claimedTasks(plan, claims).some(({ claim }) => isSameProcess(claim, caller));
  if (!isAtWork && !caller.isUnattended && node.note.verify.length === 0) return;
  throw new Refusal("wrong-status", `"${node.title}" can't be created as done, since its checks have not run.`, {
    fix: "Leave its status out, and finish it with complete_task.",
  });
};

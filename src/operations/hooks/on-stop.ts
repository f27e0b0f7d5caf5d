import { brokenRulesText } from "./broken-rules-text";
import { endTurn } from "./command-checks";
import { markStop, reserveToSay } from "./context-log";
import type { HookHandler } from "./hook-call";
import { keepLastMessage } from "./last-message";
import { forgetSentBack } from "./sent-back";

const ADVICE =
  "Put right what your commands changed. If a change is not yours, leave it and tell the person: they may be working here too.";

/**
 * The end of a turn, of the main agent or a subagent. Adding text sends the agent back. `decision: "block"` would too,
 * but Claude Code gives the model its reason twice.
 */
export const onStop: HookHandler = async (call) => {
  const { event, session, projects } = call;
  const { subagent } = session.caller;
  for (const { plan, claims } of projects) await keepLastMessage(session, plan, claims, event.last_assistant_message);

  const { turnKey, violations } = await endTurn(call);
  if (violations.length > 0 && !event.stop_hook_active) {
    // With two sets of hooks installed, both find them.
    if (!(await reserveToSay(session, [turnKey]))) return undefined;
    const lead = "Vault Architect: files that changed during your commands break a rule.";
    return { action: "add", text: brokenRulesText(lead, violations, ADVICE) };
  }
  if (event.stop_hook_active) await forgetSentBack(session);
  if (subagent === undefined) await markStop(session);
  else session.subagentNames.delete(subagent);
  return undefined;
};

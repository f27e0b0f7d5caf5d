import { brokenRulesText } from "./broken-rules-text";
import { markStop, reserveToSay, saidSoFar } from "./context-log";
import type { HookHandler } from "./hook-call";
import { keepLastMessage } from "./last-message";
import { takeViolationsOfTurn, violationKey } from "./turn";

const ADVICE =
  "Put right what your commands changed. If a change is not yours, leave it and tell the person: they may be working here too.";

/** The end of a turn, of the main agent or a subagent. */
export const onStop: HookHandler = async (call) => {
  const { event, session, projects } = call;
  const { subagent } = session.caller;
  for (const { plan, claims } of projects) await keepLastMessage(session, plan, claims, event.last_assistant_message);

  const violations = await takeViolationsOfTurn(call);
  const said = await saidSoFar(session);
  const unsaid = event.stop_hook_active ? [] : violations.filter((each) => !said.has(violationKey(each)));
  if (unsaid.length > 0 && (await reserveToSay(session, unsaid.map(violationKey)))) {
    const text = brokenRulesText(
      "Vault Architect: files that changed during your commands break a rule.",
      unsaid,
      ADVICE,
    );
    return { action: "send-back", text };
  }
  if (subagent === undefined) await markStop(session);
  else session.subagentNames.delete(subagent);
  return undefined;
};

import { digest } from "../../domain/ids";
import type { Violation } from "../checks/violations";
import { brokenRulesText } from "./broken-rules-text";
import { endTurn } from "./command-checks";
import { markStop, reserveToSay, saidSoFar } from "./context-log";
import type { HookHandler } from "./hook-call";
import { keepLastMessage } from "./last-message";

const ADVICE =
  "Put right what your commands changed. If a change is not yours, leave it and tell the person: they may be working here too.";

const violationKey = ({ rule, path, match }: Violation): string => digest(`${rule.id}\n${path}\n${match?.text}`);

/**
 * The end of a turn, of the main agent or a subagent. Adding text sends the agent back. `decision: "block"` would too,
 * but Claude Code gives the model its reason twice.
 */
export const onStop: HookHandler = async (call) => {
  const { event, session, projects } = call;
  const { subagent } = session.caller;
  for (const { plan, claims } of projects) await keepLastMessage(session, plan, claims, event.last_assistant_message);

  const violations = await endTurn(call);
  const said = await saidSoFar(session);
  const unsaid = event.stop_hook_active ? [] : violations.filter((each) => !said.has(violationKey(each)));
  if (unsaid.length > 0 && (await reserveToSay(session, unsaid.map(violationKey)))) {
    const text = brokenRulesText(
      "Vault Architect: files that changed during your commands break a rule.",
      unsaid,
      ADVICE,
    );
    return { action: "add", text };
  }
  if (subagent === undefined) await markStop(session);
  else session.subagentNames.delete(subagent);
  return undefined;
};

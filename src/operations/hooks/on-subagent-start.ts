import { named } from "../find-notes";
import { clip, label } from "../text-format";
import { beginTurn } from "./command-checks";
import type { HookHandler } from "./hook-call";
import { quoteDecisions } from "./standing-decisions";

/** A subagent is given neither the opening text nor the main agent's brief. */
export const onSubagentStart: HookHandler = async (call) => {
  const { session, projects } = call;
  beginTurn(call);
  const [task] = projects.flatMap(({ inHand }) => inHand);
  const intro =
    task &&
    `The task in hand is ${clip(label(named(task)), 200)}. get_node(node: "${clip(task.ref, 60)}") has its brief.`;
  const text = await quoteDecisions(session, projects, { intro, eventKey: intro });
  return text ? { action: "add", text } : undefined;
};

import type { VNode } from "preact";
import { useContext } from "preact/hooks";
import type { PlanNode } from "../../domain/plan/node";
import { count } from "../../operations/text-format";
import { Icon } from "../controls/icons";
import { AgentStepsContext } from "./runs-context";

export interface AgentsOnCard {
  readonly text: string;
  readonly description: string;
}

/** A run's agent on a task, or how many work below a parent. Undefined if there is none. */
export function useAgentsOn(node: PlanNode | undefined): AgentsOnCard | undefined {
  const byNode = useContext(AgentStepsContext);
  const steps = node ? byNode.get(node) : [];
  if (!node || !steps[0]) return undefined;
  return node.rollUp.isTask
    ? { text: steps[0], description: `In a run: ${steps[0]}` }
    : { text: String(steps.length), description: `In a run: ${count(steps.length, "agent")}` };
}

/** On a card, it takes the place of the assignee. */
export function AgentMark({ text, description }: AgentsOnCard): VNode {
  return (
    <span class="va-agent-mark" role="img" aria-label={description} title={description}>
      <Icon name="bot" />
      {text}
    </span>
  );
}

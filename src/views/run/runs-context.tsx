import { createContext, type ComponentChildren, type VNode } from "preact";
import { useEffect, useMemo, useReducer } from "preact/hooks";
import { Multimap } from "../../domain/multimap";
import { NODE } from "../../domain/plan/item";
import type { PlanNode } from "../../domain/plan/node";
import type { Plan } from "../../domain/plan/plan";
import { getRuns, isAlive, type ListedRun } from "../../operations/run/get-runs";
import type { RunAgent } from "../../operations/run/run-record";
import { onBusyChange } from "../actions/pending-changes";
import { useOperationResult } from "../activity/use-operation-result";
import type { PlanProps } from "../view";

const POLL_MS = 1_000;

type StepsByNode = Multimap<PlanNode, RunAgent["step"]>;

/** The project's latest runs on this machine. */
export const RunsContext = createContext<readonly ListedRun[]>([]);

/** What the agents at and below each node are doing. Unlike `RunsContext`, it doesn't change with their output. */
export const AgentStepsContext = createContext<StepsByNode>(new Multimap());

interface Props extends PlanProps {
  readonly element: Element;
  readonly children: ComponentChildren;
}

/**
 * A run's record is no note, so nothing tells when it changes. It is read after each change or command, and every second
 * while a run is under way.
 */
export function RunsProvider({ host, plan, element, children }: Props): VNode {
  const [reads, readAgain] = useReducer((count: number) => count + 1, 0);
  const version = `${plan.version} ${reads}`;
  const outcome = useOperationResult({ host, plan }, { current: element }, getRuns, {}, version);
  const runs = outcome.result ?? [];
  useEffect(() => onBusyChange((isBusy) => isBusy || readAgain(0)), []);
  useEffect(() => {
    const timer = runs.some(isAlive) ? window.setTimeout(readAgain, POLL_MS) : undefined;
    return () => window.clearTimeout(timer);
  }, [outcome]);

  const agents = runs.flatMap((run) => run.agents);
  const key = agents.map(({ task, step }) => `${task?.id} ${step}`).join();
  const steps = useMemo(() => stepsByNode(plan, agents), [key, key && plan.version]);
  return (
    <RunsContext.Provider value={runs}>
      <AgentStepsContext.Provider value={steps}>{children}</AgentStepsContext.Provider>
    </RunsContext.Provider>
  );
}

function stepsByNode(plan: Plan, agents: readonly RunAgent[]): StepsByNode {
  const steps: StepsByNode = new Multimap();
  for (const { task, step } of agents) {
    const node = task && plan.byRef(task.id);
    if (node && NODE.has(node)) for (const each of [node, ...node.ancestors]) steps.add(each, step);
  }
  return steps;
}

import type { VNode } from "preact";
import { useContext, useState } from "preact/hooks";
import { isAlive, MERGE_ADVICE, type ListedRun } from "../../operations/run/get-runs";
import { stopRun } from "../../operations/run/stop-run";
import { count, joinFacts } from "../../operations/text-format";
import { tryOperation } from "../actions/run-operation";
import { formatMoment } from "../activity/digest-lists";
import { ActionButton, IconButton } from "../controls/buttons";
import { CommandToCopy } from "../controls/command-to-copy";
import type { PlanProps } from "../view";
import { AgentCard, Output } from "./agent-card";
import { RunsContext } from "./runs-context";

/** The runs that are under way, and how the others ended, until the person dismisses that. */
export function RunCards({ host, plan }: PlanProps): VNode {
  const key = `dismissed-runs:${plan.project.id}`;
  const [dismissed, setDismissed] = useState(() => host.loadLocal(key)?.split(" ") ?? []);
  const runs = useContext(RunsContext);
  const isDismissed = (run: ListedRun): boolean => !isAlive(run) && dismissed.includes(String(run.startedAt));
  const dismiss = (run: ListedRun): void => {
    const times = [run, ...runs.filter(isDismissed)].map(({ startedAt }) => String(startedAt));
    host.saveLocal(key, times.join(" "));
    setDismissed(times);
  };
  return (
    <>
      {runs
        .filter((run) => !isDismissed(run))
        .map((run) => (
          <RunCard key={run.workflow ?? ""} host={host} plan={plan} run={run} onDismiss={() => dismiss(run)} />
        ))}
    </>
  );
}

function RunCard({ host, plan, run, onDismiss }: PlanProps & { run: ListedRun; onDismiss: () => void }): VNode {
  const { state, agents, pause, progress, end } = run;
  const workflow = plan.workflows.find(({ id }) => id === run.workflow);
  const title = workflow ? `Run of ${workflow.title}` : "Run";
  const stop = (): unknown => tryOperation(host, plan, stopRun, { process: run.process });
  const label = labelOf(run);
  return (
    <section class="va-section va-run" aria-label={title}>
      <header>
        <h3>{title}</h3>
        <span role="status" data-state={label}>
          {label}
        </span>
        <small>
          {joinFacts(
            end ? formatMoment(end.at) : `started ${formatMoment(run.startedAt)}`,
            agents.length > 0 && count(agents.length, "agent"),
          )}
        </small>
        {state === "running" && <ActionButton label="Stop" run={stop} />}
        {!isAlive(run) && <IconButton icon="x" label="Dismiss" onClick={onDismiss} />}
      </header>
      {state === "stopping" && <p>It stops its agents and keeps their work. The next run goes on from there.</p>}
      {state === "killed" && (
        <p>Its process ended before it had finished. The work so far is kept, and the next run goes on from there.</p>
      )}
      {pause && <p>{pause.reason}</p>}
      {agents.length > 0 && (
        <div class="va-run-agents">
          {agents.map((agent) => (
            <AgentCard key={agent.task?.id ?? agent.name} host={host} plan={plan} agent={agent} />
          ))}
        </div>
      )}
      {end && (
        <div class="va-run-text" role="group" aria-label="How it ended" tabIndex={0}>
          {end.summary}
        </div>
      )}
      {end?.mergeCommand && <CommandToCopy label={MERGE_ADVICE} command={end.mergeCommand} />}
      {progress.length > 0 && (
        <details open={state === "killed" || (isAlive(run) && agents.length === 0)}>
          <summary>Progress</summary>
          <Output label="Progress" text={progress.join("\n")} />
        </details>
      )}
    </section>
  );
}

function labelOf({ state, pause, end }: ListedRun): string {
  if (state === "killed") return "interrupted";
  if (state === "running" && pause) return "paused";
  return end?.hasFailed ? "failed" : state;
}

import type { VNode } from "preact";
import { useRef, useState } from "preact/hooks";
import type { PlanNode } from "../../domain/plan/node";
import { messageForPerson } from "../../domain/refusal";
import { DEFAULT_AGENTS, previewRun } from "../../operations/run/preview-run";
import { startRun } from "../../operations/run/start-run";
import { runOperation } from "../actions/run-operation";
import { useOperationResult } from "../activity/use-operation-result";
import { ActionButton } from "../controls/buttons";
import { CommandToCopy } from "../controls/command-to-copy";
import { showDialog } from "../controls/dialog";
import type { PlanProps } from "../view";
import { RunPreviewDetails } from "./run-preview";

/** Shows what a run would do, below a node or in the whole plan. Then it starts it, or gives the command that does. */
export function askToRun(props: PlanProps, within: Element, under?: PlanNode): unknown {
  const title = `Run ${(under ?? props.plan.project).title}`;
  return showDialog(within, title, (close) => <RunDialog {...props} {...{ title, under, close }} />);
}

interface Props extends PlanProps {
  readonly title: string;
  readonly under?: PlanNode;
  readonly close: () => void;
}

function RunDialog({ host, plan, title, under, close }: Props): VNode {
  const element = useRef<HTMLDivElement>(null);
  const [agents, setAgents] = useState<number>();
  const [maxTasks, setMaxTasks] = useState<number>();
  const [refusal, setRefusal] = useState<string>();
  const input = { under: under?.ref, agents, max_tasks: maxTasks };
  const { result, error } = useOperationResult({ host, plan }, element, previewRun, input);
  const preview = error ? undefined : result;
  const hasWork = preview && preview.waves.length + preview.toMerge.length > 0;
  const canStart = hasWork && preview.agentCommand !== undefined && preview.obstacles.length === 0;
  const start = async (): Promise<void> => {
    try {
      await runOperation(host, plan, startRun, input);
    } catch (failure) {
      return setRefusal(messageForPerson(failure));
    }
    close();
    host.openView("activity");
  };
  return (
    <div ref={element} class="va-run-dialog">
      <h2>{title}</h2>
      <div class="va-run-limits">
        <NumberField label="Agents at once" placeholder={String(DEFAULT_AGENTS)} onChange={setAgents} />
        <NumberField label="Most tasks" placeholder="All" onChange={setMaxTasks} />
      </div>
      {preview ? <RunPreviewDetails preview={preview} /> : !error && <p>Reading the plan…</p>}
      {[...(preview?.obstacles ?? []), error ?? refusal].filter(Boolean).map((text) => (
        <p key={text} class="va-error" role="alert">
          {text}
        </p>
      ))}
      {hasWork && (
        <CommandToCopy
          label={`${canStart ? "Or start" : "Start"} it in a terminal, in the code's folder. For another agent, add --agent-command CMD.`}
          command={preview.commandLine}
        />
      )}
      <div class="va-dialog-buttons">
        {canStart && <ActionButton label="Start" main run={start} />}
        <button type="button" onClick={() => close()}>
          {canStart ? "Cancel" : "Close"}
        </button>
      </div>
    </div>
  );
}

interface NumberFieldProps {
  readonly label: string;
  readonly placeholder: string;
  readonly onChange: (value: number | undefined) => void;
}

function NumberField({ label, placeholder, onChange }: NumberFieldProps): VNode {
  return (
    <label>
      <span>{label}</span>
      <input
        type="number"
        min={1}
        placeholder={placeholder}
        onInput={({ currentTarget: { value } }) => onChange(value === "" ? undefined : Number(value))}
      />
    </label>
  );
}

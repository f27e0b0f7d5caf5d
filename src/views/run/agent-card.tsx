import type { VNode } from "preact";
import type { RunAgent } from "../../operations/run/run-record";
import { joinFacts } from "../../operations/text-format";
import { NoteLink } from "../content/note-link";
import type { PlanProps } from "../view";

const CLOCK = new Intl.DateTimeFormat(undefined, { timeStyle: "short" });

/** One agent of a run, with the end of its output. */
export function AgentCard({ host, plan, agent }: PlanProps & { agent: RunAgent }): VNode {
  const { name, task, step, attempt, since, output, logFile } = agent;
  const item = task && plan.byRef(task.id);
  return (
    <article class="va-work" aria-label={`Agent on ${name}`}>
      <div class="va-row">{item ? <NoteLink host={host} plan={plan} item={item} /> : <b>{name}</b>}</div>
      <small>{joinFacts(`${step} since ${CLOCK.format(since)}`, attempt > 1 && `attempt ${attempt}`)}</small>
      <Output label={`Output of ${name}`} text={output.trimEnd() || "No output yet."} />
      {logFile && (
        <details>
          <summary>Log file</summary>
          <code>{logFile}</code>
        </details>
      )}
    </article>
  );
}

/** Text that grows at its end. It stays scrolled to there, unless the person scrolls up. */
export function Output({ label, text }: { label: string; text: string }): VNode {
  return (
    <div class="va-output" role="group" aria-label={label} tabIndex={0}>
      <samp>{text}</samp>
    </div>
  );
}

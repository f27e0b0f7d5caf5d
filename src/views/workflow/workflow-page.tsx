import type { VNode } from "preact";
import { bodyOf } from "../../domain/note";
import { topmost } from "../../domain/plan/node";
import { problemsIn } from "../../domain/problems";
import { PHASES } from "../../domain/vocabulary";
import { ARCHITECTURE, BRIEF, roundOf, seriesIn, textIn } from "../../domain/workflow/files";
import { researchIn } from "../../domain/workflow/research";
import { descriptionIn, readLog } from "../../notes/log";
import { joinFacts } from "../../operations/text-format";
import { filesOf } from "../../operations/workflow/workflow-files";
import { Markdown } from "../content/markdown";
import type { WorkflowProps } from "../view";
import { Collapsible, FileText } from "./file-text";
import { NextStep } from "./next-step";
import { PhaseSteps } from "./phase-steps";
import { ResearchCard } from "./research-card";
import { TaskList } from "./task-list";

export function WorkflowPage(props: WorkflowProps): VNode {
  const { host, plan, workflow } = props;
  const { phase } = workflow.note;
  const files = filesOf(plan, workflow);
  const round = roundOf(files);
  const research = researchIn(files);
  const feedback = seriesIn(files, "feedback").at(-1);
  const hasBrief = textIn(files, BRIEF) !== undefined;
  const roots = topmost([...workflow.nodes]).map(({ title }) => title);
  return (
    <div class="va-workflow-page">
      <header>
        <h1>{workflow.title}</h1>
        <p>{joinFacts(roots.length > 0 && `On ${roots.join(", ")}`, round > 1 && `round ${round}`)}</p>
      </header>
      <PhaseSteps phase={phase} hasBrief={hasBrief} />
      {problemsIn(plan, workflow).map(({ message, fix }) => (
        <p key={message} class="va-error" role="alert">
          {message}. {fix}.
        </p>
      ))}
      <NextStep {...props} />
      <section aria-label="Request">
        <h2>Request</h2>
        <Markdown host={host} text={descriptionIn(bodyOf(workflow.note))} path={workflow.path} />
        {hasBrief && (
          <Collapsible title="Product brief">
            <FileText {...props} name={BRIEF} />
          </Collapsible>
        )}
      </section>
      {feedback && (
        <section aria-label="Your feedback">
          <h2>Your feedback</h2>
          <FileText {...props} name={feedback.name} />
        </section>
      )}
      {(round > 1 || PHASES.indexOf(phase) > PHASES.indexOf("planning")) && <TaskList {...props} />}
      {research.length > 0 && (
        <section aria-label="Research">
          <h2>Research</h2>
          <div class="va-research-cards">
            {research.map((task) => (
              <ResearchCard key={task.name} task={task} {...props} />
            ))}
          </div>
        </section>
      )}
      {textIn(files, ARCHITECTURE) && (
        <section aria-label="Architecture">
          <h2>{phase === "architecting" && round > 1 ? "Architecture, being revised" : "Architecture"}</h2>
          <div class="va-architecture">
            <FileText {...props} name={ARCHITECTURE} />
          </div>
        </section>
      )}
      <History {...props} />
    </div>
  );
}

function History(props: WorkflowProps): VNode {
  const files = filesOf(props.plan, props.workflow);
  const earlier = [
    ...seriesIn(files, "architecture").map((file) => ({ ...file, title: `Architecture ${file.number}` })),
    ...seriesIn(files, "feedback").map((file) => ({ ...file, title: `Feedback ${file.number}` })),
  ].sort((a, b) => a.number - b.number);
  return (
    <section aria-label="History">
      <h2>History</h2>
      {earlier.map(({ name, title }) => (
        <Collapsible key={name} title={title}>
          <FileText {...props} name={name} />
        </Collapsible>
      ))}
      <Collapsible title="Log">
        <ol class="va-workflow-log">
          {readLog(bodyOf(props.workflow.note)).map(({ time, who, text }, at) => (
            <li key={at}>
              <span>{joinFacts(time, who)}</span> {text.replace(/^[a-z]+_[a-z]+/, (event) => event.replace("_", " "))}
            </li>
          ))}
        </ol>
      </Collapsible>
    </section>
  );
}

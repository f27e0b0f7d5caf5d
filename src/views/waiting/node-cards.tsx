import type { VNode } from "preact";
import type { PlanNode } from "../../domain/plan/node";
import type { Status } from "../../domain/vocabulary";
import { updateNode } from "../../operations/hierarchy/update-node";
import { clip } from "../../operations/text-format";
import { tryOperation } from "../actions/run-operation";
import { CheckResults } from "../checks/check-results";
import { excerptOf } from "../content/excerpt";
import { reportMarkdown } from "../content/log-markdown";
import { Markdown } from "../content/markdown";
import { ActionButton } from "../controls/buttons";
import { TextBox } from "../controls/text-box";
import { useUnsavedField } from "../controls/unsaved-text";
import { ChangedRules } from "../review/changed-rules";
import { Verdict } from "../review/verdict";
import { WorkFacts } from "../review/work-facts";
import { Card, type CardProps } from "./card";
import { QuestionText } from "./question-text";

type Props = CardProps<PlanNode>;

export function QuestionCard(props: Props): VNode {
  const { host, plan, item } = props;
  const typing = useUnsavedField(props, "answer");
  const answer = (): Promise<void> =>
    typing.commit(({ text }) =>
      tryOperation(host, plan, updateNode, { node: item.ref, status: "todo", answer: text.trim() || undefined }),
    );
  const isAnswered = Boolean(typing.unsaved?.text.trim());
  return (
    <Card {...props} kind="blocked" label="Question">
      <QuestionText
        {...props}
        answer={typing}
        text={item.note.blockedReason ?? "It is blocked, with no reason given."}
      />
      <TextBox field={typing} label="Your answer" onSubmit={() => isAnswered && void answer()} />
      <footer>
        <ActionButton label={isAnswered ? "Answer" : "Unblock"} main={isAnswered} run={answer} />
      </footer>
    </Card>
  );
}

export function ReviewCard({ untitled, ...props }: Props): VNode {
  const { host, item } = props;
  const { log, unmetBoxes, history } = item.note.content;
  const unticked = untitled ? [] : unmetBoxes;
  const report = reportMarkdown(log);
  return (
    <Card
      {...props}
      untitled={untitled}
      kind={history.checks?.outcome === "failed" ? "blocked" : "in-review"}
      label="Review"
    >
      {!untitled && <ChangedRules {...props} />}
      <CheckResults {...props} />
      {report && <Markdown host={host} path={item.path} text={report} />}
      <WorkFacts {...props} withFiles />
      {unticked.length > 0 && <p>Not ticked: {clip(unticked.join("; "), 400)}</p>}
      <Verdict {...props}>
        <ActionButton label="See the changes" run={() => host.openView("review", { node: item.ref })} />
      </Verdict>
    </Card>
  );
}

export function DraftCard(props: Props): VNode {
  const { host, plan, item, untitled } = props;
  const setTo = (status: Status) => () => tryOperation(host, plan, updateNode, { node: item.ref, status });
  const text = untitled ? "No agent takes it until it is approved." : excerptOf(item);
  return (
    <Card {...props} kind="draft" label="Draft">
      {text && <p>{text}</p>}
      <footer>
        <ActionButton label="Approve" run={setTo("todo")} />
        <ActionButton label="Cancel it" run={setTo("cancelled")} />
      </footer>
    </Card>
  );
}

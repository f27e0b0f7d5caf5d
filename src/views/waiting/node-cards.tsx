import type { VNode } from "preact";
import type { LogEntry } from "../../domain/life-cycle/log-events";
import type { PlanNode } from "../../domain/plan/node";
import type { Status } from "../../domain/vocabulary";
import { formatChanges } from "../../notes/log-changes";
import { updateNode } from "../../operations/hierarchy/update-node";
import { clip, lines, paragraphs } from "../../operations/text-format";
import { tryOperation } from "../actions/run-operation";
import { CheckResults } from "../checks/check-results";
import { excerptOf } from "../content/excerpt";
import { Markdown } from "../content/markdown";
import { ActionButton } from "../controls/buttons";
import { TextBox } from "../controls/text-box";
import { useUnsavedField, type UnsavedField } from "../controls/unsaved-text";
import { Card, type CardProps } from "./card";

type Props = CardProps<PlanNode>;

/** Sets the status, and logs what was typed with it. */
function settle({ host, plan, item }: Props, typing: UnsavedField, status: Status): Promise<void> {
  return typing.commit(({ text }) =>
    tryOperation(host, plan, updateNode, { node: item.ref, status, answer: text.trim() || undefined }),
  );
}

export function QuestionCard(props: Props): VNode {
  const { host, item } = props;
  const typing = useUnsavedField(props, "answer");
  const answer = (): void => void settle(props, typing, "todo");
  const isAnswered = Boolean(typing.unsaved?.text.trim());
  return (
    <Card {...props} kind="blocked" label="Question">
      <Markdown host={host} path={item.path} text={item.note.blockedReason ?? "It is blocked, with no reason given."} />
      <TextBox field={typing} label="Your answer" onSubmit={() => isAnswered && answer()} />
      <footer>
        <ActionButton label={isAnswered ? "Answer" : "Unblock"} main={isAnswered} run={answer} />
      </footer>
    </Card>
  );
}

/**
 * The log's completions and the entries between them, so that a reviewer sees the first attempt as well as any rework.
 */
function reportIn(log: readonly LogEntry[]): string {
  const parts = log.map(({ event }) => {
    if (event.type === "sent-back") return `**Sent back**${event.text ? `: ${event.text}` : ""}`;
    if (event.type === "review-asked") return event.text && `**To review**: ${event.text}`;
    if (event.type !== "completed") return undefined;
    const { summary, evidence, changes } = event;
    const details = Object.entries({ Evidence: evidence, ...formatChanges(changes) });
    return lines(summary, ...details.map(([name, text]) => text && `${name}: ${text}`));
  });
  return paragraphs(...parts);
}

export function ReviewCard(props: Props): VNode {
  const { host, item, untitled } = props;
  const typing = useUnsavedField(props, "answer");
  const {
    log,
    unmetBoxes,
    history: { checks },
  } = item.note.content;
  const unticked = untitled ? [] : unmetBoxes;
  const report = reportIn(log);
  const sendBack = (): void => void settle(props, typing, "todo");
  return (
    <Card {...props} kind="in-review" label="Review">
      {checks && <CheckResults record={checks} />}
      {report && <Markdown host={host} path={item.path} text={report} />}
      {unticked.length > 0 && <p>Not ticked: {clip(unticked.join("; "), 400)}</p>}
      <TextBox field={typing} label="What should change" onSubmit={() => typing.unsaved?.text.trim() && sendBack()} />
      <footer>
        <ActionButton label="Accept" main run={() => settle(props, typing, "done")} />
        <ActionButton label="Send back" run={sendBack} />
        {item.note.branch && <small>on {item.note.branch}</small>}
      </footer>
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

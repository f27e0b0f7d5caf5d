import type { VNode } from "preact";
import { useLayoutEffect, useMemo, useRef } from "preact/hooks";
import { boxesIn, type Box } from "../../notes/boxes";
import { mapSpans } from "../../notes/markdown/spans";
import { lines } from "../../operations/text-format";
import { clickedBox, renderedBoxes } from "../content/clicked-box";
import { Markdown } from "../content/markdown";
import type { UnsavedField } from "../controls/unsaved-text";
import type { ItemProps } from "../view";

const lineFor = ({ ticked, text }: Box): string => `${ticked ? "Unticked" : "Ticked"}: ${text}`;

/** An agent's question. Ticking one of its boxes writes that into the answer, where it is kept and sent. */
export function QuestionText({ host, item, text, answer }: ItemProps & { text: string; answer: UnsavedField }): VNode {
  const element = useRef<HTMLDivElement>(null);
  const typed = (answer.unsaved?.text ?? "").split("\n");
  const isTicked = (box: Box): boolean => box.ticked !== typed.includes(lineFor(box));
  const boxes = useMemo(() => boxesIn(text), [text]);
  // Rendering again for each tick would take the focus from the box.
  const initial = useMemo(() => {
    const marks = boxes.map((box) => ({ start: box.at, end: box.at + 1, mark: isTicked(box) ? "x" : " " }));
    return mapSpans(text, marks, (_old, { mark }) => mark);
  }, [text]);
  useLayoutEffect(() => {
    const inputs = element.current ? renderedBoxes(element.current) : [];
    if (inputs.length === boxes.length) inputs.forEach((input, at) => (input.checked = isTicked(boxes[at]!)));
  });
  const onClick = (event: MouseEvent): void => {
    const { box } = clickedBox(host, event, text) ?? {};
    if (!box) return;
    const line = lineFor(box);
    const changed = typed.includes(line)
      ? typed.filter((each) => each !== line).join("\n")
      : lines(typed.join("\n").trimEnd(), `${line}\n`);
    answer.setText(changed);
  };
  return (
    <div ref={element} class="va-question" onClickCapture={onClick}>
      <Markdown host={host} path={item.path} text={initial} />
    </div>
  );
}

import type { VNode } from "preact";
import { withoutComments } from "../../notes/prose";
import { tickBox } from "../../operations/documents/tick-box";
import { tryOperation } from "../actions/run-operation";
import { clickedBox } from "../content/clicked-box";
import { Markdown } from "../content/markdown";
import type { ItemProps } from "../view";

/** A note's rendered text, with checkboxes that can be ticked. */
export function NoteText({ host, plan, item, text }: ItemProps & { text: string }): VNode {
  const onClick = (event: MouseEvent): void => {
    const clicked = clickedBox(host, event, text);
    if (!clicked) return;
    const { input, box, boxes } = clicked;
    const nth = boxes.filter((each) => each.text === box.text).indexOf(box) + 1;
    void tryOperation(host, plan, tickBox, { node: item.ref, text: box.text, nth, ticked: input.checked }).then(
      (saved) => {
        if (!saved) input.checked = box.ticked;
      },
    );
  };
  return (
    <div class="va-note-text" onClickCapture={onClick}>
      <Markdown host={host} path={item.path} text={withoutComments(text)} />
    </div>
  );
}

import type { VNode } from "preact";
import { boxesIn } from "../../notes/boxes";
import { withoutComments } from "../../notes/prose";
import { tickBox } from "../../operations/documents/tick-box";
import { tryOperation } from "../actions/run-operation";
import { Markdown } from "../content/markdown";
import type { ItemProps } from "../view";

const BOX = "input.task-list-item-checkbox";

/** A note's rendered text, whose boxes can be ticked. */
export function NoteText({ host, plan, item, text }: ItemProps & { text: string }): VNode {
  const onClick = (event: MouseEvent): void => {
    const drawn = [...(event.currentTarget as Element).querySelectorAll<HTMLInputElement>(BOX)].filter(
      (each) => !each.closest(".internal-embed"),
    );
    const input = drawn.find((each) => each === event.target);
    if (!input) return;
    event.stopPropagation();
    const boxes = boxesIn(text);
    const box = boxes[drawn.indexOf(input)];
    // The host may draw a box that we don't count, and then the tick could land on another.
    if (!box || boxes.length !== drawn.length) {
      event.preventDefault();
      return host.notify("The boxes of this text can't be told apart. Edit the text to tick one.");
    }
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

import type { VNode } from "preact";
import { boxesIn } from "../../notes/boxes";
import { withoutComments } from "../../notes/prose";
import { tickBox } from "../../operations/documents/tick-box";
import { tryOperation } from "../actions/run-operation";
import { Markdown } from "../content/markdown";
import type { ItemProps } from "../view";

const CHECKBOX_SELECTOR = "input.task-list-item-checkbox";

/** A note's rendered text, with checkboxes that can be ticked. */
export function NoteText({ host, plan, item, text }: ItemProps & { text: string }): VNode {
  const onClick = (event: MouseEvent): void => {
    const rendered = [...(event.currentTarget as Element).querySelectorAll<HTMLInputElement>(CHECKBOX_SELECTOR)].filter(
      (each) => !each.closest(".internal-embed"),
    );
    const input = rendered.find((each) => each === event.target);
    if (!input) return;
    event.stopPropagation();
    const checkboxes = boxesIn(text);
    const checkbox = checkboxes[rendered.indexOf(input)];
    // If the host rendered a checkbox that our parser doesn't see, the wrong line could be ticked.
    if (!checkbox || checkboxes.length !== rendered.length) {
      event.preventDefault();
      return host.notify("The boxes of this text can't be told apart. Edit the text to tick one.");
    }
    const nth = checkboxes.filter((each) => each.text === checkbox.text).indexOf(checkbox) + 1;
    void tryOperation(host, plan, tickBox, { node: item.ref, text: checkbox.text, nth, ticked: input.checked }).then(
      (saved) => {
        if (!saved) input.checked = checkbox.ticked;
      },
    );
  };
  return (
    <div class="va-note-text" onClickCapture={onClick}>
      <Markdown host={host} path={item.path} text={withoutComments(text)} />
    </div>
  );
}

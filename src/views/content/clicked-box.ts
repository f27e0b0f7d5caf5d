import { boxesIn, type Box } from "../../notes/boxes";
import type { Host } from "../host";

export function renderedBoxes(within: Element): HTMLInputElement[] {
  const inputs = within.querySelectorAll<HTMLInputElement>("input.task-list-item-checkbox");
  return [...inputs].filter((each) => !each.closest(".internal-embed"));
}

/** The box that a click hit, in the element that shows `text`. Call it in the capture phase, before the host does. */
export function clickedBox(
  host: Host,
  event: MouseEvent,
  text: string,
): { input: HTMLInputElement; box: Box; boxes: readonly Box[] } | undefined {
  const rendered = renderedBoxes(event.currentTarget as Element);
  const input = rendered.find((each) => each === event.target);
  if (!input) return undefined;
  event.stopPropagation();
  const boxes = boxesIn(text);
  const box = boxes[rendered.indexOf(input)];
  // If the host rendered a checkbox that our parser doesn't see, the wrong line could be ticked.
  if (box && boxes.length === rendered.length) return { input, box, boxes };
  event.preventDefault();
  host.notify("The boxes of this text can't be told apart. Edit the text to tick one.");
  return undefined;
}

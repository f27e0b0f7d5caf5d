import { bodyOf } from "../../domain/note";
import { ANY_NOTE } from "../../domain/plan/item";
import { Refusal } from "../../domain/refusal";
import { boxesIn } from "../../notes/boxes";
import { splice } from "../../notes/properties/patch";
import { field } from "../input";
import { find, named } from "../find-notes";
import { defineOperation } from "../operation";
import { changePlan } from "../plans";
import { clip, label } from "../text-format";

/** A box is named by its text, so that a tick lands on the right one however the note has changed meanwhile. */
export const tickBox = defineOperation({
  name: "tick_box",
  description: "Tick or clear one checkbox of a note.",
  input: () => ({
    node: field.line(),
    text: field.line(),
    nth: field.count("Of the boxes with this text"),
    ticked: field.flag(),
    pid: field.pid(),
  }),
  run: ({ text, nth = 1, ticked = true, ...input }, session) =>
    changePlan(session, input, (change) => {
      const item = find(change.plan, ANY_NOTE, input.node);
      const box = boxesIn(bodyOf(item.note)).filter((each) => each.text === text)[nth - 1];
      if (!box) throw new Refusal("not-found", `${item.title} has no box "${clip(text, 200)}" any more.`);
      if (box.ticked !== ticked)
        change.editBody(item, (body) => splice(body, { start: box.at, end: box.at + 1 }, ticked ? "x" : " "));
      change.summary = `${ticked ? "ticked" : "unticked"} "${clip(text, 100)}" in ${item.title}`;
      return named(item);
    }),
  reply: (item) => `Updated ${label(item)}.`,
});

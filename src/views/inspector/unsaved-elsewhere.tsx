import type { VNode } from "preact";
import { useReducer } from "preact/hooks";
import { NODE } from "../../domain/plan/item";
import { NoteLink } from "../content/note-link";
import { IconButton } from "../controls/buttons";
import { discard, unsavedIn } from "../controls/unsaved-text";
import type { ItemProps } from "../view";

/** Leads back to text that was left half typed. Where its field is gone, the text itself is shown, to be copied. */
export function UnsavedElsewhere({ host, plan, item }: ItemProps): VNode {
  const [, redraw] = useReducer((count: number) => count + 1, 0);
  const rows = unsavedIn(host, plan)
    .filter(({ text, base }) => text.trim() !== base)
    .map((typed) => {
      const owner = plan.byRef(typed.ref);
      const status = owner && NODE.has(owner) ? owner.status : undefined;
      const hasField = owner && (typed.field !== "answer" || status === "blocked" || status === "in-review");
      if (hasField && owner === item) return null;
      return (
        <div key={`${typed.ref} ${typed.field}`} class="va-unsaved">
          <div class="va-row">
            <small>Unsaved {typed.field.toLowerCase()} in</small>
            {owner ? <NoteLink host={host} plan={plan} item={owner} bare /> : <span>{typed.title}, now deleted</span>}
            <IconButton icon="x" label="Discard it" onClick={() => redraw(discard(host, plan, typed))} />
          </div>
          {!hasField && <pre>{typed.text}</pre>}
        </div>
      );
    });
  return <>{rows}</>;
}

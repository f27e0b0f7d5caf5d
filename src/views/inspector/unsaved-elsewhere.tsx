import type { VNode } from "preact";
import { NODE } from "../../domain/plan/item";
import { NoteLink } from "../content/note-link";
import { IconButton } from "../controls/buttons";
import { useDrafts } from "../controls/drafts";
import { discardUnsaved, unsavedIn } from "../controls/unsaved-text";
import type { ItemProps } from "../view";

/** Links to other notes with unsaved text. If the field no longer exists, shows the text so that it can be copied. */
export function UnsavedElsewhere({ host, plan, item }: ItemProps): VNode {
  const rows = useDrafts(() => unsavedIn(host, plan))
    .filter(({ text, base }) => text.trim() !== base)
    .map((unsaved) => {
      const owner = plan.byRef(unsaved.ref);
      const status = owner && NODE.has(owner) ? owner.status : undefined;
      const hasField = owner && (unsaved.field !== "answer" || status === "blocked" || status === "in-review");
      if (hasField && owner === item) return null;
      return (
        <div key={`${unsaved.ref} ${unsaved.field}`} class="va-unsaved">
          <div class="va-row">
            <small>Unsaved {unsaved.field.toLowerCase()} in</small>
            {owner ? (
              <NoteLink host={host} plan={plan} item={owner} noIcon />
            ) : (
              <span>{unsaved.title}, now deleted</span>
            )}
            <IconButton icon="x" label="Discard it" onClick={() => discardUnsaved(host, plan, unsaved)} />
          </div>
          {!hasField && <pre>{unsaved.text}</pre>}
        </div>
      );
    });
  return <>{rows}</>;
}

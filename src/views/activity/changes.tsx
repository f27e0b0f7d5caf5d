import type { VNode } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { groupBy } from "../../domain/multimap";
import { getChanges } from "../../operations/history/get-changes";
import type { Change } from "../../operations/history/recent-changes";
import { undoChange } from "../../operations/history/undo-change";
import { tryOperation } from "../actions/run-operation";
import { NoteLink } from "../content/note-link";
import { IconButton, ignoringDoubleClick } from "../controls/buttons";
import { Icon } from "../controls/icons";
import { Section } from "../controls/sections";
import type { PlanProps } from "../view";
import { ChangeDetails } from "./change-details";
import { useOperationResult } from "./use-operation-result";

const PAGE_SIZE = 30;
const DAY = new Intl.DateTimeFormat(undefined, { weekday: "long", day: "numeric", month: "long" });
const CLOCK = new Intl.DateTimeFormat(undefined, { timeStyle: "short" });

/** The journal, newest first. What others did since the person last looked is marked. */
export function Changes({ host, plan }: PlanProps): VNode {
  const element = useRef<HTMLDivElement>(null);
  const [limit, setLimit] = useState(PAGE_SIZE);
  const { result, error } = useOperationResult({ host, plan }, element, getChanges, { limit });
  const changes = result?.changes ?? [];
  const key = `seen:${plan.project.id}`;
  const [seen, setSeen] = useState(() => host.loadLocal(key) ?? new Date().toISOString());
  // A layout effect, because a plain effect never runs if the view is closed within the same frame.
  useLayoutEffect(() => {
    // A view in a background tab stays mounted, and nobody has seen what it drew.
    const isVisible = element.current?.offsetParent && element.current.ownerDocument.hasFocus();
    if (result && isVisible) host.saveLocal(key, new Date().toISOString());
  }, [result]);

  const isNew = ({ time, who, isCommand }: Change): boolean => time > seen && (isCommand || who !== result?.askedBy);
  const newCount = changes.filter(isNew).length;
  const mayBeMore = result?.hasOlder && changes.every(({ time }) => time > seen);
  const markSeen = newCount > 0 && (
    <button type="button" class="va-plain va-more" onClick={() => setSeen(changes[0]?.time ?? seen)}>
      {newCount}
      {mayBeMore && "+"} new · Mark as seen
    </button>
  );
  return (
    <div ref={element}>
      <Section title="Changes" actions={markSeen}>
        {error && <p class="va-error">{error}</p>}
        {result && changes.length === 0 && (
          <p class="va-empty-text">Changes made on this machine by an agent or in these views will show up here.</p>
        )}
        {[...groupBy(changes, ({ time }) => DAY.format(new Date(time)))].map(([day, ofDay]) => (
          <div key={day}>
            <h4>{day}</h4>
            {ofDay.map((change) => (
              <ChangeRow key={change.id} host={host} plan={plan} change={change} isNew={isNew(change)} />
            ))}
          </div>
        ))}
        {result?.hasOlder && (
          <button type="button" class="va-plain va-more" onClick={() => setLimit(limit + PAGE_SIZE)}>
            Show older
          </button>
        )}
      </Section>
    </div>
  );
}

function ChangeRow({ host, plan, change, isNew }: PlanProps & { change: Change; isNew: boolean }): VNode {
  const { id, time, who, isCommand, summary, note, undone, canUndo, skipped } = change;
  const [isOpen, setOpen] = useState(false);
  const item = note === undefined ? undefined : plan.byRef(note);
  const description = (
    <>
      <b>{who}</b> {isCommand && <small class="va-change-source">by command</small>} {summary}
    </>
  );
  return (
    <div class={`va-change${isNew ? " is-new" : ""}${undone ? " is-undone" : ""}`}>
      <time dateTime={time}>{CLOCK.format(new Date(time))}</time>
      <div>
        {item ? (
          <NoteLink host={host} plan={plan} item={item} noIcon>
            {description}
          </NoteLink>
        ) : (
          description
        )}
        {skipped && <p class="va-error">Interrupted, and not applied to {skipped.join(", ")}</p>}
      </div>
      {undone && <small>undone</small>}
      <button
        type="button"
        class="clickable-icon va-icon-button"
        aria-label={`Before and after: ${summary}`}
        aria-expanded={isOpen}
        onClick={() => setOpen(!isOpen)}
      >
        <Icon name={isOpen ? "chevron-up" : "chevron-down"} />
      </button>
      {canUndo && (
        <IconButton
          icon="undo-2"
          label={`Undo: ${summary}`}
          onClick={ignoringDoubleClick(() => tryOperation(host, plan, undoChange, { change: id }))}
        />
      )}
      {isOpen && <ChangeDetails host={host} plan={plan} id={id} />}
    </div>
  );
}

import type { VNode } from "preact";
import {
  COMMITS_HEADING,
  DIGEST_HEADINGS,
  DIGEST_LISTS,
  type Digest,
  type DigestEntry,
} from "../../operations/digest/digest";
import { commitsText, entryFacts } from "../../operations/digest/digest-text";
import { joinFacts, type Truncated } from "../../operations/text-format";
import { NoteLink } from "../content/note-link";
import { TruncatedList } from "../controls/sections";
import type { PlanProps } from "../view";

const MOMENT = new Intl.DateTimeFormat(undefined, {
  weekday: "short",
  day: "numeric",
  month: "short",
  hour: "numeric",
  minute: "numeric",
});

export const formatMoment = (time: number): string => MOMENT.format(time);

export function DigestLists({ host, plan, digest }: PlanProps & { digest: Digest }): VNode {
  const { unlogged } = digest;
  return (
    <>
      <div class="va-digest-lists">
        {DIGEST_LISTS.map((name) => (
          <List key={name} heading={DIGEST_HEADINGS[name]} list={digest[name]}>
            {(entry, at) => <Entry key={`${entry.id} ${at}`} host={host} plan={plan} entry={entry} />}
          </List>
        ))}
        {unlogged && (
          <List heading={COMMITS_HEADING} list={unlogged.commits}>
            {({ hash, subject, time }) => (
              <div key={hash} class="va-digest-entry">
                <span>{subject}</span>
                <small>{joinFacts(hash, formatMoment(time))}</small>
              </div>
            )}
          </List>
        )}
      </div>
      {unlogged?.unread && <small>{commitsText(unlogged)}</small>}
    </>
  );
}

interface ListProps<T> {
  readonly heading: string;
  readonly list: Truncated<T>;
  readonly children: (value: T, index: number) => VNode;
}

function List<T>({ heading, list: { total, first }, children }: ListProps<T>): VNode | null {
  return total === 0 ? null : (
    <div role="group" aria-label={heading}>
      <h4>
        {heading} <small>{total > first.length ? `the latest ${first.length} of ${total}` : total}</small>
      </h4>
      <TruncatedList items={first} initialCount={3}>
        {children}
      </TruncatedList>
    </div>
  );
}

function Entry({ host, plan, entry }: PlanProps & { entry: DigestEntry }): VNode {
  const { id, title, text } = entry;
  const item = plan.byRef(id);
  return (
    <div class="va-digest-entry">
      {item ? <NoteLink host={host} plan={plan} item={item} /> : <span>{title}</span>}
      <small>{entryFacts(entry, formatMoment)}</small>
      {text && <p>{text}</p>}
    </div>
  );
}

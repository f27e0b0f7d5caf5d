import type { VNode } from "preact";
import { useMemo } from "preact/hooks";
import type { PlanNode } from "../../domain/plan/node";
import { logProgress } from "../../operations/work/log-progress";
import { tryOperation } from "../actions/run-operation";
import { entryMarkdown } from "../content/log-markdown";
import { Markdown } from "../content/markdown";
import { ActionButton } from "../controls/buttons";
import { Section, TruncatedList } from "../controls/sections";
import { TextBox } from "../controls/text-box";
import { useUnsavedField } from "../controls/unsaved-text";
import type { ItemProps } from "../view";

/** A note's log, newest entry first. */
export function LogSection(props: ItemProps<PlanNode>): VNode {
  const { host, plan, item } = props;
  const entries = useMemo(() => [...item.note.content.log].reverse(), [item.note]);
  const field = useUnsavedField(props, "log entry");
  const hasText = Boolean(field.unsaved?.text.trim());
  const add = (): Promise<void> =>
    field.commit(({ text }) => tryOperation(host, plan, logProgress, { node: item.ref, text }));
  return (
    <Section title="Log" count={entries.length}>
      <TextBox field={field} label="A note for whoever works on it" onSubmit={() => hasText && void add()} />
      {hasText && (
        <footer>
          <ActionButton label="Add to the log" main run={add} />
        </footer>
      )}
      <TruncatedList items={entries}>
        {(entry, at) => (
          <div key={entries.length - at} class="va-log-entry">
            {entry.who && (
              <small>
                <b>{entry.who}</b> {entry.time}
              </small>
            )}
            <Markdown host={host} path={item.path} text={entryMarkdown(entry)} />
          </div>
        )}
      </TruncatedList>
    </Section>
  );
}

import type { VNode } from "preact";
import { useMemo } from "preact/hooks";
import type { PlanNode } from "../../domain/plan/node";
import { logProgress } from "../../operations/work/log-progress";
import { Action } from "../kit/controls";
import { edit } from "../kit/edit";
import { Markdown } from "../kit/markdown";
import { FirstFew, Section } from "../kit/sections";
import type { Shown } from "../kit/shown";
import { TextBox } from "../kit/text-box";
import { useTyping } from "../kit/unsaved";

/** Newest first. */
export function LogSection(shown: Shown<PlanNode>): VNode {
  const { host, plan, item } = shown;
  const entries = useMemo(() => [...item.note.content.log].reverse(), [item.note]);
  const typing = useTyping(shown, "log entry");
  const hasText = Boolean(typing.typed?.text.trim());
  const add = (): Promise<void> => typing.commit(({ text }) => edit(host, plan, logProgress, { node: item.ref, text }));
  return (
    <Section title="Log" count={entries.length}>
      <TextBox typing={typing} label="A note for whoever works on it" onSubmit={() => hasText && void add()} />
      {hasText && (
        <footer>
          <Action label="Add to the log" main run={add} />
        </footer>
      )}
      <FirstFew items={entries}>
        {({ time, who, text }, at) => (
          <div key={entries.length - at} class="va-log-entry">
            {who && (
              <small>
                <b>{who}</b> {time}
              </small>
            )}
            <Markdown host={host} path={item.path} text={text} />
          </div>
        )}
      </FirstFew>
    </Section>
  );
}

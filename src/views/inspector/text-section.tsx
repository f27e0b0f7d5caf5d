import type { VNode } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { revisionOf } from "../../operations/revision";
import { ActionButton, IconButton } from "../controls/buttons";
import { Clash } from "../controls/clash";
import { mergeText, type MergedText } from "../controls/merge-text";
import { Section } from "../controls/sections";
import { TextBox } from "../controls/text-box";
import { useUnsavedField } from "../controls/unsaved-text";
import type { ItemProps } from "../view";
import { NoteText } from "./note-text";

interface TextSectionProps extends ItemProps {
  readonly title: string;
  readonly text: string;
  /** Resolves with undefined if refused. */
  readonly save: (edit: { text: string; revision: string }) => Promise<unknown>;
}

/** A note's text, rendered, or as source while it is edited. */
export function TextSection({ title, text: stored, save, ...props }: TextSectionProps): VNode {
  const text = stored.replaceAll("\r\n", "\n").replace(/^\n+/, "").trimEnd();
  const field = useUnsavedField(props, title, text);
  const { unsaved } = field;
  const box = useRef<HTMLTextAreaElement>(null);
  const wantsFocus = useRef(false);
  useLayoutEffect(() => {
    if (wantsFocus.current) box.current?.focus();
    wantsFocus.current = false;
  });
  const start = (): void => {
    wantsFocus.current = true;
    field.setText(text);
  };
  const merged = unsaved && !field.isSaving ? mergeText(unsaved.base, unsaved.text, text) : undefined;
  const clash = merged?.mine === merged?.theirs ? undefined : merged;
  const finish = (side: keyof MergedText = "mine"): Promise<void> =>
    field.commit((latest) => {
      const wanted = mergeText(latest.base, latest.text, text)[side];
      return wanted === text ? Promise.resolve(true) : save({ text: wanted, revision: revisionOf(text) });
    });

  if (!unsaved) {
    return (
      <Section
        title={title}
        actions={<IconButton icon="pencil" label={`Edit ${title.toLowerCase()}`} onClick={start} />}
      >
        {text ? (
          <NoteText {...props} text={text} />
        ) : (
          <button type="button" class="va-plain va-more" onClick={start}>
            Write one…
          </button>
        )}
      </Section>
    );
  }
  return (
    <Section title={title}>
      <TextBox field={field} label={title} inputRef={box} onSubmit={() => clash ?? void finish()} />
      {clash && <Clash {...clash} keep={finish} />}
      <footer>
        {!clash && <ActionButton label="Save" main run={finish} />}
        <ActionButton label="Discard" run={field.cancel} />
      </footer>
    </Section>
  );
}

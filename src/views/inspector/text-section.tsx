import { merge } from "node-diff3";
import type { VNode } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { revisionOf } from "../../operations/revision";
import { ActionButton, IconButton } from "../controls/buttons";
import { Section } from "../controls/sections";
import { TextBox } from "../controls/text-box";
import { useUnsavedField, type UnsavedText } from "../controls/unsaved-text";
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
  const merged = unsaved && mergeEdit(unsaved, text);
  const hasConflict = unsaved !== undefined && merged === undefined;
  const finish = (): Promise<void> =>
    field.commit((latest) => {
      const wanted = mergeEdit(latest, text) ?? latest.text;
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
      <TextBox field={field} label={title} inputRef={box} onSubmit={() => hasConflict || void finish()} />
      {hasConflict && (
        <div class="va-conflict" role="alert">
          <p class="va-error">Someone has changed the same lines since you began. It now reads:</p>
          <pre>{text}</pre>
        </div>
      )}
      <footer>
        <ActionButton label={hasConflict ? "Replace it with mine" : "Save"} main={!hasConflict} run={finish} />
        <ActionButton label="Discard" run={field.cancel} />
      </footer>
    </Section>
  );
}

/** A three-way merge of the person's edit with the note's current text. Undefined if they conflict. */
function mergeEdit({ text, base }: UnsavedText, current: string): string | undefined {
  if (base === current) return text;
  const [mine, before, theirs] = [text.trimEnd(), base, current].map((each) => each.split("\n"));
  const { conflict, result } = merge(mine ?? [], before ?? [], theirs ?? []);
  return conflict ? undefined : result.join("\n");
}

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
  /** Answers with nothing if it is refused. */
  readonly save: (edit: { text: string; revision: string }) => Promise<unknown>;
}

/** A note's text, rendered, or as source while it is edited. */
export function TextSection({ title, text: stored, save, ...shown }: TextSectionProps): VNode {
  const text = stored.replaceAll("\r\n", "\n").replace(/^\n+/, "").trimEnd();
  const typing = useUnsavedField(shown, title, text);
  const { unsaved: typed } = typing;
  const box = useRef<HTMLTextAreaElement>(null);
  const wantsFocus = useRef(false);
  useLayoutEffect(() => {
    if (wantsFocus.current) box.current?.focus();
    wantsFocus.current = false;
  });
  const start = (): void => {
    wantsFocus.current = true;
    typing.type(text);
  };
  const merged = typed && mergedWith(typed, text);
  const isClash = typed !== undefined && merged === undefined;
  const finish = (): Promise<void> =>
    typing.commit((latest) => {
      const wanted = mergedWith(latest, text) ?? latest.text;
      return wanted === text ? Promise.resolve(true) : save({ text: wanted, revision: revisionOf(text) });
    });

  if (!typed) {
    return (
      <Section
        title={title}
        actions={<IconButton icon="pencil" label={`Edit ${title.toLowerCase()}`} onClick={start} />}
      >
        {text ? (
          <NoteText {...shown} text={text} />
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
      <TextBox field={typing} label={title} inputRef={box} onSubmit={() => isClash || void finish()} />
      {isClash && (
        <div class="va-clash" role="alert">
          <p class="va-error">Someone has changed the same lines since you began. It now reads:</p>
          <pre>{text}</pre>
        </div>
      )}
      <footer>
        <ActionButton label={isClash ? "Replace it with mine" : "Save"} main={!isClash} run={finish} />
        <ActionButton label="Discard" run={typing.cancel} />
      </footer>
    </Section>
  );
}

/** The person's edit laid over what the note holds now. Undefined if both changed the same lines. */
function mergedWith({ text, base }: UnsavedText, current: string): string | undefined {
  if (base === current) return text;
  const [mine, before, theirs] = [text.trimEnd(), base, current].map((each) => each.split("\n"));
  const { conflict, result } = merge(mine ?? [], before ?? [], theirs ?? []);
  return conflict ? undefined : result.join("\n");
}

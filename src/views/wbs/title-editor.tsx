import type { VNode } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { messageForPerson } from "../../domain/refusal";
import { placed } from "../canvas/card";
import type { Box } from "../canvas/scene";

/** What follows the typing: back to the tree, a new node, or nothing because the person has gone elsewhere. */
export interface Ending {
  next: "tree" | "child" | "sibling" | "elsewhere";
  /** The start of the new node's title, typed while this one was being saved. */
  ahead: string;
}

interface TitleEditorProps {
  readonly box: Box;
  readonly level: string;
  readonly begun: string | undefined;
  /** Answers with the node's `Item.ref`. If it rejects, the field shows why and keeps what was typed. */
  readonly save: (title: string) => Promise<string>;
  readonly onEnd: (saved: string | undefined, ending: Ending) => void;
}

/** A field in the place of a card. */
export function TitleEditor({ box, level, begun, save, onEnd }: TitleEditorProps): VNode {
  const field = useRef<HTMLInputElement>(null);
  const ending = useRef<Ending | undefined>(undefined);
  const [original] = useState(box.item?.title ?? "");
  const [error, setError] = useState("");
  useLayoutEffect(() => {
    field.current?.focus({ preventScroll: true });
    field.current?.setSelectionRange(begun?.length ?? 0, field.current.value.length);
    return () => void (ending.current ??= { next: "elsewhere", ahead: "" });
  }, []);

  const end = (title: string, next: Ending["next"]): void => {
    const ended = (ending.current = { next, ahead: "" });
    if (!title.trim() || title === original) return onEnd(box.node?.ref, ended);
    save(title.trim()).then(
      (saved) => onEnd(saved, ended),
      (refusal: unknown) => {
        ending.current = undefined;
        setError(messageForPerson(refusal));
      },
    );
  };
  const onKeyDown = (event: KeyboardEvent): void => {
    const { key, shiftKey, isComposing } = event;
    if (isComposing || (!ending.current && !["Enter", "Tab", "Escape"].includes(key))) return;
    event.preventDefault();
    event.stopPropagation();
    if (ending.current) return typeAhead(ending.current, key);
    end(key === "Escape" ? "" : (field.current?.value ?? ""), key === "Tab" && !shiftKey ? "child" : "tree");
  };
  const onBlur = (): void => {
    // Switching to another window is not the end of typing.
    if (!ending.current && field.current?.ownerDocument.hasFocus()) end(field.current.value, "elsewhere");
  };
  return (
    <div class="va-box va-title-editor" style={placed(box)}>
      <input
        ref={field}
        type="text"
        aria-label="Title"
        autocomplete="off"
        placeholder={`New ${level}`}
        defaultValue={begun ?? original}
        onKeyDown={onKeyDown}
        onBlur={onBlur}
      />
      {error && (
        <p class="va-error" role="alert">
          {error}
        </p>
      )}
    </div>
  );
}

/** A quick typist is at the next node before the last one is on the disk. */
function typeAhead(ending: Ending, key: string): void {
  if (ending.next === "tree" && key === "Enter") ending.next = "sibling";
  else if (ending.next === "tree" && key === "Tab") ending.next = "child";
  else if (key.length === 1) ending.ahead += key;
}

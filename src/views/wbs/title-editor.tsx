import type { VNode } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { messageForPerson } from "../../domain/refusal";
import { positionStyle } from "../canvas/card";
import type { Box } from "../canvas/scene";

/** What to do when an edit ends: focus the tree, add another node, or nothing if the focus has moved elsewhere. */
export interface EditEnd {
  next: "tree" | "child" | "sibling" | "elsewhere";
  /** The start of the new node's title, typed while this one was being saved. */
  typedAhead: string;
}

interface TitleEditorProps {
  readonly box: Box;
  readonly level: string;
  readonly initialText: string | undefined;
  /** Resolves with the node's `Item.ref`. If it rejects, the field shows why and keeps what was typed. */
  readonly save: (title: string) => Promise<string>;
  readonly onEnd: (saved: string | undefined, editEnd: EditEnd) => void;
}

/** A text field drawn over a card. */
export function TitleEditor({ box, level, initialText, save, onEnd }: TitleEditorProps): VNode {
  const field = useRef<HTMLInputElement>(null);
  const editEnd = useRef<EditEnd | undefined>(undefined);
  const [original] = useState(box.item?.title ?? "");
  const [error, setError] = useState("");
  useLayoutEffect(() => {
    field.current?.focus({ preventScroll: true });
    field.current?.setSelectionRange(initialText?.length ?? 0, field.current.value.length);
    return () => void (editEnd.current ??= { next: "elsewhere", typedAhead: "" });
  }, []);

  const end = (title: string, next: EditEnd["next"]): void => {
    const ended = (editEnd.current = { next, typedAhead: "" });
    if (!title.trim() || title === original) return onEnd(box.node?.ref, ended);
    save(title.trim()).then(
      (saved) => onEnd(saved, ended),
      (refusal: unknown) => {
        editEnd.current = undefined;
        setError(messageForPerson(refusal));
      },
    );
  };
  const onKeyDown = (event: KeyboardEvent): void => {
    const { key, shiftKey, isComposing } = event;
    if (isComposing || (!editEnd.current && !["Enter", "Tab", "Escape"].includes(key))) return;
    event.preventDefault();
    event.stopPropagation();
    if (editEnd.current) return bufferKey(editEnd.current, key);
    end(key === "Escape" ? "" : (field.current?.value ?? ""), key === "Tab" && !shiftKey ? "child" : "tree");
  };
  const onBlur = (): void => {
    // Switching to another window is not the end of typing.
    if (!editEnd.current && field.current?.ownerDocument.hasFocus()) end(field.current.value, "elsewhere");
  };
  return (
    <div class="va-box va-title-editor" style={positionStyle(box)}>
      <input
        ref={field}
        type="text"
        aria-label="Title"
        autocomplete="off"
        placeholder={`New ${level}`}
        defaultValue={initialText ?? original}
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

/** Buffers keys that are pressed while the title is being saved, so that fast typing loses nothing. */
function bufferKey(editEnd: EditEnd, key: string): void {
  if (editEnd.next === "tree" && key === "Enter") editEnd.next = "sibling";
  else if (editEnd.next === "tree" && key === "Tab") editEnd.next = "child";
  else if (key.length === 1) editEnd.typedAhead += key;
}

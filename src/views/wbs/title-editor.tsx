import type { VNode } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { placed } from "../canvas/card";
import type { Box } from "../canvas/scene";
import { forPerson } from "../kit/edit";

/** How the typing ended: with Enter or Escape, with Tab, or by leaving the field. */
export type Ending = "stay" | "child" | "leave";

interface TitleEditorProps {
  readonly box: Box;
  readonly level: string;
  /** With no title, nothing is to be saved. If it rejects, the field shows why and keeps what was typed. */
  readonly onEnd: (title: string | undefined, ending: Ending) => Promise<void>;
}

/** A field in the place of a card. */
export function TitleEditor({ box, level, onEnd }: TitleEditorProps): VNode {
  const field = useRef<HTMLInputElement>(null);
  const hasEnded = useRef(false);
  const [original] = useState(box.item?.title ?? "");
  const [error, setError] = useState("");
  useLayoutEffect(() => {
    field.current?.focus({ preventScroll: true });
    field.current?.select();
    return () => void (hasEnded.current = true);
  }, []);

  const end = (typed: string, ending: Ending): void => {
    if (hasEnded.current) return;
    hasEnded.current = true;
    onEnd(typed.trim() && typed !== original ? typed.trim() : undefined, ending).catch((refusal: unknown) => {
      hasEnded.current = false;
      setError(forPerson(refusal));
    });
  };
  return (
    <div class="va-box va-title-editor" style={placed(box)}>
      <input
        ref={field}
        type="text"
        aria-label="Title"
        autocomplete="off"
        placeholder={`New ${level}`}
        defaultValue={original}
        onKeyDown={(event) => {
          const { key, shiftKey, isComposing, currentTarget } = event;
          if (isComposing || !["Enter", "Tab", "Escape"].includes(key)) return;
          event.preventDefault();
          event.stopPropagation();
          end(key === "Escape" ? "" : currentTarget.value, key === "Tab" && !shiftKey ? "child" : "stay");
        }}
        // Switching to another window is not the end of typing.
        onBlur={({ currentTarget }) => currentTarget.ownerDocument.hasFocus() && end(currentTarget.value, "leave")}
      />
      {error && (
        <p class="va-error" role="alert">
          {error}
        </p>
      )}
    </div>
  );
}

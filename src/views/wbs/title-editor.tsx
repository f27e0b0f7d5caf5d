import type { VNode } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { messageForPerson } from "../../domain/refusal";
import { positionStyle } from "../canvas/card";
import type { Box } from "../canvas/scene";
import { overwriteGuard } from "../controls/clash";
import { useLatest } from "../input/use-latest";

/** What to do when an edit ends: focus the tree, add another node, or nothing if the focus has moved elsewhere. */
export interface EditEnd {
  next: "tree" | "child" | "sibling" | "elsewhere";
  /** The keys that were pressed while the title was being saved. They may hold several more titles. */
  typedAhead: string[];
}

interface TitleEditorProps {
  readonly box: Box;
  readonly level: string;
  /** Keys that were pressed before the field appeared. */
  readonly typedAhead?: readonly string[];
  /** Resolves with the node's `Item.ref`. If it rejects, the field shows why and keeps what was typed. */
  readonly save: (title: string) => Promise<string>;
  readonly onEnd: (saved: string | undefined, editEnd: EditEnd) => void;
}

const ENDING_KEYS = ["Enter", "Tab", "Escape"];

/** A text field drawn over a card. */
export function TitleEditor({ box, level, typedAhead = [], save, onEnd }: TitleEditorProps): VNode {
  const field = useRef<HTMLInputElement>(null);
  const editEnd = useRef<EditEnd | undefined>(undefined);
  const [original] = useState(box.item?.title ?? "");
  const [error, setError] = useState("");
  const latestTitle = useLatest(box.item?.title);
  const [guard] = useState(() => overwriteGuard("title", latestTitle));
  useLayoutEffect(() => {
    field.current?.focus({ preventScroll: true });
    field.current?.select();
    for (const key of typedAhead) replay(key);
    return () => void (editEnd.current ??= { next: "elsewhere", typedAhead: [] });
  }, []);

  const end = async (title: string, next: EditEnd["next"]): Promise<void> => {
    const ended: EditEnd = (editEnd.current = { next, typedAhead: [] });
    if (!title.trim() || title === original) return onEnd(box.node?.ref, ended);
    try {
      guard(title.trim());
      onEnd(await save(title.trim()), ended);
    } catch (refusal) {
      editEnd.current = undefined;
      const lost = ended.typedAhead
        .map((key) => (key.length === 1 ? key : " "))
        .join("")
        .trim();
      setError(`${messageForPerson(refusal)}${lost && `\nTyped meanwhile, and not added: ${lost}`}`);
    }
  };
  const endWith = (key: string): void =>
    void end(key === "Escape" ? "" : (field.current?.value ?? ""), key === "Tab" ? "child" : "tree");
  const replay = (key: string): void => {
    if (editEnd.current) bufferKey(editEnd.current, key);
    else if (ENDING_KEYS.includes(key)) endWith(key);
    else if (field.current)
      field.current.value = key === "Backspace" ? field.current.value.slice(0, -1) : field.current.value + key;
  };
  const onKeyDown = (event: KeyboardEvent): void => {
    if (event.isComposing || (!editEnd.current && !ENDING_KEYS.includes(event.key))) return;
    event.preventDefault();
    event.stopPropagation();
    const isShortcut = event.key.length === 1 && (event.metaKey || (event.ctrlKey && !event.altKey));
    if (!isShortcut) replay(event.key === "Tab" && event.shiftKey ? "Enter" : event.key);
  };
  const onBlur = (): void => {
    // Switching to another window is not the end of typing, and clicking elsewhere is no answer to an error.
    if (!editEnd.current && !error && field.current?.ownerDocument.hasFocus())
      void end(field.current.value, "elsewhere");
  };
  return (
    <div class="va-box va-title-editor" style={positionStyle(box)}>
      <input
        ref={field}
        type="text"
        aria-label="Title"
        autocomplete="off"
        placeholder={`New ${level}`}
        defaultValue={original}
        onInput={() => setError("")}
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
  if (key.length > 1 && key !== "Backspace" && !ENDING_KEYS.includes(key)) return;
  if (editEnd.next !== "tree") return void editEnd.typedAhead.push(key);
  if (key === "Tab") editEnd.next = "child";
  else if (key === "Enter") editEnd.next = "sibling";
  else if (/^\S$/.test(key)) Object.assign(editEnd, { next: "sibling", typedAhead: [key] });
}

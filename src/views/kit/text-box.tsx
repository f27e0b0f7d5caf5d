import type { Ref, VNode } from "preact";
import type { Typing } from "./unsaved";

interface TextBoxProps {
  readonly typing: Typing;
  readonly label: string;
  readonly inputRef?: Ref<HTMLTextAreaElement>;
  /** For Ctrl+Enter. */
  readonly onSubmit: () => void;
}

/** A box for several lines, which grows with them. */
export function TextBox({ typing, label, inputRef, onSubmit }: TextBoxProps): VNode {
  const text = typing.typed?.text ?? "";
  return (
    <textarea
      ref={inputRef}
      class="va-text-box"
      rows={Math.min(24, text.split("\n").length + 1)}
      aria-label={label}
      placeholder={`${label}…`}
      value={text}
      onInput={({ currentTarget }) => typing.type(currentTarget.value)}
      onKeyDown={(event) => {
        if (event.key !== "Enter" || !(event.ctrlKey || event.metaKey)) return;
        event.preventDefault();
        event.stopPropagation();
        onSubmit();
      }}
    />
  );
}

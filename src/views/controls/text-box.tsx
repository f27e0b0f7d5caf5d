import type { Ref, VNode } from "preact";
import type { UnsavedField } from "./unsaved-text";

interface TextBoxProps {
  readonly field: UnsavedField;
  readonly label: string;
  readonly inputRef?: Ref<HTMLTextAreaElement>;
  /** Called on Ctrl+Enter. */
  readonly onSubmit: () => void;
}

/** A textarea that grows with its text. */
export function TextBox({ field, label, inputRef, onSubmit }: TextBoxProps): VNode {
  const text = field.unsaved?.text ?? "";
  return (
    <textarea
      ref={inputRef}
      class="va-text-box"
      rows={Math.min(24, text.split("\n").length + 1)}
      aria-label={label}
      placeholder={`${label}…`}
      value={text}
      onInput={({ currentTarget }) => field.setText(currentTarget.value)}
      onKeyDown={(event) => {
        if (event.key !== "Enter" || !(event.ctrlKey || event.metaKey)) return;
        event.preventDefault();
        event.stopPropagation();
        onSubmit();
      }}
    />
  );
}

import type { VNode } from "preact";
import { useUnsavedField } from "../controls/unsaved-text";
import type { ItemProps } from "../view";

interface LineFieldProps extends ItemProps {
  readonly label: string;
  readonly value: string;
  readonly placeholder?: string;
  /** Resolves with undefined if refused. `base` is the value from before the edit. */
  readonly save: (text: string, base: string) => Promise<unknown>;
}

/** A one-line field. Enter or blur saves, and Escape discards the edit. It is a textarea so that long values wrap. */
export function LineField({ label, value, placeholder = "Empty", save, ...props }: LineFieldProps): VNode {
  const { unsaved, setText, cancel, commit } = useUnsavedField(props, label, value);
  const finish = (): void =>
    void commit(({ text, base }) => (text.trim() === base ? Promise.resolve(true) : save(text.trim(), base)));
  return (
    <textarea
      class={`va-line-field${unsaved ? " is-unsaved" : ""}`}
      rows={1}
      spellcheck={false}
      aria-label={label}
      placeholder={placeholder}
      value={unsaved?.text ?? value}
      onInput={({ currentTarget }) => setText(currentTarget.value.replace(/\s*\n\s*/g, " "))}
      // Switching to another window also fires blur, and must not save.
      onBlur={({ currentTarget }) => currentTarget.ownerDocument.hasFocus() && finish()}
      onKeyDown={(event) => {
        if (event.isComposing || (event.key !== "Enter" && event.key !== "Escape")) return;
        event.preventDefault();
        if (event.key === "Enter") finish();
        else cancel();
      }}
    />
  );
}

interface ListFieldProps extends Omit<LineFieldProps, "value" | "save"> {
  readonly values: readonly string[];
  readonly separator: string;
  readonly save: (values: string[]) => Promise<unknown>;
}

/** Saves only the items that were added or removed, so that one which an agent added meanwhile stays. */
export function ListField({ values, separator, save, ...field }: ListFieldProps): VNode {
  const split = (text: string): string[] => text.split(separator).flatMap((part) => part.trim() || []);
  const saveChanges = (text: string, base: string): Promise<unknown> => {
    const [entered, before, now] = [split(text), split(base), split(values.join(separator))];
    const kept = entered.filter((each) => now.includes(each) || !before.includes(each));
    return save([...kept, ...now.filter((each) => !before.includes(each) && !kept.includes(each))]);
  };
  return <LineField {...field} value={values.join(`${separator} `)} save={saveChanges} />;
}

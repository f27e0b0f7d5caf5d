import type { VNode } from "preact";
import { useUnsavedField } from "../controls/unsaved-text";
import type { ItemProps } from "../view";

interface LineFieldProps extends ItemProps {
  readonly label: string;
  readonly value: string;
  readonly placeholder?: string;
  /** Answers with nothing if it is refused. `base` is the value from before the typing. */
  readonly save: (text: string, base: string) => Promise<unknown>;
}

/** A one-line value. Enter or leaving it saves, and Escape takes the typing back. It is a textarea so that it wraps. */
export function LineField({ label, value, placeholder = "Empty", save, ...shown }: LineFieldProps): VNode {
  const { unsaved: typed, type, cancel, commit } = useUnsavedField(shown, label, value);
  const finish = (): void =>
    void commit(({ text, base }) => (text.trim() === base ? Promise.resolve(true) : save(text.trim(), base)));
  return (
    <textarea
      class={`va-line-field${typed ? " is-unsaved" : ""}`}
      rows={1}
      spellcheck={false}
      aria-label={label}
      placeholder={placeholder}
      value={typed?.text ?? value}
      onInput={({ currentTarget }) => type(currentTarget.value.replace(/\s*\n\s*/g, " "))}
      // Going to another window, to look something up, is not leaving the field.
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
    const [typed, before, now] = [split(text), split(base), split(values.join(separator))];
    const kept = typed.filter((each) => now.includes(each) || !before.includes(each));
    return save([...kept, ...now.filter((each) => !before.includes(each) && !kept.includes(each))]);
  };
  return <LineField {...field} value={values.join(`${separator} `)} save={saveChanges} />;
}

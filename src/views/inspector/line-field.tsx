import type { VNode } from "preact";
import { Clash } from "../controls/clash";
import { useUnsavedField } from "../controls/unsaved-text";
import type { ItemProps } from "../view";

interface LineFieldProps extends ItemProps {
  readonly label: string;
  readonly value: string;
  readonly placeholder?: string;
  /** `save` merges the edit with changes made meanwhile, so the person needn't be asked. */
  readonly merges?: boolean;
  /** Resolves with undefined if refused. `base` is the value from before the edit. */
  readonly save: (text: string, base: string) => Promise<unknown>;
}

/** A one-line field. Enter or blur saves, and Escape discards the edit. It is a textarea so that long values wrap. */
export function LineField({ label, value, placeholder = "Empty", merges, save, ...props }: LineFieldProps): VNode {
  const { unsaved, isSaving, setText, cancel, commit } = useUnsavedField(props, label, value);
  const saveMine = (): Promise<void> =>
    commit(({ text, base }) => (text.trim() === base ? Promise.resolve(true) : save(text.trim(), base)));
  // Only three different values clash: otherwise one side changed nothing, or both agree.
  const hasClash =
    unsaved && !merges && !isSaving && new Set([unsaved.base.trim(), unsaved.text.trim(), value.trim()]).size === 3;
  const finish = (): unknown => hasClash || saveMine();
  return (
    <>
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
      {hasClash && (
        <Clash mine={unsaved.text} theirs={value} keep={(side) => (side === "mine" ? saveMine() : cancel())} />
      )}
    </>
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
  return <LineField {...field} value={values.join(`${separator} `)} merges save={saveChanges} />;
}

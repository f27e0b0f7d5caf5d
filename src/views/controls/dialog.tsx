import { render, type ComponentChildren, type VNode } from "preact";
import { useState } from "preact/hooks";
import { messageForPerson } from "../../domain/refusal";
import { rememberFocus } from "../input/focus";

/** Shows a modal dialog in the window of `within`, and resolves with what it is closed with. */
export function showDialog<T>(
  within: Element,
  label: string,
  content: (close: (value?: T) => void) => VNode,
): Promise<T | undefined> {
  const dialog = within.ownerDocument.createElement("dialog");
  dialog.className = "va-dialog";
  dialog.ariaLabel = label;
  within.ownerDocument.body.append(dialog);
  const restoreFocus = rememberFocus(within.ownerDocument.activeElement);
  return new Promise((resolve) => {
    const close = (value?: T): void => {
      resolve(value);
      dialog.close();
    };
    dialog.addEventListener("close", () => {
      resolve(undefined);
      render(null, dialog);
      dialog.remove();
      restoreFocus();
    });
    // The host's own hotkeys would otherwise take Escape and the arrows.
    dialog.addEventListener("keydown", (event) => event.stopPropagation());
    render(content(close), dialog);
    dialog.showModal();
  });
}

export interface Field {
  readonly label: string;
  readonly value?: string;
  readonly placeholder?: string;
  readonly optional?: boolean;
  readonly multiline?: boolean;
  readonly options?: readonly { readonly value: string; readonly label: string }[];
}

export interface FormSpec<Name extends string> {
  readonly title: string;
  readonly text?: ComponentChildren;
  readonly fields?: Record<Name, Field>;
  readonly action: string;
  readonly destructive?: boolean;
  /** If it rejects, the dialog shows why and keeps what was typed. */
  submit(values: Record<Name, string>, showProgress: (done: number, total: number, message: string) => void): unknown;
}

/** What was typed into forms that were closed with Escape, which is easily pressed by mistake. */
const drafts = new Map<string, Record<string, string>>();

/** Only a form for a longer text keeps a draft. It is shown again in the form that would open with the same content. */
function draftKeyOf({ title, text, fields = {} }: FormSpec<string>): string | undefined {
  if (!Object.values(fields).some(({ multiline }) => multiline)) return undefined;
  return JSON.stringify([title, typeof text === "string" && text, fields]);
}

const valuesIn = (form: HTMLFormElement): Record<string, string> =>
  Object.fromEntries(new FormData(form)) as Record<string, string>;

/** A form, or with no fields a confirmation. Resolves with whether it was submitted. */
export async function showForm<Name extends string>(within: Element, form: FormSpec<Name>): Promise<boolean> {
  return (await showDialog<boolean>(within, form.title, (close) => <Form form={form} close={close} />)) ?? false;
}

function Form<Name extends string>({ form, close }: { form: FormSpec<Name>; close: (done?: boolean) => void }): VNode {
  const [error, setError] = useState("");
  const [busy, setBusy] = useState(false);
  const draftKey = draftKeyOf(form);
  const [draft] = useState(draftKey ? drafts.get(draftKey) : undefined);
  const finish = (isSubmitted: boolean): void => {
    if (draftKey) drafts.delete(draftKey);
    close(isSubmitted);
  };
  const [progress, setProgress] = useState<{ done: number; total: number; message: string }>();
  const submit = async (formElement: HTMLFormElement): Promise<void> => {
    setBusy(true);
    try {
      await form.submit(valuesIn(formElement), (done, total, message) => setProgress({ done, total, message }));
      finish(true);
    } catch (refusal) {
      setError(messageForPerson(refusal));
      setBusy(false);
    }
  };
  return (
    <form
      onSubmit={(event) => {
        event.preventDefault();
        if (!busy) void submit(event.currentTarget);
      }}
      onInput={({ currentTarget }) => draftKey && drafts.set(draftKey, valuesIn(currentTarget))}
      onKeyDown={(event) =>
        event.key === "Enter" && (event.ctrlKey || event.metaKey) && event.currentTarget.requestSubmit()
      }
    >
      <h2>{form.title}</h2>
      {form.text && <div class="va-dialog-text">{form.text}</div>}
      {Object.entries<Field>(form.fields ?? {}).map(([name, field]) => (
        <label key={name}>
          <span>{field.label}</span>
          <Input name={name} field={{ ...field, value: draft?.[name] ?? field.value }} />
        </label>
      ))}
      {busy && progress && (
        <label>
          <span>{`${progress.message}: ${progress.done} of ${progress.total}`}</span>
          <progress value={progress.done} max={progress.total} />
        </label>
      )}
      {error && (
        <p class="va-error" role="alert">
          {error}
        </p>
      )}
      <div class="va-dialog-buttons">
        <button type="submit" aria-busy={busy} class={form.destructive ? "mod-warning" : "mod-cta"}>
          {form.action}
        </button>
        <button type="button" onClick={() => finish(false)}>
          Cancel
        </button>
      </div>
    </form>
  );
}

function Input({
  name,
  field: { value, placeholder, optional, multiline, options },
}: {
  name: string;
  field: Field;
}): VNode {
  const common = { name, defaultValue: value, placeholder, required: !optional };
  if (multiline) return <textarea {...common} rows={6} />;
  if (!options)
    return <input {...common} type="text" autocomplete="off" onFocus={({ currentTarget }) => currentTarget.select()} />;
  return (
    <select class="dropdown" name={name}>
      {options.map((option) => (
        <option key={option.value} value={option.value} selected={option.value === value}>
          {option.label}
        </option>
      ))}
    </select>
  );
}

import { render, type ComponentChildren, type VNode } from "preact";
import { useState } from "preact/hooks";
import { messageForPerson } from "../../domain/refusal";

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
  return new Promise((resolve) => {
    const close = (value?: T): void => {
      resolve(value);
      dialog.close();
    };
    dialog.addEventListener("close", () => {
      resolve(undefined);
      render(null, dialog);
      dialog.remove();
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
  submit(values: Record<Name, string>): unknown;
}

/** A form, or with no fields a confirmation. Resolves with whether it was submitted. */
export async function showForm<Name extends string>(within: Element, form: FormSpec<Name>): Promise<boolean> {
  return (await showDialog<boolean>(within, form.title, (close) => <Form form={form} close={close} />)) ?? false;
}

function Form<Name extends string>({ form, close }: { form: FormSpec<Name>; close: (done?: boolean) => void }): VNode {
  const [error, setError] = useState("");
  const [busy, setBusy] = useState(false);
  const submit = async (formElement: HTMLFormElement): Promise<void> => {
    setBusy(true);
    try {
      await form.submit(Object.fromEntries(new FormData(formElement)) as Record<Name, string>);
      close(true);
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
      onKeyDown={(event) =>
        event.key === "Enter" && (event.ctrlKey || event.metaKey) && event.currentTarget.requestSubmit()
      }
    >
      <h2>{form.title}</h2>
      {form.text && <div class="va-dialog-text">{form.text}</div>}
      {Object.entries<Field>(form.fields ?? {}).map(([name, field]) => (
        <label key={name}>
          <span>{field.label}</span>
          <Input name={name} field={field} />
        </label>
      ))}
      {error && (
        <p class="va-error" role="alert">
          {error}
        </p>
      )}
      <div class="va-dialog-buttons">
        <button type="submit" class={form.destructive ? "mod-warning" : "mod-cta"}>
          {form.action}
        </button>
        <button type="button" onClick={() => close()}>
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

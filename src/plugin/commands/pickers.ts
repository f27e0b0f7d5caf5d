import { FuzzySuggestModal, type App, type FuzzyMatch } from "obsidian";
import { NODE, type Item } from "../../domain/plan/item";
import type { Plan } from "../../domain/plan/plan";
import { STATUS_STYLES } from "../../views/content/status";
import type { Host } from "../../views/host";

interface Choice<T> {
  readonly placeholder: string;
  readonly values: readonly T[];
  textOf(value: T): string;
  /** A second line, which is not searched. */
  noteOf?(value: T): string;
  onChoose(value: T): void;
}

let open: FuzzySuggestModal<unknown> | undefined;

/** Obsidian's own fuzzy finder. */
export function pickFrom<T>(app: App, choice: Choice<T>): void {
  open = new (class extends FuzzySuggestModal<T> {
    getItems(): T[] {
      return [...choice.values];
    }

    getItemText(value: T): string {
      return choice.textOf(value);
    }

    override renderSuggestion(match: FuzzyMatch<T>, element: HTMLElement): void {
      super.renderSuggestion(match, element.createDiv("suggestion-title"));
      if (choice.noteOf) element.createDiv({ cls: "suggestion-note", text: choice.noteOf(match.item) });
    }

    onChooseItem(value: T): void {
      choice.onChoose(value);
    }

    override onClose(): void {
      super.onClose();
      open = undefined;
    }
  })(app);
  open.setPlaceholder(choice.placeholder);
  open.open();
}

export function closePicker(): void {
  open?.close();
}

export function pickItem(app: App, placeholder: string, items: readonly Item[], onChoose: (item: Item) => void): void {
  pickFrom(app, { placeholder, values: items, textOf: ({ title }) => title, noteOf: describe, onChoose });
}

export function pickProject(app: App, { index }: Host, onChoose: (plan: Plan) => void): void {
  pickFrom(app, {
    placeholder: "Switch to a project",
    values: index.plans,
    textOf: ({ project }) => project.title,
    noteOf: ({ project }) => project.path,
    onChoose,
  });
}

function describe(item: Item): string {
  if (!NODE.has(item)) return item.note.type;
  const path = item.ancestors.reverse().map(({ title }) => title);
  return [item.level, STATUS_STYLES[item.status].label.toLowerCase(), path.join(" › ")].filter(Boolean).join(" · ");
}

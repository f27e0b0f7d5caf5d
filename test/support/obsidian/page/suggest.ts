import type * as api from "obsidian";
import { takeListKeys } from "./keymap";
import { Strict } from "./strict";

/** The letters of the query, in order. Fewer gaps score higher. */
function fuzzyMatch(query: string, text: string): api.SearchResult | undefined {
  const matches: api.SearchMatches = [];
  let from = 0;
  for (const letter of query.toLowerCase().replace(/\s/g, "")) {
    const at = text.toLowerCase().indexOf(letter, from);
    if (at < 0) return undefined;
    const last = matches.at(-1);
    from = at + 1;
    if (last?.[1] === at) last[1] = from;
    else matches.push([at, from]);
  }
  return { score: query ? -matches.length - text.length / 1_000 : 0, matches };
}

export abstract class FuzzySuggestModal<T> extends Strict implements Partial<api.FuzzySuggestModal<T>> {
  limit = 100;
  emptyStateText = "No results found.";
  private readonly element = Object.assign(document.createElement("div"), { className: "prompt" });
  readonly inputEl = this.element.createEl("input", { cls: "prompt-input", attr: { type: "text" } });
  private readonly results = this.element.createDiv("prompt-results");
  private giveKeysBack: (() => void) | undefined = undefined;

  constructor(readonly app: api.App) {
    super();
  }

  abstract getItems(): T[];
  abstract getItemText(item: T): string;
  abstract onChooseItem(item: T, event: MouseEvent | KeyboardEvent): void;

  setPlaceholder(placeholder: string) {
    this.inputEl.placeholder = placeholder;
  }

  renderSuggestion({ item }: api.FuzzyMatch<T>, element: HTMLElement) {
    element.setText(this.getItemText(item));
  }

  open() {
    let shown: api.FuzzyMatch<T>[] = [];
    let selected = 0;
    // As in Obsidian, the modal closes before it reports the choice.
    const choose = (at: number, event: MouseEvent | KeyboardEvent) => {
      if (!shown[at]) return;
      this.close();
      this.onChooseItem(shown[at].item, event);
    };
    const step = (by: number) => {
      selected = (selected + by + shown.length) % Math.max(1, shown.length);
      [...this.results.children].forEach((row, at) => row.classList.toggle("is-selected", at === selected));
    };
    const search = () => {
      const found = this.getItems().flatMap((item) => {
        const match = fuzzyMatch(this.inputEl.value, this.getItemText(item));
        return match ? [{ item, match }] : [];
      });
      shown = found.sort((a, b) => b.match.score - a.match.score).slice(0, this.limit);
      this.results.setText(shown.length > 0 ? "" : this.emptyStateText);
      shown.forEach((match, at) => {
        const row = this.results.createDiv("suggestion-item");
        row.onclick = (event) => choose(at, event);
        this.renderSuggestion(match, row);
      });
      step(-selected);
    };
    this.giveKeysBack = takeListKeys({ step, choose: (event) => choose(selected, event), close: () => this.close() });
    document.body.append(this.element);
    this.inputEl.oninput = search;
    this.inputEl.focus();
    search();
  }

  close() {
    if (!this.element.isConnected) return;
    this.giveKeysBack?.();
    this.element.remove();
    this.onClose();
  }

  onClose() {}
}

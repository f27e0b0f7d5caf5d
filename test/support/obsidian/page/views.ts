import type * as api from "obsidian";
import { Component } from "./events";
import { MarkdownRenderer } from "./markdown";
import { asReal } from "./strict";

export abstract class View extends Component implements Partial<api.View> {
  readonly app = window.app.real;
  readonly containerEl: HTMLElement;
  navigation = false;
  scope: api.Scope | null = null;

  /** Asks for the type before a subclass has set its fields. */
  constructor(readonly leaf: api.WorkspaceLeaf) {
    super();
    this.containerEl = Object.assign(document.createElement("div"), { className: "workspace-leaf-content" });
    this.containerEl.dataset.type = this.getViewType();
  }

  abstract getViewType(): string;
  abstract getDisplayText(): string;
  async onOpen() {}
  async onClose() {}
  onResize() {}

  getIcon() {
    return "file";
  }

  getState(): Record<string, unknown> {
    return {};
  }

  async setState(state: unknown) {
    void state;
  }
}

export abstract class ItemView extends View implements Partial<api.ItemView> {
  readonly contentEl = this.containerEl.createDiv("view-content");
}

/** Holds the place of a view that has not been shown since the start, or whose plugin is off. */
export function placeholderIn(leaf: api.WorkspaceLeaf, { type, state = {} }: api.ViewState): View {
  return new (class extends View {
    getViewType() {
      return type;
    }
    getDisplayText() {
      return type;
    }
    override getState() {
      return state;
    }
  })(leaf);
}

/** A note, as source above and as it reads below. Typing is saved two seconds late. */
export class MarkdownView extends ItemView implements Partial<api.MarkdownView> {
  override navigation = true;
  file: api.TFile | null = null;
  private readonly source = this.contentEl.createEl("textarea", "markdown-source-view");
  private readonly preview = this.contentEl.createDiv("markdown-preview-view markdown-rendered");
  private saved = "";
  private rendering = new Component();
  private unsaved: number | undefined = undefined;
  readonly editor = asReal<api.Editor>({
    replaceSelection: (text) => {
      this.source.setRangeText(text);
      this.saveSoon();
    },
  });

  getViewType() {
    return "markdown";
  }

  getDisplayText() {
    return this.file?.basename ?? "";
  }

  override onload() {
    this.source.oninput = () => this.saveSoon();
    this.registerEvent(this.app.vault.on("modify", (file) => file === this.file && this.read()));
    this.register(() => this.rendering.unload());
  }

  override getState() {
    return { file: this.file?.path };
  }

  override async setState(state: { file: string }) {
    if (this.unsaved !== undefined) await this.save();
    this.file = this.app.vault.getFileByPath(state.file);
    await this.read();
  }

  /** The editor has plain line ends, so to this a note with others always looks edited. */
  async save() {
    clearTimeout(this.unsaved);
    this.unsaved = undefined;
    if (!this.file || this.source.value === this.saved) return;
    await this.app.vault.process(this.file, () => (this.saved = this.source.value));
  }

  /** As in Obsidian, a note is built outside the document and put in later. */
  async render() {
    this.rendering.unload();
    this.rendering = new Component();
    this.rendering.load();
    this.preview.empty();
    const body = this.source.value.replace(/^---\n[^]*?\n---/, "");
    const owner = asReal<api.Component>(this.rendering);
    const sections = document.createElement("div");
    await MarkdownRenderer.render(this.app, body, sections, this.file?.path ?? "", owner);
    await new Promise((resolve) => setTimeout(resolve, 50));
    if (Object.is(owner, this.rendering)) this.preview.append(sections);
  }

  private saveSoon() {
    this.app.workspace.trigger("editor-change", this.editor, this);
    clearTimeout(this.unsaved);
    this.unsaved = window.setTimeout(() => this.save(), 2_000);
  }

  private async read() {
    const text = this.file ? await this.app.vault.read(this.file).catch(() => "") : "";
    if (this.unsaved === undefined) this.source.value = this.saved = text;
    await this.render();
  }
}

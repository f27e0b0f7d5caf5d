import type * as api from "obsidian";
import { asReal, Strict } from "./strict";
import { placeholderIn, type View } from "./views";
import type { Workspace } from "./workspace";

/** The main area, the right sidebar or a pop-out window. */
export class Tabs {
  readonly element: HTMLElement;
  readonly headers: HTMLElement;

  constructor(parent: HTMLElement, cls: string) {
    this.element = parent.createDiv(`workspace-tabs ${cls}`);
    this.headers = this.element.createDiv("workspace-tab-header-container");
  }
}

export class WorkspaceLeaf extends Strict implements Partial<api.WorkspaceLeaf> {
  readonly real: api.WorkspaceLeaf = asReal<api.WorkspaceLeaf>(this);
  readonly element: HTMLElement;
  readonly header: HTMLElement;
  current: View = placeholderIn(this.real, { type: "empty" });
  isDeferred = false;

  constructor(
    private readonly workspace: Workspace,
    public tabs: Tabs,
  ) {
    super();
    this.element = tabs.element.createDiv("workspace-leaf");
    this.header = tabs.headers.createDiv("workspace-tab-header");
    this.header.onclick = () => workspace.setActiveLeaf(this.real);
    this.element.addEventListener("pointerdown", () => workspace.setActiveLeaf(this.real), true);
    new ResizeObserver(() => this.current.onResize()).observe(this.element);
  }

  get view(): api.View {
    return this.current as unknown as api.View;
  }

  get isShown() {
    return this.element.classList.contains("is-shown");
  }

  getViewState(): api.ViewState {
    return { type: this.current.getViewType(), state: this.current.getState() };
  }

  /** A view is opened first, and given its state after. The layout waits for both. */
  async setViewState({ type, state = {}, active }: api.ViewState) {
    const create = this.workspace.viewCreators.get(type);
    if (!create) return this.defer({ type, state });
    if (this.isDeferred || type !== this.current.getViewType()) {
      this.isDeferred = false;
      this.replaceView(create(this.real) as unknown as View);
      await this.current.onOpen();
    }
    await this.current.setState(state);
    this.header.dataset.title = this.current.getDisplayText();
    if (active) this.workspace.setActiveLeaf(this.real);
    this.workspace.saveLayout();
  }

  async openFile(file: api.TFile) {
    await this.setViewState({ type: "markdown", state: { file: file.path }, active: true });
  }

  defer(state: api.ViewState) {
    this.isDeferred = true;
    this.replaceView(placeholderIn(this.real, state));
    this.header.dataset.title = state.type;
  }

  async loadIfDeferred() {
    if (this.isDeferred) await this.setViewState(this.getViewState());
  }

  detach() {
    this.defer({ type: "empty" });
    this.element.remove();
    this.header.remove();
    this.workspace.forget(this);
  }

  private replaceView(view: View) {
    this.current.containerEl.remove();
    this.current.unload();
    void this.current.onClose();
    this.current = view;
    this.element.append(view.containerEl);
    void view.load();
  }
}

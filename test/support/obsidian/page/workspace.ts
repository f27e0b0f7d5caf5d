import type * as api from "obsidian";
import { enhance, migrationListeners } from "./dom";
import { Events } from "./events";
import { Keymap, Scope } from "./keymap";
import { Tabs, WorkspaceLeaf } from "./leaf";
import { asReal, unmodelled } from "./strict";
import { MarkdownView } from "./views";

type SavedLeaf = api.ViewState & { isRight: boolean; isShown: boolean };

const own = (leaf: api.WorkspaceLeaf) => leaf as unknown as WorkspaceLeaf;

export class Workspace extends Events implements Partial<api.Workspace> {
  readonly containerEl = document.body.createDiv("workspace");
  readonly ribbon = this.containerEl.createDiv("workspace-ribbon");
  readonly viewCreators = new Map<string, api.ViewCreator>([
    ["markdown", (leaf) => new MarkdownView(leaf) as unknown as api.View],
  ]);
  readonly requestSaveLayout = (() => this.saveLayout()) as api.Workspace["requestSaveLayout"];
  layoutReady = false;
  /** The most recently used is last. */
  leaves: WorkspaceLeaf[] = [];
  private readonly main = new Tabs(this.containerEl, "mod-root");
  private readonly right = new Tabs(this.containerEl, "mod-right-split");
  private readonly whenReady: (() => unknown)[] = [];
  private active: WorkspaceLeaf | undefined = undefined;
  private openFile: api.TFile | null = null;

  constructor(private readonly scope: Scope) {
    super();
    this.listenForKeys(window);
    // Escape leaves a view that is not for navigating, for the last one that is.
    scope.register([], "Escape", () => {
      const leaf = this.leaves.findLast(({ current }) => current.navigation);
      if (leaf) this.setActiveLeaf(leaf.real);
    });
  }

  /** Only the tabs in front are loaded. The rest are deferred. */
  async loadLayout() {
    for (const { isRight, isShown, ...state } of JSON.parse(localStorage.getItem("layout") ?? "[]") as SavedLeaf[]) {
      const leaf = this.addLeaf(isRight ? this.right : this.main);
      leaf.defer(state);
      if (isShown) await this.revealLeaf(leaf.real);
      if (isShown && !isRight) this.active = leaf;
    }
    this.openFile = this.getActiveFile();
    this.layoutReady = true;
    for (const callback of this.whenReady.splice(0)) callback();
  }

  saveLayout() {
    const saved = this.leaves.map((leaf): SavedLeaf => ({
      ...leaf.getViewState(),
      isRight: leaf.tabs === this.right,
      isShown: leaf.isShown,
    }));
    if (this.layoutReady) localStorage.setItem("layout", JSON.stringify(saved));
  }

  onLayoutReady(callback: () => unknown) {
    if (this.layoutReady) callback();
    else this.whenReady.push(callback);
  }

  getLeaf(pane?: api.PaneType | boolean) {
    if (pane === "split" || pane === "window") unmodelled(`getLeaf("${pane}")`);
    const reusable = pane ? undefined : this.leaves.findLast(({ current }) => current.navigation);
    return (reusable ?? this.addLeaf(this.main)).real;
  }

  getRightLeaf() {
    return this.addLeaf(this.right).real;
  }

  getLeavesOfType(type: string) {
    return this.leaves.filter(({ current }) => current.getViewType() === type).map(({ real }) => real);
  }

  iterateAllLeaves(visit: (leaf: api.WorkspaceLeaf) => unknown) {
    for (const { real } of [...this.leaves]) visit(real);
  }

  getActiveViewOfType<T extends api.View>(type: api.Constructor<T>) {
    return this.active?.view instanceof type ? (this.active.view as T) : null;
  }

  /** The last note that was active, also while another kind of view is. */
  getActiveFile() {
    return this.leaves.map(({ current }) => current).findLast((view) => view instanceof MarkdownView)?.file ?? null;
  }

  async revealLeaf(real: api.WorkspaceLeaf) {
    const leaf = own(real);
    for (const other of this.leaves.filter(({ tabs }) => tabs === leaf.tabs)) {
      for (const element of [other.element, other.header]) element.classList.toggle("is-shown", other === leaf);
    }
    // On a narrow screen the sidebar is a drawer.
    if (leaf.tabs === this.right || innerWidth <= 760)
      this.right.element.classList.toggle("is-collapsed", leaf.tabs !== this.right);
    await leaf.loadIfDeferred();
    this.saveLayout();
  }

  setActiveLeaf(real: api.WorkspaceLeaf) {
    const leaf = own(real);
    const before = this.active;
    this.active = leaf;
    this.leaves = [...this.leaves.filter((other) => other !== leaf), leaf];
    void this.revealLeaf(real);
    setTimeout(() => {
      if (leaf !== before) this.trigger("active-leaf-change", real);
      if (this.openFile !== this.getActiveFile()) this.trigger("file-open", (this.openFile = this.getActiveFile()));
    });
  }

  async openLinkText(link: string, _sourcePath: string, pane?: api.PaneType | boolean) {
    const file = window.app.metadataCache.getFirstLinkpathDest(link) ?? unmodelled("creating a note from its link");
    await this.getLeaf(pane).openFile(file);
  }

  /** The view keeps its elements, which move to the new window's document. */
  moveLeafToPopout(real: api.WorkspaceLeaf) {
    const leaf = own(real);
    const win = window.open("", "", "width=1100,height=700") as Window & typeof globalThis;
    enhance(win);
    this.listenForKeys(win);
    const rules = [...document.styleSheets].flatMap((sheet) => [...sheet.cssRules].map(({ cssText }) => cssText));
    win.document.head.createEl("style", { text: rules.join("\n") });
    win.document.body.className = document.body.className;
    leaf.tabs = new Tabs(win.document.body, "mod-root");
    leaf.tabs.headers.append(leaf.header);
    leaf.tabs.element.append(leaf.element);
    for (const [listener, element] of [...migrationListeners]) if (leaf.element.contains(element)) listener(win);
    return asReal<api.WorkspaceWindow>({ win });
  }

  forget(leaf: WorkspaceLeaf) {
    this.leaves = this.leaves.filter((other) => other !== leaf);
    if (this.active === leaf) this.active = undefined;
    const next = this.leaves.findLast(({ tabs }) => tabs === leaf.tabs);
    if (next && leaf.isShown) this.setActiveLeaf(next.real);
    this.saveLayout();
  }

  private addLeaf(tabs: Tabs) {
    const leaf = new WorkspaceLeaf(this, tabs);
    this.leaves.unshift(leaf);
    return leaf;
  }

  private listenForKeys(win: Window) {
    Keymap.listen(win, () => (this.active?.current.scope as Scope | null | undefined) ?? this.scope);
  }
}

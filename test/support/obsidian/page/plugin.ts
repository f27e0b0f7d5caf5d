import type * as api from "obsidian";
import { setIcon } from "./dom";
import { Component } from "./events";
import { blockProcessors, type BlockProcessor } from "./markdown";

export class Plugin extends Component implements Partial<api.Plugin> {
  constructor(
    readonly app: api.App,
    readonly manifest: api.PluginManifest,
  ) {
    super();
  }

  addCommand(command: api.Command) {
    this.keep(window.app.commands.all, `${this.manifest.id}:${command.id}`, command);
    return command;
  }

  addRibbonIcon(icon: string, title: string, callback: (event: MouseEvent) => unknown) {
    const button = window.app.workspace.ribbon.createDiv({ cls: "clickable-icon", attr: { "aria-label": title } });
    setIcon(button, icon);
    button.onclick = callback;
    this.register(() => button.remove());
    return button;
  }

  addStatusBarItem() {
    const item = window.app.statusBar.createDiv("status-bar-item");
    this.register(() => item.remove());
    return item;
  }

  addSettingTab(tab: api.PluginSettingTab) {
    this.keep(window.app.settingTabs, this.manifest.id, tab);
  }

  /** The tabs stay when the plugin is turned off, and come back to life with it. */
  registerView(type: string, create: api.ViewCreator) {
    const { workspace } = window.app;
    const leaves = () => workspace.leaves.filter(({ current }) => current.getViewType() === type);
    this.keep(workspace.viewCreators, type, create);
    for (const leaf of leaves()) if (leaf.isShown) void leaf.loadIfDeferred();
    this.register(() => leaves().forEach((leaf) => leaf.defer(leaf.getViewState())));
  }

  registerHoverLinkSource(id: string, source: api.HoverLinkSource) {
    this.keep(window.app.hoverSources, id, source);
  }

  /** Notes that are already drawn stay as they are when the plugin is turned off. */
  registerMarkdownCodeBlockProcessor(language: string, process: BlockProcessor) {
    this.keep(blockProcessors, language, process);
    return () => undefined;
  }

  onUserEnable() {}

  private keep<T>(registry: Map<string, T>, key: string, value: T) {
    if (registry.has(key)) throw new Error(`${key} is already registered`);
    registry.set(key, value);
    this.register(() => registry.delete(key));
  }
}

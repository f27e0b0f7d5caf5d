import { Buffer } from "buffer";
import type * as api from "obsidian";
import { activity } from "./activity";
import { compile } from "./compile";
import { migrationListeners } from "./dom";
import { Keymap, Scope } from "./keymap";
import { blockProcessors } from "./markdown";
import { Menu } from "./menu";
import { MetadataCache } from "./metadata-cache";
import { obsidian } from "./module";
import { nodeProcess, requireNode } from "./node-modules";
import type { Plugin } from "./plugin";
import { calls, options, watchers } from "./remote";
import { asReal, Strict } from "./strict";
import { FileManager, Vault } from "./vault";
import { MarkdownView } from "./views";
import { Workspace } from "./workspace";

const isPhone = options.has("phone");
/** Some of Obsidian's default hotkeys. They are taken from the page even where their command does nothing. */
const HOTKEYS = ["F2", "Mod+Enter", "Alt+Enter", "Mod+F", "Mod+G", "Mod+E", "Mod+N", "Mod+O", "Mod+P", "Mod+D"];

/** An iPhone knows `user-select` only with its prefix. */
async function dropUnprefixedStyles() {
  const styles = await (await fetch("/stand-in/styles.css")).text();
  const sheet = document.createElement("style");
  sheet.textContent = styles.replace(/\suser-select:[^;]*;/g, "");
  document.querySelector("link[href='/stand-in/styles.css']")!.replaceWith(sheet);
}

/** The app, and what a person does with its own controls, for tests to call. */
export class App extends Strict implements Partial<Record<keyof api.App, unknown>> {
  readonly real = this as unknown as api.App;
  readonly scope = new Scope();
  readonly vault = new Vault();
  readonly fileManager = new FileManager(this.vault);
  readonly metadataCache = new MetadataCache(this.vault);
  readonly workspace = new Workspace(this.scope);
  readonly statusBar = isPhone ? document.createElement("div") : document.body.createDiv("status-bar");
  readonly settingTabs = new Map<string, api.PluginSettingTab>();
  readonly hoverSources = new Map<string, api.HoverLinkSource>();
  readonly commands = { all: new Map<string, api.Command>(), execute: (id: string) => this.execute(id) };
  readonly diskCalls = calls;
  readonly modulesRequired = new Set<string>();
  plugin: Plugin | undefined = undefined;
  /** How long main.js took to be evaluated and loaded. */
  startMs = 0;

  constructor() {
    super();
    for (const keys of HOTKEYS.map((hotkey) => hotkey.split("+"))) {
      this.scope.register(keys.slice(0, -1) as api.Modifier[], keys.at(-1)!, () => false);
    }
  }

  loadLocalStorage(key: string) {
    return JSON.parse(localStorage.getItem(`vault-${key}`) ?? "null");
  }

  saveLocalStorage(key: string, value: unknown) {
    localStorage.setItem(`vault-${key}`, JSON.stringify(value || null));
  }

  /** Runs a CommonJS bundle as Obsidian runs a plugin's, and returns its exports. */
  evaluate(source: string) {
    const module = { exports: {} };
    const require = (name: string) => {
      this.modulesRequired.add(name);
      if (name === "obsidian") return obsidian;
      if (isPhone) throw new Error(`A phone has no module ${name}`);
      return options.has("mobile") ? null : requireNode(name);
    };
    compile(["require", "module", "process", "Buffer"], source)(
      require,
      module,
      ...(isPhone ? [] : [nodeProcess, Buffer]),
    );
    return module.exports;
  }

  async enablePlugin({ byUser = false } = {}) {
    const [source, manifest] = await Promise.all(
      ["main.js", "manifest.json"].map(async (name) => (await fetch(`/stand-in/${name}`)).text()),
    );
    if (isPhone) await dropUnprefixedStyles();
    const start = performance.now();
    const { default: Main } = this.evaluate(source!) as { default: typeof Plugin };
    this.plugin = new Main(this.real, JSON.parse(manifest!));
    await this.plugin.load();
    this.startMs = performance.now() - start;
    if (byUser) this.plugin.onUserEnable();
  }

  disablePlugin() {
    this.plugin?.unload();
  }

  openSettings() {
    for (const tab of this.settingTabs.values()) {
      document.body.append(tab.containerEl);
      tab.display();
    }
  }

  showFileMenu(path: string) {
    const menu = new Menu();
    this.workspace.trigger("file-menu", menu, this.vault.getAbstractFileByPath(path), "file-explorer-context-menu");
    menu.showAtPosition({ x: 60, y: 60 });
  }

  showEditorMenu() {
    const [menu, view] = [new Menu(), this.activeEditor];
    this.workspace.trigger("editor-menu", menu, view?.editor, view);
    menu.showAtPosition({ x: 60, y: 60 });
  }

  /** How many of each thing are registered, to compare before a plugin and after it. */
  census() {
    const { vault, metadataCache, workspace, commands, settingTabs, hoverSources } = this;
    const registries = {
      commands: commands.all,
      views: workspace.viewCreators,
      settingTabs,
      hoverSources,
      blockProcessors,
      migrationListeners,
      watchers,
    };
    return {
      ...Object.fromEntries(Object.entries(registries).map(([name, { size }]) => [name, size])),
      listeners: vault.refs.size + metadataCache.refs.size + workspace.refs.size,
      scopes: Keymap.scopes.length,
    };
  }

  /** Grows with every timer, frame, change to the page and call to the disk. */
  workDone() {
    return activity.count + calls.length;
  }

  private get activeEditor() {
    const view: unknown = this.workspace.getActiveViewOfType(MarkdownView as never);
    return view instanceof MarkdownView ? view : undefined;
  }

  private execute(id: string) {
    const command = this.commands.all.get(id);
    if (!command) throw new Error(`There is no command ${id}`);
    const { callback, checkCallback, editorCallback } = command;
    const view = this.activeEditor;
    if (checkCallback?.(true)) checkCallback(false);
    else if (editorCallback && view) editorCallback(view.editor, asReal<api.MarkdownView>(view));
    else if (callback) callback();
    else return false;
    return true;
  }
}

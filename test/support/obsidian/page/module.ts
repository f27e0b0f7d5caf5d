import type * as api from "obsidian";
import { FileSystemAdapter, normalizePath } from "./adapter";
import { setIcon } from "./dom";
import { Component } from "./events";
import { TFile, TFolder } from "./files";
import { Keymap, Scope } from "./keymap";
import { MarkdownRenderChild, MarkdownRenderer } from "./markdown";
import { Menu, Notice } from "./menu";
import { Plugin } from "./plugin";
import { options } from "./remote";
import { PluginSettingTab, Setting } from "./settings";
import { strict } from "./strict";
import { FuzzySuggestModal } from "./suggest";
import { Vault } from "./vault";
import { ItemView, MarkdownView } from "./views";

const Platform = { isDesktopApp: !options.has("phone"), isMobile: options.has("mobile") } satisfies Partial<
  typeof api.Platform
>;

/** What `require("obsidian")` gives. */
export const obsidian = strict("obsidian", {
  Component,
  FileSystemAdapter,
  FuzzySuggestModal,
  ItemView,
  Keymap,
  MarkdownRenderChild,
  MarkdownRenderer,
  MarkdownView,
  Menu,
  normalizePath,
  Notice,
  Platform: strict("Platform", Platform),
  Plugin,
  PluginSettingTab,
  Scope,
  setIcon,
  Setting,
  TFile,
  TFolder,
  Vault,
} satisfies Partial<Record<keyof typeof api, unknown>>);

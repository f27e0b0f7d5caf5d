import type * as api from "obsidian";
import { Strict } from "./strict";

export abstract class PluginSettingTab extends Strict implements Partial<api.PluginSettingTab> {
  readonly containerEl = Object.assign(document.createElement("div"), { className: "modal mod-settings" });

  constructor(readonly app: api.App) {
    super();
  }

  abstract display(): void;
}

class Control<T> extends Strict {
  constructor(
    private readonly input: HTMLInputElement,
    private readonly property: "value" | "checked",
  ) {
    super();
  }

  setPlaceholder(placeholder: string) {
    this.input.placeholder = placeholder;
    return this;
  }

  setValue(value: T) {
    Object.assign(this.input, { [this.property]: value });
    return this;
  }

  onChange(listener: (value: T) => unknown) {
    this.input.oninput = () => listener(this.input[this.property] as T);
    return this;
  }
}

export class Setting extends Strict implements Partial<Record<keyof api.Setting, unknown>> {
  readonly settingEl: HTMLElement;

  constructor(container: HTMLElement) {
    super();
    this.settingEl = container.createDiv("setting-item");
  }

  setName(text: string) {
    this.settingEl.createDiv({ cls: "setting-item-name", text });
    return this;
  }

  setDesc(text: string) {
    this.settingEl.createDiv({ cls: "setting-item-description", text });
    return this;
  }

  addText(build: (text: Control<string>) => unknown) {
    build(new Control(this.settingEl.createEl("input", { attr: { type: "text" } }), "value"));
    return this;
  }

  addToggle(build: (toggle: Control<boolean>) => unknown) {
    build(new Control(this.settingEl.createEl("input", { attr: { type: "checkbox" } }), "checked"));
    return this;
  }
}

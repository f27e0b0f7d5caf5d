import type { App } from "obsidian";

const KEY = "vault-architect:settings";
const DEFAULTS = { name: "", followsOpenNote: true, showsStatusBar: true };

export type SettingValues = typeof DEFAULTS;

/** Kept on the device. The plugin's data file travels with the vault, and would give a whole team one name. */
export class Settings {
  values: SettingValues;
  private readonly listeners: (() => void)[] = [];

  constructor(private readonly app: App) {
    this.values = { ...DEFAULTS, ...(app.loadLocalStorage(KEY) as Partial<SettingValues> | null) };
  }

  set(key: string, value: unknown): void {
    this.values = { ...this.values, [key]: value };
    this.app.saveLocalStorage(KEY, this.values);
    for (const listener of this.listeners) listener();
  }

  onChange(listener: () => void): void {
    this.listeners.push(listener);
  }
}

import { PluginSettingTab, Setting, type Plugin, type SettingDefinitionItem } from "obsidian";
import type { Settings, SettingValues } from "./settings";

const DEFINITIONS = [
  {
    name: "Your name",
    desc: "Stands beside your changes and log entries. If empty, it is your login name, or on a phone “user”.",
    control: { type: "text", key: "name" },
  },
  {
    name: "Follow the open note",
    desc: "Opening a note of the plan selects it in the views and the inspector.",
    control: { type: "toggle", key: "followsOpenNote" },
  },
  {
    name: "Progress in the status bar",
    desc: "Shown once a view or a note of the plan has been opened.",
    control: { type: "toggle", key: "showsStatusBar" },
  },
] as const satisfies SettingDefinitionItem<keyof SettingValues>[];

export class SettingsTab extends PluginSettingTab {
  constructor(
    plugin: Plugin,
    private readonly deviceSettings: Settings,
  ) {
    super(plugin.app, plugin);
  }

  override getSettingDefinitions(): SettingDefinitionItem[] {
    return [...DEFINITIONS];
  }

  override getControlValue(key: keyof SettingValues): unknown {
    return this.deviceSettings.values[key];
  }

  override setControlValue(key: string, value: unknown): void {
    this.deviceSettings.set(key, value);
  }

  /** For Obsidian before 1.13. Later versions render `getSettingDefinitions` themselves. */
  override display(): void {
    const { values } = this.deviceSettings;
    this.containerEl.empty();
    for (const { name, desc, control } of DEFINITIONS) {
      const setting = new Setting(this.containerEl).setName(name).setDesc(desc);
      const save = (value: unknown): void => this.deviceSettings.set(control.key, value);
      if (control.type === "text") setting.addText((text) => text.setValue(values[control.key]).onChange(save));
      else setting.addToggle((toggle) => toggle.setValue(values[control.key]).onChange(save));
    }
  }
}

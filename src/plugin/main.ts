import { Plugin } from "obsidian";
import { registerMenus } from "./commands/menus";
import { registerNodeCommands } from "./commands/node-commands";
import { registerPlanCommands } from "./commands/plan-commands";
import { registerCodeBlock } from "./embed/code-block";
import { LazyHost } from "./host/lazy-host";
import { Settings } from "./settings/settings";
import { SettingsTab } from "./settings/settings-tab";
import { updateMovedTables } from "./vault/moved-tables";
import { followOpenNote } from "./workspace/follow-open-note";
import { openPlan } from "./workspace/open-view";
import { registerViews } from "./workspace/register-views";
import { addStatusBar } from "./workspace/status-bar";

export default class VaultArchitect extends Plugin {
  override onload(): void {
    const settings = new Settings(this.app);
    const host = new LazyHost(this, settings);
    registerViews(this, host);
    registerPlanCommands(this, host);
    registerNodeCommands(this, host);
    registerMenus(this, host);
    registerCodeBlock(this, host);
    followOpenNote(this, host, settings);
    updateMovedTables(this);
    addStatusBar(this, host, settings);
    this.addSettingTab(new SettingsTab(this, settings));
  }

  override onUserEnable(): void {
    void openPlan(this.app);
  }
}

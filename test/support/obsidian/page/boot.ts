import { App } from "./app";
import { enhance } from "./dom";
import { options } from "./remote";

declare global {
  interface Window {
    app: App;
  }
}

enhance(window);
Object.assign(window, { activeWindow: window, activeDocument: document });
const app = (window.app = new App());

const dark = matchMedia("(prefers-color-scheme: dark)");
const setTheme = () => {
  document.body.className = `theme-${dark.matches ? "dark" : "light"}${options.has("mobile") ? " is-mobile is-phone" : ""}`;
  app.workspace.trigger("css-change");
};
dark.addEventListener("change", setTheme);
setTheme();

// In Obsidian's order: plugins load before the vault is listed, and the layout comes last.
await app.enablePlugin();
await app.vault.load();
app.metadataCache.load();
await app.workspace.loadLayout();

import { Keymap, Notice, type App, type Component, type Menu } from "obsidian";
import { config } from "zod";
import { perform, type InputOf, type Operation, type ResultOf } from "../../operations/operation";
import { forAgent, newSession, type Session } from "../../operations/session";
import { noticeContent, noticeDuration } from "../../views/controls/notice";
import type { Host } from "../../views/host";
import { persistCurrentProject } from "../../views/navigation/current-plan";
import { Selection } from "../../views/selection";
import { closePicker } from "../commands/pickers";
import type { Settings } from "../settings/settings";
import { cachedCode } from "../vault/cached-code";
import { detectDevice, openLiveStore } from "../vault/live-store";
import { openView } from "../workspace/open-view";
import { previewLink } from "./hover";
import { showMenu } from "./menu";
import { renderMarkdown } from "./render-markdown";
import { trackUnsavedEditors } from "./unsaved-editors";

const KEY_PREFIX = "vault-architect:";
/** After a change, a view makes a dozen reads at once, on the thread that draws. One look at the disk serves them all. */
const MAX_READ_AGE_MS = 250;

/** The `Host` in Obsidian. It lives until `owner` unloads. */
export async function openHost(app: App, owner: Component, settings: Settings): Promise<Host> {
  // Otherwise zod compiles its parsers from text, which Obsidian's review refuses in a plugin.
  config({ jitless: true });
  const { workspace, vault, fileManager } = app;
  const device = await detectDevice(app);
  let menu: Menu | undefined;
  owner.register(() => {
    menu?.hide();
    closePicker();
    closeDialogs(app);
  });
  const saveUnsavedEditors = trackUnsavedEditors(app, owner);
  const store = await openLiveStore(app, device, owner);
  const loadCode = device.loadCode && cachedCode(device.loadCode, owner);
  const host: Host = {
    index: store.index,
    selection: new Selection(),
    subscribe: (listener) => store.subscribe(listener),
    onThemeChange(listener) {
      const event = workspace.on("css-change", listener);
      return () => workspace.offref(event);
    },
    async run<O extends Operation>(operation: O, input: InputOf<O>, progress?: Session["progress"]) {
      if (!operation.readOnly) await saveUnsavedEditors();
      const session = newSession({
        store,
        progress,
        loadCode,
        sharing: device.sharing,
        maxAgeMs: operation.readOnly ? MAX_READ_AGE_MS : 0,
        caller: { role: "person", name: device.loginName ?? "user" },
      });
      return (await perform(operation, input, forAgent(session, settings.values.name))) as ResultOf<O>;
    },
    openNote(path, event) {
      // Opening it as a link would create a note that Obsidian doesn't list yet.
      const file = vault.getFileByPath(path);
      if (file) void workspace.getLeaf(Keymap.isModEvent(event)).openFile(file);
      else new Notice(`Obsidian has not found ${path} yet. Try again in a moment.`);
    },
    previewNote: (path, event, target) => previewLink(app, path, "", event, target),
    openView: (type, state) => void openView(app, type, state),
    notify(message, action) {
      const notice = new Notice(noticeContent(activeDocument, message, action), noticeDuration(action));
      action?.signal?.addEventListener("abort", () => notice.hide());
    },
    showMenu: (entries, place) => void (menu = showMenu(entries, place)),
    renderMarkdown: (markdown, element, path) => renderMarkdown(app, markdown, element, path),
    async saveFile(name, content) {
      const path = await fileManager.getAvailablePathForAttachment(name);
      await vault.createBinary(path, await content.arrayBuffer());
      new Notice(`Saved ${path}`);
    },
    loadLocal: (key) => (app.loadLocalStorage(KEY_PREFIX + key) as string | null) ?? undefined,
    saveLocal: (key, value) => app.saveLocalStorage(KEY_PREFIX + key, value),
  };
  persistCurrentProject(host);
  return host;
}

function closeDialogs({ workspace }: App): void {
  workspace.iterateAllLeaves(({ view }) => {
    for (const dialog of view.containerEl.doc.querySelectorAll<HTMLDialogElement>("dialog.va-dialog")) dialog.close();
  });
}

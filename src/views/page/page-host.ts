import { ANY_NOTE } from "../../domain/plan/item";
import type { InputOf, Operation, ResultOf } from "../../operations/operation";
import { noticeContent, noticeDuration } from "../controls/notice";
import type { Host } from "../host";
import { itemAt, planContaining, select } from "../navigation/current-plan";
import { Selection } from "../selection";
import type { Connection } from "./connection";
import { renderMarkdown } from "./markdown/render-markdown";
import { showMenu } from "./menu";
import { onThemeChange } from "./theme";

const DOWNLOAD_MS = 7_000;

/** The `Host` of a browser page. */
export function pageHost(connection: Connection, openView: Host["openView"]): Host {
  const { index } = connection;
  const notices = document.body.appendChild(document.createElement("div"));
  notices.className = "notice-container";
  return {
    index,
    selection: new Selection(),
    subscribe: (listener) => connection.subscribe(listener),
    onThemeChange,
    async run<O extends Operation>(operation: O, input: InputOf<O>) {
      // A read waits for the server, so that no view is left showing an error. A change is refused at once.
      if (operation.readOnly) await connection.whenLive();
      return (await connection.run(operation.name, input)) as ResultOf<O>;
    },
    openNote(path) {
      const found = itemAt(this, path);
      if (!found) return this.notify(`${path} is not a note of the plan. Open it in Obsidian or an editor.`);
      select(this, found.plan, found.item);
      openView("inspector");
    },
    openView,
    notify(message, action) {
      const notice = notices.appendChild(document.createElement("div"));
      const hide = (): void => notice.remove();
      Object.assign(notice, { className: "notice", role: "status", onclick: hide });
      notice.append(noticeContent(document, message, action));
      window.setTimeout(hide, noticeDuration(action));
      action?.signal?.addEventListener("abort", hide);
    },
    showMenu,
    renderMarkdown(markdown, element, path) {
      return renderMarkdown(markdown, element, (target) => {
        const plans = [planContaining(this, path), ...index.plans];
        const [item] = plans.flatMap((plan) => plan?.names.linked(target, path, ANY_NOTE) ?? []);
        this.openNote(item?.path ?? target);
      });
    },
    saveFile(name, content) {
      const href = URL.createObjectURL(content);
      Object.assign(document.createElement("a"), { href, download: name }).click();
      window.setTimeout(() => URL.revokeObjectURL(href), DOWNLOAD_MS);
      return Promise.resolve();
    },
    loadLocal: (key) => localStorage.getItem(key) ?? undefined,
    saveLocal: (key, value) => localStorage.setItem(key, value),
  };
}

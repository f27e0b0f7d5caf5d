import { render } from "preact";
import { VIEWS } from "../catalog";
import { persistCurrentProject } from "../navigation/current-plan";
import type { ViewDefinition } from "../view";
import { Connection } from "./connection";
import { pageHost } from "./page-host";
import { Pane } from "./pane";
import { Tabs } from "./tabs";
import { followSystemTheme } from "./theme";

const MIN_WIDTH_FOR_SIDEBAR = 1100;

const element = (selector: string): HTMLElement => document.querySelector(selector) as HTMLElement;
const viewOf = (type: string): ViewDefinition | undefined => VIEWS.find((view) => view.type === type);

let live = true;
const connection = new Connection(`ws://${location.host}/live${location.search}`, onConnectionChange, (text) =>
  host.notify(text),
);
const host = pageHost(connection, (type, state) => open(viewOf(type), state));
const main = new Pane(element("main"), host);
const side = new Pane(element("aside"), host);

function onConnectionChange(isLive: boolean): void {
  live = isLive;
  if (live && !main.shown) {
    restoreSidebar();
    openViewInUrl();
  }
  drawTabs();
}

function open(view: ViewDefinition | undefined, state?: object): void {
  if (!view) return;
  (view.inSidebar ? side : main).show(view, state);
  if (view.inSidebar) host.saveLocal("side", view.type);
  else history.replaceState(null, "", `#${view.type}`);
  drawTabs();
}

/**
 * Restores the sidebar as it was left. On a first visit it opens the inspector, if there is a project and room for it.
 */
function restoreSidebar(): void {
  const isWanted = host.index.plans.length > 0 && innerWidth >= MIN_WIDTH_FOR_SIDEBAR;
  if (!side.shown) open(viewOf(host.loadLocal("side") ?? (isWanted ? "inspector" : "")));
}

function openViewInUrl(): void {
  const view = viewOf(location.hash.slice(1));
  if (!view || view.inSidebar) open(VIEWS[0]);
  open(view);
}

function onChosen(view: ViewDefinition): void {
  // On a phone the side pane covers the main one.
  const isCovered = side.shown && !view.inSidebar && element("aside").offsetLeft === 0;
  if (view !== side.shown && !isCovered) return open(view);
  side.show(undefined);
  host.saveLocal("side", "");
  open(view.inSidebar ? main.shown : view);
}

function drawTabs(): void {
  render(<Tabs shown={[main.shown, side.shown]} live={live} onChoose={onChosen} />, element("header"));
}

followSystemTheme();
host.subscribe(() => host.loadLocal("side") ?? restoreSidebar());
addEventListener("hashchange", openViewInUrl);
persistCurrentProject(host);

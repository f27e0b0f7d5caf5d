import { render } from "preact";
import { VIEWS } from "../catalog";
import { persistCurrentProject } from "../navigation/current-plan";
import type { ViewDefinition } from "../view";
import { Connection } from "./connection";
import { pageHost } from "./page-host";
import { Pane } from "./panes";
import { Tabs } from "./tabs";
import { followSystemTheme } from "./theme";

const ROOM_FOR_INSPECTOR = 1100;

const element = (selector: string): HTMLElement => document.querySelector(selector) as HTMLElement;
const viewOf = (type: string): ViewDefinition | undefined => VIEWS.find((view) => view.type === type);

let live = true;
const connection = new Connection(`ws://${location.host}/live${location.search}`, showState, (text) =>
  host.notify(text),
);
const host = pageHost(connection, (type, state) => open(viewOf(type), state));
const main = new Pane(element("main"), host);
const side = new Pane(element("aside"), host);

function showState(isLive: boolean): void {
  live = isLive;
  if (live && !main.shown) {
    openSide();
    openAddressed();
  }
  drawTabs();
}

function open(view: ViewDefinition | undefined, state?: object): void {
  if (!view) return;
  (view.beside ? side : main).show(view, state);
  if (view.beside) host.remember("side", view.type);
  else history.replaceState(null, "", `#${view.type}`);
  drawTabs();
}

/** As the person left it. On a first visit the inspector is open, once there is a project and if there is room. */
function openSide(): void {
  const isWanted = host.index.plans.length > 0 && innerWidth >= ROOM_FOR_INSPECTOR;
  if (!side.shown) open(viewOf(host.recall("side") ?? (isWanted ? "inspector" : "")));
}

function openAddressed(): void {
  const view = viewOf(location.hash.slice(1));
  if (!view || view.beside) open(VIEWS[0]);
  open(view);
}

function choose(view: ViewDefinition): void {
  // On a phone the side pane covers the main one.
  const isCovered = side.shown && !view.beside && element("aside").offsetLeft === 0;
  if (view !== side.shown && !isCovered) return open(view);
  side.show(undefined);
  host.remember("side", "");
  open(view.beside ? main.shown : view);
}

function drawTabs(): void {
  render(<Tabs shown={[main.shown, side.shown]} live={live} onChoose={choose} />, element("header"));
}

followSystemTheme();
host.subscribe(() => host.recall("side") ?? openSide());
addEventListener("hashchange", openAddressed);
persistCurrentProject(host);

import { render } from "preact";
import { waitingCount } from "../../domain/waiting-on-person";
import { VIEWS } from "../catalog";
import { currentPlan, persistCurrentProject } from "../navigation/current-plan";
import type { ViewDefinition } from "../view";
import { Connection } from "./connection";
import { pageHost } from "./page-host";
import { Pane } from "./pane";
import { persistSelection } from "./persist-selection";
import { Tabs } from "./tabs";
import { restoreTheme } from "./theme";

const MIN_WIDTH_FOR_SIDEBAR = 1100;

const element = (selector: string): HTMLElement => document.querySelector(selector) as HTMLElement;
const viewOf = (type: string): ViewDefinition | undefined => VIEWS.find((view) => view.type === type);

let live = true;
const token = new URLSearchParams(location.search).get("token") ?? "";
const connection = new Connection(token, onConnectionChange, (text) => host.notify(text));
const host = pageHost(connection, (type, state) => navigate(viewOf(type), state));
const main = new Pane(element("main"), host, () => connection.whenLive());
const side = new Pane(element("aside"), host, () => connection.whenLive());

/** On a phone the sidebar covers the main area, and so is a step of its own for the Back button. */
const isCovered = (): boolean => side.shown !== undefined && element("aside").offsetLeft === 0;
const coveringView = (): string | null => (isCovered() ? (side.shown?.type ?? null) : null);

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
  drawTabs();
}

function closeSidebar(): void {
  side.show(undefined);
  host.saveLocal("side", "");
  drawTabs();
}

/** Opens a view as a step that the browser's Back button takes back. */
function navigate(view: ViewDefinition | undefined, state?: object): void {
  if (isCovered() && !view?.inSidebar) closeSidebar();
  open(view, state);
  const hash = `#${main.shown?.type}`;
  if (hash !== location.hash || coveringView() !== history.state) history.pushState(coveringView(), "", hash);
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
  history.replaceState(coveringView(), "", `#${main.shown?.type}`);
}

function onHistoryChange({ state }: PopStateEvent): void {
  if (!main.shown) return;
  if (typeof state === "string") open(viewOf(state));
  else if (isCovered()) closeSidebar();
  openViewInUrl();
}

function onChosen(view: ViewDefinition): void {
  if (view !== side.shown) return navigate(view);
  closeSidebar();
  navigate(main.shown);
}

function drawTabs(): void {
  const plan = currentPlan(host);
  const waiting = plan ? waitingCount(plan) : 0;
  document.title = waiting > 0 ? `(${waiting}) Vault Architect` : "Vault Architect";
  render(
    <Tabs shown={[main.shown, side.shown]} live={live} waiting={waiting} onChoose={onChosen} />,
    element("header"),
  );
}

restoreTheme();
host.subscribe(() => host.loadLocal("side") ?? restoreSidebar());
addEventListener("popstate", onHistoryChange);
addEventListener("keydown", (event) => main.view?.onUndoKey(event));
persistCurrentProject(host);
persistSelection(host.selection);
host.subscribe(drawTabs);
host.selection.subscribe(drawTabs);

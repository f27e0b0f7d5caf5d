import type { Host } from "../host";
import { mountView, type MountedView } from "../mount";
import type { ViewDefinition, ViewState } from "../view";

/** The main area or the sidebar. It shows one view at a time, and saves each view's state for the next visit. */
export class Pane {
  shown: ViewDefinition | undefined;
  private mounted: Promise<MountedView> | undefined;

  constructor(
    private readonly element: HTMLElement,
    private readonly host: Host,
  ) {}

  show(view: ViewDefinition | undefined, patch?: object): void {
    if (view === this.shown) return void (patch && this.mounted?.then((mounted) => mounted.setState(patch)));
    void this.mounted?.then((mounted) => mounted.unmount());
    this.shown = view;
    this.element.hidden = !view;
    const content = document.createElement("div");
    this.element.replaceChildren(content);
    const key = `view:${view?.type}`;
    const state = { ...(JSON.parse(this.host.loadLocal(key) ?? "{}") as ViewState), ...patch };
    this.mounted =
      view && mountView(content, this.host, view, state, (next) => this.host.saveLocal(key, JSON.stringify(next)));
  }
}

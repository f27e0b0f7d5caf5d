import type { Host } from "../host";
import { mountView, type MountedView } from "../mount";
import type { ViewDefinition, ViewState } from "../view";

/** The main area or the sidebar. It shows one view at a time, and saves each view's state for the next visit. */
export class Pane {
  shown: ViewDefinition | undefined;
  /** Undefined until the view's code has loaded. */
  view: MountedView | undefined;
  private mounted: Promise<MountedView | undefined> | undefined;
  private readonly loaded = new Set<ViewDefinition>();

  constructor(
    private readonly element: HTMLElement,
    private readonly host: Host,
    private readonly whenLive: () => Promise<void>,
  ) {}

  show(view: ViewDefinition | undefined, patch?: object): void {
    if (view === this.shown) return void (patch && this.mounted?.then((mounted) => mounted?.setState(patch)));
    void this.mounted?.then((mounted) => mounted?.unmount());
    this.shown = view;
    this.view = undefined;
    this.element.hidden = !view;
    const content = document.createElement("div");
    this.element.replaceChildren(content);
    this.mounted = view && this.mount(view, content, patch);
  }

  private async mount(view: ViewDefinition, content: HTMLElement, patch?: object): Promise<MountedView | undefined> {
    // A browser doesn't try a failed import again, so a view's first visit waits for the server.
    if (!this.loaded.has(view)) await this.whenLive();
    if (!content.isConnected) return undefined;
    const key = `view:${view.type}`;
    const state = { ...(JSON.parse(this.host.loadLocal(key) ?? "{}") as ViewState), ...patch };
    const mounted = await mountView(content, this.host, view, state, (next) =>
      this.host.saveLocal(key, JSON.stringify(next)),
    );
    this.loaded.add(view);
    if (content.isConnected) this.view = mounted;
    return mounted;
  }
}

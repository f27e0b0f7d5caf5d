import { Component } from "obsidian";
import { messageOf } from "../../domain/refusal";
import type { Host } from "../../views/host";
import type { MountedView } from "../../views/mount";
import type { ViewDefinition, ViewState } from "../../views/view";
import type { LazyHost } from "../host/lazy-host";

/** Mounts one of our views in an Obsidian element once the plan is loaded, and unmounts it on unload. */
export class ViewContainer extends Component {
  private content: HTMLElement | undefined;
  private mounted: MountedView | undefined;
  private resizeObserver: ResizeObserver | undefined;

  constructor(
    private readonly container: HTMLElement,
    private readonly host: LazyHost,
    private readonly definition: ViewDefinition,
    public state: ViewState,
    private readonly onState?: () => void,
  ) {
    super();
  }

  override onload(): void {
    this.show();
    // A pop-out window has another document, and canvases and observers belong to the one they were made in.
    this.register(this.container.onWindowMigrated(() => this.show()));
  }

  override onunload(): void {
    this.clear();
  }

  setState(patch: object): void {
    this.state = { ...this.state, ...patch };
    this.mounted?.setState(patch);
  }

  onUndoKey(event: KeyboardEvent): void {
    this.mounted?.onUndoKey(event);
  }

  private show(): void {
    this.clear();
    // Without the attribute, a drag on a phone would pull out a sidebar.
    const content = (this.content = this.container.createDiv({ attr: { "data-ignore-swipe": true } }));
    const placeholder = content.createDiv({ cls: "va-loading", text: "Reading the plan…" });
    this.whenVisible()
      .then(() => this.host.get())
      .then((host) => this.mount(host, content, placeholder))
      .catch((error: unknown) => content.setText(`The plan could not be shown: ${messageOf(error)}`));
  }

  /** Obsidian builds a note's blocks outside the document, where a view would find no size and no colours. */
  private whenVisible(): Promise<void> {
    const { ResizeObserver } = this.container.win as typeof window;
    return new Promise((resolve) => {
      this.resizeObserver = new ResizeObserver(([entry]) => entry?.contentRect.width && resolve());
      this.resizeObserver.observe(this.container);
    });
  }

  private async mount(host: Host, content: HTMLElement, placeholder: HTMLElement): Promise<void> {
    const [{ mountView }] = await Promise.all([import("../../views/mount"), this.definition.load()]);
    if (content !== this.content) return;
    placeholder.remove();
    const mounted = await mountView(content, host, this.definition, this.state, (state) => {
      this.state = state;
      this.onState?.();
    });
    if (content === this.content) this.mounted = mounted;
    else mounted.unmount();
  }

  private clear(): void {
    this.resizeObserver?.disconnect();
    this.mounted?.unmount();
    this.content?.remove();
    this.mounted = this.content = undefined;
  }
}

import { Component } from "obsidian";
import { messageOf } from "../../domain/refusal";
import type { Host } from "../../views/host";
import type { MountedView } from "../../views/mount";
import type { ViewDefinition, ViewState } from "../../views/view";
import type { LazyHost } from "../host/lazy-host";

/** One of our views in an element of Obsidian's, from when the plan is read until this unloads. */
export class ViewSlot extends Component {
  private content: HTMLElement | undefined;
  private mounted: MountedView | undefined;
  private sizes: ResizeObserver | undefined;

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

  private show(): void {
    this.clear();
    // Without the attribute, a drag on a phone would pull out a sidebar.
    const content = (this.content = this.container.createDiv({ attr: { "data-ignore-swipe": true } }));
    const waiting = content.createDiv({ cls: "va-waiting", text: "Reading the plan…" });
    this.onScreen()
      .then(() => this.host.get())
      .then((host) => this.mount(host, content, waiting))
      .catch((error: unknown) => content.setText(`The plan could not be shown: ${messageOf(error)}`));
  }

  /** Obsidian builds a note's blocks outside the document, where a view would find no size and no colours. */
  private onScreen(): Promise<void> {
    const { ResizeObserver } = this.container.win as typeof window;
    return new Promise((resolve) => {
      this.sizes = new ResizeObserver(([entry]) => entry?.contentRect.width && resolve());
      this.sizes.observe(this.container);
    });
  }

  private async mount(host: Host, content: HTMLElement, waiting: HTMLElement): Promise<void> {
    const [{ mountView }] = await Promise.all([import("../../views/mount"), this.definition.load()]);
    if (content !== this.content) return;
    waiting.remove();
    const mounted = await mountView(content, host, this.definition, this.state, (state) => {
      this.state = state;
      this.onState?.();
    });
    if (content === this.content) this.mounted = mounted;
    else mounted.unmount();
  }

  private clear(): void {
    this.sizes?.disconnect();
    this.mounted?.unmount();
    this.content?.remove();
    this.mounted = this.content = undefined;
  }
}

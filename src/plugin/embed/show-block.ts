import type { MarkdownRenderChild } from "obsidian";
import { messageForPerson } from "../../domain/refusal";
import type { Host } from "../../views/host";
import type { LazyHost } from "../host/lazy-host";
import { ViewSlot } from "../workspace/view-slot";
import { readBlock, targetOf } from "./read-block";

/** Keeps a code block showing what it names. It says what is wrong meanwhile, and mends when the plan does. */
export function showBlock(block: MarkdownRenderChild, lazy: LazyHost, host: Host, source: string, path: string): void {
  const frame = block.containerEl.createDiv("va-embed");
  let slot: ViewSlot | undefined;

  const isStillThere = (): boolean => {
    const { project, focus } = slot?.state ?? {};
    const plan = project === undefined ? undefined : host.index.planIn(project);
    return plan !== undefined && (focus === undefined || plan.byRef(focus) !== undefined);
  };
  const update = (): void => {
    if (isStillThere()) return;
    if (slot) block.removeChild(slot);
    slot = undefined;
    frame.empty();
    try {
      const request = readBlock(source);
      const state = { ...targetOf(host, request, path), embedded: true };
      frame.setCssProps({ "--va-embed-height": `${request.height}px` });
      slot = block.addChild(new ViewSlot(frame, lazy, request.view, state));
    } catch (error) {
      frame.createEl("p", { cls: "va-error", text: messageForPerson(error) });
    }
  };
  block.register(host.subscribe(update));
  block.register(() => frame.remove());
  update();
}

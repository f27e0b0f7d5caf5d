import type { MarkdownRenderChild } from "obsidian";
import { messageForPerson } from "../../domain/refusal";
import type { Host } from "../../views/host";
import type { LazyHost } from "../host/lazy-host";
import { ViewContainer } from "../workspace/view-container";
import { parseBlock, targetOf } from "./parse-block";

/**
 * Renders a code block's view. If its target is missing, shows the error, and tries again whenever the plan changes.
 */
export function showBlock(
  block: MarkdownRenderChild,
  lazyHost: LazyHost,
  host: Host,
  source: string,
  path: string,
): void {
  const frame = block.containerEl.createDiv("va-embed");
  let viewContainer: ViewContainer | undefined;

  const targetExists = (): boolean => {
    const { project, focus } = viewContainer?.state ?? {};
    const plan = project === undefined ? undefined : host.index.planIn(project);
    return plan !== undefined && (focus === undefined || plan.byRef(focus) !== undefined);
  };
  const update = (): void => {
    if (targetExists()) return;
    if (viewContainer) block.removeChild(viewContainer);
    viewContainer = undefined;
    frame.empty();
    try {
      const request = parseBlock(source);
      const state = { ...targetOf(host, request, path), embedded: true };
      frame.setCssProps({ "--va-embed-height": `${request.height}px` });
      viewContainer = block.addChild(new ViewContainer(frame, lazyHost, request.view, state));
    } catch (error) {
      frame.createEl("p", { cls: "va-error", text: messageForPerson(error) });
    }
  };
  block.register(host.subscribe(update));
  block.register(() => frame.remove());
  update();
}

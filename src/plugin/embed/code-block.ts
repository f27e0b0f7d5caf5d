import { MarkdownRenderChild, type Plugin } from "obsidian";
import type { LazyHost } from "../host/lazy-host";

export const BLOCK_LANGUAGE = "vault-architect";

export function registerCodeBlock(plugin: Plugin, lazy: LazyHost): void {
  // A block lasts as long as its note is drawn, which can be longer than the plugin.
  const blocks = new Set<MarkdownRenderChild>();
  plugin.register(() => blocks.forEach((block) => block.unload()));
  plugin.registerMarkdownCodeBlockProcessor(BLOCK_LANGUAGE, (source, element, context) => {
    const block = new MarkdownRenderChild(element);
    blocks.add(block);
    block.register(() => blocks.delete(block));
    context.addChild(block);
    // Not awaited: the layout waits for a note to be drawn, and the host for the layout.
    lazy.use(async (host) => {
      const { showBlock } = await import("./show-block");
      if (blocks.has(block)) showBlock(block, lazy, host, source, context.sourcePath);
    });
  });
}

import { MarkdownRenderChild, type Plugin } from "obsidian";
import type { LazyHost } from "../host/lazy-host";

export const BLOCK_LANGUAGE = "vault-architect";

export function registerCodeBlock(plugin: Plugin, lazyHost: LazyHost): void {
  // A block stays rendered with its note after the plugin is disabled, so the plugin unloads its blocks itself.
  const blocks = new Set<MarkdownRenderChild>();
  plugin.register(() => blocks.forEach((block) => block.unload()));
  plugin.registerMarkdownCodeBlockProcessor(BLOCK_LANGUAGE, (source, element, context) => {
    const block = new MarkdownRenderChild(element);
    blocks.add(block);
    block.register(() => blocks.delete(block));
    context.addChild(block);
    // Not awaited, which would deadlock: Obsidian's layout waits for this note, and the host waits for the layout.
    lazyHost.use(async (host) => {
      const { showBlock } = await import("./show-block");
      if (blocks.has(block)) showBlock(block, lazyHost, host, source, context.sourcePath);
    });
  });
}

import markdownIt from "markdown-it";
import type * as api from "obsidian";
import { Component } from "./events";
import { asReal, Strict } from "./strict";

export type BlockProcessor = Parameters<api.Plugin["registerMarkdownCodeBlockProcessor"]>[1];
export const blockProcessors = new Map<string, BlockProcessor>();

export class MarkdownRenderChild extends Component implements Partial<api.MarkdownRenderChild> {
  constructor(public containerEl: HTMLElement) {
    super();
  }
}

const withBoxes = (html: string) =>
  html.replace(
    /<li>(\n<p>)?\[(.)\] /g,
    (_, paragraph = "", mark) =>
      `<li class="task-list-item">${paragraph}<input type="checkbox" class="task-list-item-checkbox"${mark === " " ? "" : " checked"}>`,
  );

/** Appends, a moment later. HTML is drawn without its scripts, and code blocks go to the plugins that claim them. */
export class MarkdownRenderer extends Strict {
  static async render(_app: api.App, markdown: string, element: HTMLElement, sourcePath: string, owner: api.Component) {
    await Promise.resolve();
    const parser = markdownIt({ html: true });
    const linked = markdown.replace(
      /```[^]*?```|!?\[\[([^\]|]+)\|?([^\]]*)\]\]/g,
      (code, target?: string, alias?: string) => {
        const [href, label] = [target, alias || target].map((text) => parser.utils.escapeHtml(text ?? ""));
        return target ? `<a class="internal-link" data-href="${href}" href="${href}">${label}</a>` : code;
      },
    );
    const { body } = new DOMParser().parseFromString(withBoxes(parser.render(linked)), "text/html");
    for (const each of body.querySelectorAll("*")) {
      if (each.localName === "script") each.remove();
      for (const name of each.getAttributeNames()) if (name.startsWith("on")) each.removeAttribute(name);
    }
    const blocks = [...body.querySelectorAll("pre > code[class]")];
    element.append(...body.childNodes);
    for (const code of blocks) {
      const process = blockProcessors.get(code.className.replace("language-", ""));
      if (!process) continue;
      const block = element.createDiv(`block-${code.className}`);
      code.parentElement!.replaceWith(block);
      const context = asReal<api.MarkdownPostProcessorContext>({
        sourcePath,
        addChild: (child) => owner.addChild(child),
      });
      await process(code.textContent.replace(/\n$/, ""), block, context);
    }
  }
}

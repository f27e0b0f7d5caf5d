import { Transformer } from "markmap-lib/no-plugins";
import { memoize } from "../../domain/memoize";
import { bodyOf, type Note } from "../../domain/note";
import type { PlanNode } from "../../domain/plan/node";
import { descriptionIn } from "../../notes/log";

/** A heading or list item of a note. */
export interface OutlineItem {
  /** HTML that markdown-it wrote, with all of the note's own HTML escaped. */
  readonly content: string;
  readonly children: readonly OutlineItem[];
}

interface Markdown {
  set(options: { html: boolean }): void;
  disable(rules: string[]): void;
}

const MAX_CHARS = 4_000;
const OUTLINE_LINE = /^\s*(?:#{1,6}|[-*+]|\d+[.)]) /m;

let transformer: Transformer | undefined;

/** Tells without parsing whether there is anything to unfold. */
export function hasOutline(note: Note): boolean {
  return OUTLINE_LINE.test(descriptionIn(bodyOf(note)));
}

/** The headings and lists of a node's description, such as its "Done when". */
export const outlineOf = memoize(
  (node: PlanNode) => node.version,
  (node) => transform(descriptionIn(bodyOf(node.note))),
);

function transform(description: string): readonly OutlineItem[] {
  if (!transformer) {
    transformer = new Transformer([]);
    const markdown = transformer.md as Markdown;
    // markmap inserts this HTML as it is, so it must contain no scripts, images or links.
    markdown.set({ html: false });
    markdown.disable(["image", "link", "autolink", "reference"]);
  }
  const text = description.length > MAX_CHARS ? `${description.slice(0, MAX_CHARS)}\n\n# …` : description;
  const plain = text
    .replace(/!?\[\[(?:[^[\]|\n]*\|)?([^[\]\n]*)\]\]/g, "$1")
    .replace(/^(\s*[-*+] )\[([ xX])\]/gm, (_, bullet: string, tick: string) => bullet + (tick === " " ? "☐" : "☑"));
  const { root } = transformer.transform(plain) as { root: OutlineItem };
  return root.content ? [root] : root.children;
}

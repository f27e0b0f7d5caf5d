import type { Headline } from "../outline/headline";
import { hasBox, type OutlineItem, type Outline } from "../outline/items";

const NUMBERED = /^(?:phase|milestone|stage|sprint|step|task) \d/i;

/** Roadmaps list their phases as checkboxes, and then give each a section. Returns each such box's section. */
export function summariesIn(
  outline: Outline,
  headlineOf: (item: OutlineItem) => Headline,
): Map<OutlineItem, OutlineItem> {
  const below = ({ children }: Outline): OutlineItem[] => children.flatMap((child) => [child, ...below(child)]);
  const numbered = below(outline).filter((item) => NUMBERED.test(headlineOf(item).title));
  const sections = new Map(
    numbered.filter(({ line }) => line.kind === "heading").map((item) => [headlineOf(item).title, item]),
  );
  const summaries = new Map<OutlineItem, OutlineItem>();
  for (const item of numbered) {
    const section = sections.get(headlineOf(item).title);
    const isLoneBox = item.line.kind === "bullet" && hasBox(item) && item.children.length === 0;
    if (section && isLoneBox && item.line.number < section.line.number) summaries.set(item, section);
  }
  return summaries;
}

import { byLineNumber, hasBox, type Outline, type OutlineItem } from "../outline/items";

const BOLD_LABEL = /^\*\*([^*]+?):?\*\*:?([^\p{L}]*|\s\(.*\))$/u;

/** Makes headings of bold lines that divide a section's checkboxes into lists. A lone one is only a caption. */
export function promoteLabels(container: Outline): void {
  for (const child of container.children) if (child.line.kind === "heading") promoteLabels(child);
  const items = new Map(container.children.map((item) => [item.line, item]));
  const groups: OutlineItem[] = [];
  let group: OutlineItem | undefined;
  for (const line of [...container.text.filter(({ content }) => content), ...items.keys()].sort(byLineNumber)) {
    if (line.kind === "bullet" && items.has(line)) {
      group?.children.push(items.get(line)!);
      continue;
    }
    const label = line.kind === "text" && !("finalText" in line) ? BOLD_LABEL.exec(line.content) : null;
    const content = label && label[1]! + label[2]!;
    group = content ? { line: { ...line, kind: "heading", content }, text: [], children: [] } : undefined;
    if (group) groups.push(group);
  }
  const lists = groups.filter(({ children }) => children.some(hasBox));
  if (lists.length < 2) return;
  const moved = new Set(lists.flatMap((list) => [list, ...list.children]).map(({ line }) => line.number));
  container.text = container.text.filter(({ number }) => !moved.has(number));
  container.children = [...lists, ...container.children.filter(({ line }) => !moved.has(line.number))].sort((a, b) =>
    byLineNumber(a.line, b.line),
  );
}

/** Under a bullet that only says "steps:", the checkboxes belong to the item above, and the bullet is its text. */
export function liftSteps(container: Outline): void {
  container.children = container.children.flatMap((item) => {
    liftSteps(item);
    const isLabel = item.line.kind === "bullet" && /^(?:steps|subtasks):$/i.test(item.line.content);
    return isLabel ? [item, ...item.children.splice(0)] : [item];
  });
}

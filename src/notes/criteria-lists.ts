import { boxAt, itemBox, type Box } from "./boxes";
import { readVisible, type VisibleLine } from "./markdown/lines";
import { logSectionOf } from "./prose";

export type CriteriaKind = "criteria" | "rework";

/** A label such as "Done when", with the boxes under it. */
export interface CriteriaList {
  readonly kind: CriteriaKind;
  readonly label: VisibleLine;
  readonly boxes: Box[];
}

const MAY_HAVE_LABEL = /done\s+when|acceptance\s+criteria|rework/i;
/** Emoji, emphasis and numbering may come first. */
const LABEL = /^(?::\w+:|ℹ)?\P{L}*(?:(?:[a-z]|[ivx]+)[.)]\P{L}+)?(?:done\s+when|acceptance\s+criteria)(?!\p{L})/iu;
const CALLOUT = /^\[![^\]]*\][+-]?\s*/;
const BOLD_LINE = /^(?:\*\*[^*]+\*\*|__[^_]+__):?$/;
const LIST_MARKER = /^(?:[-*+]|\d+[.)])\s+/;
/** A label that is not a heading ends at the next heading of any level, or the next bold line. */
const PLAIN_LEVEL = 7;

const levelOf = ({ block, isFirst }: VisibleLine): number => (isFirst && block.headingLevel) || PLAIN_LEVEL;

export function criteriaListsIn(body: string): CriteriaList[] {
  if (!MAY_HAVE_LABEL.test(body)) return [];
  const log = logSectionOf(body);
  const lists: CriteriaList[] = [];
  const open: CriteriaList[] = [];
  for (const line of readVisible(body).lines) {
    const box = boxOn(line);
    const kind = box ? undefined : labelKind(line);
    for (let list = open.at(-1); list && endsAt(list, line, kind); list = open.at(-1)) open.pop();
    if (log && line.start >= log.start && line.start < log.end) continue;
    if (box?.text) open.at(-1)?.boxes.push(box);
    if (!kind) continue;
    const list = { kind, label: line, boxes: [] };
    lists.push(list);
    open.push(list);
  }
  return lists;
}

/** A list that is indented too far is not drawn as one, but its boxes were still meant. */
function boxOn(line: VisibleLine): Box | undefined {
  const marker = LIST_MARKER.exec(line.text)?.[0];
  return marker ? boxAt(line, marker.length) : itemBox(line);
}

function labelKind(line: VisibleLine): CriteriaKind | undefined {
  const isHeading = levelOf(line) < PLAIN_LEVEL;
  if (isHeading && line.text.toLowerCase() === "rework") return "rework";
  const title = line.text.replace(CALLOUT, "");
  const label = LABEL.exec(title)?.[0];
  if (!label) return undefined;
  const isTitle = isHeading || title !== line.text || BOLD_LINE.test(title) || title.endsWith(":");
  const isSentence = /^\s+\p{L}/u.test(title.slice(label.length));
  return isTitle || !isSentence ? "criteria" : undefined;
}

function endsAt({ label, boxes }: CriteriaList, line: VisibleLine, startsList: CriteriaKind | undefined): boolean {
  const { container } = label.block;
  // A bullet or callout that has boxes inside it is the whole list.
  if (container && line.start >= container.end && (boxes[0]?.at ?? Infinity) < container.end) return true;
  const { block } = line;
  // A paragraph that follows a list with no blank line between counts as part of its last item.
  const isNested = block.container !== undefined && block.container !== container && line.isFirst;
  const isTitle = levelOf(line) < PLAIN_LEVEL || startsList !== undefined || BOLD_LINE.test(line.text);
  return isTitle && !isNested && levelOf(line) <= levelOf(label);
}

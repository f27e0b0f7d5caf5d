import { isClosed, isCounted } from "../../domain/life-cycle/status-traits";
import { LIMITS } from "../../domain/limits";
import { Multimap } from "../../domain/multimap";
import { Refusal } from "../../domain/refusal";
import { fenced, paragraphs } from "../note-text";
import { notesOf, type ImportedPlan, type ImportedNode, type ImportedNote } from "../imported-plan";

/** Where a source breaks our rules, keeps the item in the nearest form that is allowed, and says so. */
export function normalizeImport(sketch: ImportedPlan): void {
  for (const note of notesOf(sketch)) mendText(note, sketch);
  for (const node of sketch.nodes) mendRelease(node, sketch);
  mendNames(sketch);
  sketch.title &&= oneLine(sketch.title, sketch);
  checkSize("The text about the whole plan", sketch.description);
  sketch.nodes = parentsFirst(sketch);
  if (!sketch.isExported) holdOpenChildren(sketch);
}

const SHORTENED_TO = 100;

/** Our own export has titles as they were typed, tabs and all. */
const oneLine = (text: string, { isExported }: ImportedPlan): string =>
  text.replace(isExported ? /[\r\n]+/g : /\p{Cc}+/gu, " ").trim();
const shortened = (title: string): string =>
  `${[...title.slice(0, 2 * SHORTENED_TO)].slice(0, SHORTENED_TO).join("").trimEnd()}…`;

/** With room for the properties. Found here, it stops an import before a vault is made for it. */
function checkSize(what: string, text: string): void {
  const most = LIMITS.noteBytes - 10 * LIMITS.titleChars;
  if (text.length * 3 > most && new TextEncoder().encode(text).length > most)
    throw new Refusal("over-limit", `${what} passes the limit of ${LIMITS.noteBytes} bytes for a note. Split it.`);
}

/** A name must change as the title that it stands for does. */
function mendNames(sketch: ImportedPlan): void {
  const mended = (names: string[]): string[] => names.map((name) => oneLine(name, sketch));
  for (const node of sketch.nodes) node.dependsOn = mended(node.dependsOn);
  for (const doc of sketch.docs) doc.attachedTo = mended(doc.attachedTo);
  for (const requirement of sketch.requirements) {
    requirement.appliesTo = mended(requirement.appliesTo);
    requirement.supersedes = mended(requirement.supersedes);
  }
}

/** A release that is only named becomes a note with that title. */
function mendRelease(node: ImportedNode, sketch: ImportedPlan): void {
  const { remarks } = sketch;
  node.release &&= oneLine(node.release, sketch);
  if (!node.release || node.release.length <= LIMITS.titleChars) return;
  node.body = paragraphs(node.body, `Its release in the source: ${node.release}`);
  node.release = shortened(node.release);
  remarks.push({ what: "The release's title is too long; the whole of it ends the text", item: node.title });
}

function mendText(note: ImportedNote, sketch: ImportedPlan): void {
  const { remarks } = sketch;
  const typed = note.title;
  note.title = oneLine(typed, sketch);
  if (!note.title) {
    note.title = "Untitled";
    remarks.push({ what: "Has no title", item: note.key });
  } else if (note.title.length > LIMITS.titleChars) {
    note.title = shortened(note.title);
    note.body = paragraphs(typed, note.body);
    remarks.push({ what: "The title is too long; the whole of it starts the text", item: note.title });
  }
  checkSize(`The text of "${note.title}"`, note.body);
  if (/^<{7}(?: |$)/m.test(note.body)) {
    note.body = fenced(note.body, "");
    remarks.push({ what: "Has conflict markers, so its text is in a code block", item: note.title });
  }
}

/** Tree order. A node in a loop of parents, or past the depth limit, moves to the top. */
function parentsFirst({ nodes, remarks }: ImportedPlan): ImportedNode[] {
  const byKey = new Map(nodes.map((node) => [node.key, node]));
  const parentOf = (node: ImportedNode) => (node.parent === undefined ? undefined : byKey.get(node.parent));
  const children = new Multimap<string, ImportedNode>();
  for (const node of nodes) if (node.parent !== undefined) children.add(node.parent, node);

  const ordered = new Set<ImportedNode>();
  const cutLoose = (node: ImportedNode, what: string) => {
    remarks.push({ what, item: node.title });
    node.body = paragraphs(node.body, `Its parent in the source: ${parentOf(node)?.title}`);
    node.parent = undefined;
    return node;
  };
  const addTree = (root: ImportedNode) => {
    const waiting = [{ node: root, depth: 1 }];
    for (let next = waiting.pop(); next; next = waiting.pop()) {
      const { node, depth } = next;
      if (ordered.has(node)) continue;
      if (depth > LIMITS.depth) cutLoose(node, `Nested more than ${LIMITS.depth} deep, so placed at the top`);
      ordered.add(node);
      const below = (depth > LIMITS.depth ? 1 : depth) + 1;
      for (const child of children.get(node.key).toReversed()) waiting.push({ node: child, depth: below });
    }
  };
  for (const node of nodes) if (!parentOf(node)) addTree(node);
  for (const node of nodes) {
    if (ordered.has(node)) continue;
    const climbed = new Set<ImportedNode>();
    let top = node;
    for (; !climbed.has(top); top = parentOf(top)!) climbed.add(top);
    addTree(cutLoose(top, "Its parents form a loop, so it is placed at the top"));
  }
  return [...ordered];
}

/** Counted, such a child would reopen its parent and hold up all that depends on it. */
function holdOpenChildren({ nodes, remarks }: ImportedPlan): void {
  const closed = new Set<string | undefined>();
  const hasOpenWork = keysOfOpenWork(nodes);
  for (const node of nodes) {
    if (node.status && isClosed(node.status)) closed.add(node.key);
    else if (closed.has(node.parent) && hasOpenWork.has(node.key) && node.status !== "draft") {
      remarks.push({ what: "Open under a closed parent, so it is a draft", item: node.title });
      node.status = "draft";
    }
  }
}

/** The keys of nodes that are open themselves or, having no status of their own, hold something open. */
function keysOfOpenWork(nodes: readonly ImportedNode[]): Set<string | undefined> {
  const [open, parents] = [new Set<string | undefined>(), new Set(nodes.map((node) => node.parent))];
  for (const { key, parent, status = parents.has(key) ? undefined : "todo" } of nodes.toReversed()) {
    if (status ? isCounted(status) && status !== "done" : open.has(key)) open.add(key).add(parent);
  }
  return open;
}

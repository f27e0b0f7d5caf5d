import { isCounted } from "../../domain/life-cycle/status-traits";
import { exceedsBytes, LIMITS } from "../../domain/limits";
import { Multimap } from "../../domain/multimap";
import { Refusal } from "../../domain/refusal";
import { notesOf, type ImportedNode, type ImportedNote, type ImportedPlan } from "../imported-plan";
import { fenced, paragraphs } from "../note-text";

/** Where a source breaks our rules, keeps the item in the nearest form that is allowed, and says so. */
export function normalizeImport(plan: ImportedPlan): void {
  for (const note of notesOf(plan)) normalizeText(note, plan);
  for (const node of plan.nodes) normalizeRelease(node, plan);
  normalizeNames(plan);
  plan.title &&= oneLine(plan.title, plan);
  checkSize("The text about the whole plan", plan.description);
  plan.nodes = parentsFirst(plan);
  if (!plan.isExported) draftOpenChildren(plan);
}

const SHORTENED_TO = 100;

/** Our own export has titles as they were typed, tabs and all. */
const oneLine = (text: string, { isExported }: ImportedPlan): string =>
  text.replace(isExported ? /[\r\n]+/g : /\p{Cc}+/gu, " ").trim();
const shortened = (title: string): string =>
  `${[...title.slice(0, 2 * SHORTENED_TO)].slice(0, SHORTENED_TO).join("").trimEnd()}…`;

/** Leaves room for the properties. Checked this early so that no vault is made for an import that will fail. */
function checkSize(what: string, text: string): void {
  const maxBytes = LIMITS.noteBytes - 10 * LIMITS.titleChars;
  if (exceedsBytes(text, maxBytes))
    throw new Refusal("over-limit", `${what} passes the limit of ${LIMITS.noteBytes} bytes for a note. Split it.`);
}

/** References by title are normalized as the titles are, so that they still match. */
function normalizeNames(plan: ImportedPlan): void {
  const normalized = (names: string[]): string[] => names.map((name) => oneLine(name, plan));
  for (const node of plan.nodes) node.dependsOn = normalized(node.dependsOn);
  for (const lesson of plan.lessons) lesson.appliesTo = normalized(lesson.appliesTo);
  for (const doc of plan.docs) doc.attachedTo = normalized(doc.attachedTo);
  for (const requirement of plan.requirements) {
    requirement.appliesTo = normalized(requirement.appliesTo);
    requirement.supersedes = normalized(requirement.supersedes);
  }
}

/** A release that is only named becomes a note with that title. */
function normalizeRelease(node: ImportedNode, plan: ImportedPlan): void {
  const { warnings } = plan;
  node.release &&= oneLine(node.release, plan);
  if (!node.release || node.release.length <= LIMITS.titleChars) return;
  node.body = paragraphs(node.body, `Its release in the source: ${node.release}`);
  node.release = shortened(node.release);
  warnings.push({ what: "The release's title is too long; the whole of it ends the text", item: node.title });
}

export function normalizeText(note: ImportedNote, plan: ImportedPlan): void {
  const { warnings } = plan;
  const typed = note.title;
  note.title = oneLine(typed, plan);
  if (!note.title) {
    note.title = "Untitled";
    warnings.push({ what: "Has no title", item: note.key });
  } else if (note.title.length > LIMITS.titleChars) {
    note.title = shortened(note.title);
    note.body = paragraphs(typed, note.body);
    warnings.push({ what: "The title is too long; the whole of it starts the text", item: note.title });
  }
  checkSize(`The text of "${note.title}"`, note.body);
  if (/^<{7}(?: |$)/m.test(note.body)) {
    note.body = fenced(note.body, "");
    warnings.push({ what: "Has conflict markers, so its text is in a code block", item: note.title });
  }
}

/** Tree order. A node in a loop of parents, or past the depth limit, moves to the top. */
function parentsFirst({ nodes, warnings }: ImportedPlan): ImportedNode[] {
  const byKey = new Map(nodes.map((node) => [node.key, node]));
  const parentOf = (node: ImportedNode) => (node.parent === undefined ? undefined : byKey.get(node.parent));
  const children = new Multimap<string, ImportedNode>();
  for (const node of nodes) if (node.parent !== undefined) children.add(node.parent, node);

  const ordered = new Set<ImportedNode>();
  const moveToTop = (node: ImportedNode, what: string) => {
    warnings.push({ what, item: node.title });
    node.body = paragraphs(node.body, `Its parent in the source: ${parentOf(node)?.title}`);
    node.parent = undefined;
    return node;
  };
  const addTree = (root: ImportedNode) => {
    const waiting = [{ node: root, depth: 1 }];
    for (let next = waiting.pop(); next; next = waiting.pop()) {
      const { node, depth } = next;
      if (ordered.has(node)) continue;
      if (depth > LIMITS.depth) moveToTop(node, `Nested more than ${LIMITS.depth} deep, so placed at the top`);
      ordered.add(node);
      const below = (depth > LIMITS.depth ? 1 : depth) + 1;
      for (const child of children.get(node.key).toReversed()) waiting.push({ node: child, depth: below });
    }
  };
  for (const node of nodes) if (!parentOf(node)) addTree(node);
  for (const node of nodes) {
    if (ordered.has(node)) continue;
    const visited = new Set<ImportedNode>();
    let top = node;
    for (; !visited.has(top); top = parentOf(top)!) visited.add(top);
    addTree(moveToTop(top, "Its parents form a loop, so it is placed at the top"));
  }
  return [...ordered];
}

/** Open work that ended with its parent becomes a draft. Otherwise it would reopen the parent and block its dependants. */
function draftOpenChildren({ nodes, warnings, doneEndsChildren }: ImportedPlan): void {
  const closed = new Set<string | undefined>();
  const hasOpenWork = keysOfOpenWork(nodes);
  for (const node of nodes) {
    const isEnded =
      node.status === "done"
        ? doneEndsChildren || node.isArchived || closed.has(node.parent)
        : node.status === "cancelled";
    if (isEnded) closed.add(node.key);
    else if (closed.has(node.parent) && hasOpenWork.has(node.key) && node.status !== "draft") {
      warnings.push({ what: "Open under a closed parent, so it is a draft", item: node.title });
      node.status = "draft";
    }
  }
}

/** The keys of nodes that are open themselves or, having no status of their own, have an open descendant. */
function keysOfOpenWork(nodes: readonly ImportedNode[]): Set<string | undefined> {
  const [open, parents] = [new Set<string | undefined>(), new Set(nodes.map((node) => node.parent))];
  for (const { key, parent, status = parents.has(key) ? undefined : "todo" } of nodes.toReversed()) {
    if (status ? isCounted(status) && status !== "done" : open.has(key)) open.add(key).add(parent);
  }
  return open;
}

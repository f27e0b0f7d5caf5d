import { digest } from "../../domain/ids";
import { isClosed } from "../../domain/life-cycle/status-traits";
import { PLAIN_PROPERTIES, type PlainName } from "../../domain/properties/plain-properties";
import {
  booleanWords,
  kindWords,
  priorityWords,
  releaseStatusWords,
  requirementStatusWords,
  statusWords,
} from "../../domain/spellings";
import type { Status } from "../../domain/vocabulary";
import {
  emptyImportedPlan,
  uniqueKeys,
  type ImportedNode,
  type ImportedNote,
  type ImportedPlan,
} from "../imported-plan";
import { paragraphs } from "../note-text";
import { fieldReader, type FieldReader } from "./field-reader";
import type { Field } from "./fields";
import { readHeadline } from "./headline";
import { descriptionOf, type Outline, type OutlineItem } from "./items";

/**
 * Turns each item into a note. A note's key is its `id:`, or else follows from the titles that lead to it.
 * `readsLessons` is off where only nodes are expected, since a custom scheme may have a level named "lesson".
 */
export function outlineToPlan(
  outline: Outline,
  { headlineOf = (item: OutlineItem) => readHeadline(item.line.content), readsLessons = false } = {},
): ImportedPlan {
  const plan: ImportedPlan = { ...emptyImportedPlan(), description: descriptionOf(outline) };
  const unique = uniqueKeys();
  const visit = (item: OutlineItem, parent?: ImportedNode): void => {
    const headline = headlineOf(item);
    const { title, lead, box } = headline;
    const reader = fieldReader(headline);
    const key = unique(reader.one("id") ?? digest(`${parent?.key ?? ""}/${title}`) + digest(title));
    const blank = { key, title, body: "" };
    const isLesson = readsLessons && !box && !parent && headline.fields.level?.[0]?.toLowerCase() === "lesson";
    const note = isLesson ? addLesson(plan, blank, reader) : addNote(plan, blank, reader, box, parent);
    const unread = reader.unread();
    for (const { what, text } of unread) plan.warnings.push({ what, item: `line ${item.line.number}: ${text}` });
    const lost = unread.map(({ text }) => text).filter((text) => !title.includes(text));
    note.body = paragraphs(lead, descriptionOf(item), ...lost);
    const node = plan.nodes.at(-1);
    for (const child of item.children) visit(child, node === note ? node : parent);
  };
  for (const item of outline.children) visit(item);
  return plan;
}

const keywordsIn = ({ all }: FieldReader): string | undefined => all("keywords").join(", ") || undefined;

function addLesson(plan: ImportedPlan, note: ImportedNote, reader: FieldReader): ImportedNote {
  const { all } = reader;
  // Marks the field as read.
  all("level");
  const lesson = { ...note, appliesTo: all("applies_to"), files: all("files"), keywords: keywordsIn(reader) };
  plan.lessons.push(lesson);
  return lesson;
}

function addNote(
  plan: ImportedPlan,
  note: ImportedNote,
  reader: FieldReader,
  box?: Status,
  parent?: ImportedNode,
): ImportedNote {
  const { one, all, word } = reader;
  const add = <T>(list: T[], added: T) => list[list.push(added) - 1]!;
  const targets = (field: Field) => {
    const named = all(field);
    return named.length > 0 || !parent ? named : [parent.key];
  };
  const level = one("level")?.toLowerCase();
  if (level === "release") {
    return add(plan.releases, { ...note, status: word("status", releaseStatusWords), date: one("date") });
  }
  if (level === "requirement") {
    return add(plan.requirements, {
      ...note,
      kind: word("kind", kindWords) ?? "FR",
      status: word("status", requirementStatusWords) ?? "active",
      appliesTo: targets("applies_to"),
      supersedes: all("supersedes"),
      files: all("files"),
      keywords: keywordsIn(reader),
      checks: {
        forbid: all("forbid"),
        read_only: word("read_only", booleanWords) === "true",
        verify: all("verify"),
        testable: word("testable", booleanWords) !== "false",
      },
    });
  }
  if (level === "doc" || level === "diagram") {
    return add(plan.docs, { ...note, type: level, attachedTo: targets("attached_to") });
  }
  const inherited = parent?.status && isClosed(parent.status) ? parent.status : undefined;
  const tags = all("tags");
  const plain = PLAIN_PROPERTIES.map(({ name, key, type }) => [name, type.input.kind === "list" ? all(key) : one(key)]);
  return add(plan.nodes, {
    key: note.key,
    title: note.title,
    body: note.body,
    parent: parent?.key,
    level,
    status: word("status", statusWords) ?? box ?? inherited,
    priority: word("priority", priorityWords),
    release: one("release"),
    dependsOn: all("depends_on"),
    foundIn: one("found_in"),
    ...(Object.fromEntries(plain) as Pick<ImportedNode, PlainName>),
    // People write `#ui #forms` as one item.
    tags: tags.flatMap((typed) => typed.split(/(?:^|\s)#/).flatMap((tag) => tag.trim() || [])),
  });
}

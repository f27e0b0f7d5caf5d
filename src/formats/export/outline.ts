import { bodyOf } from "../../domain/note";
import { foldName } from "../../domain/paths";
import type { Attachment, Item } from "../../domain/plan/item";
import type { PlanNode } from "../../domain/plan/node";
import type { Plan } from "../../domain/plan/plan";
import { PLAIN_PROPERTIES, textsOf } from "../../domain/properties/plain-properties";
import { writeFields, type WrittenFields } from "../outline/fields";
import { readHeadline } from "../outline/headline";
import { isCriteriaLabel } from "../outline/items";

/** The plan as a markdown outline that imports back to the same plan. */
export function toOutline(plan: Plan): string {
  const uses = new Map<string, number>();
  for (const { title } of plan.items()) uses.set(foldName(title), (uses.get(foldName(title)) ?? 0) + 1);
  const idIfNeeded = (item: Item) => (uses.get(foldName(item.title)) === 1 ? undefined : item.ref);
  const nameOf = (item: Item) => idIfNeeded(item) ?? item.title;
  // A link that leads nowhere is passed on: dropped, it would widen a requirement to the whole project.
  const targetsOf = (item: Attachment) => (item.targets.length > 0 ? item.targets.map(nameOf) : item.note.targets);
  const bullet = (item: Item, fields: WrittenFields, depth = 0, box = "") =>
    `${"  ".repeat(depth)}- ${headline(box, item.title, { ...fields, id: idIfNeeded(item) })}\n${text(item, depth + 1)}`;

  const nodeFields = ({ level, status, note, ownRelease, dependsOn, foundIn }: PlanNode): WrittenFields => ({
    level,
    status: status === "todo" || status === "done" ? undefined : status,
    release: note.release === null ? "none" : ownRelease && nameOf(ownRelease),
    priority: note.priority,
    depends_on: dependsOn.map(nameOf),
    found_in: foundIn && nameOf(foundIn),
    ...Object.fromEntries(PLAIN_PROPERTIES.map((property) => [property.key, textsOf(note, property)])),
  });
  const { project } = plan;
  const { scheme, levels, verify, knownToFail, prepare } = project.note;
  const title = headline("", project.title, {
    type: "project",
    scheme,
    levels: scheme === "custom" ? levels : [],
    verify,
    known_to_fail: knownToFail,
    prepare,
  });
  const groups = [
    [`# ${title}\n`],
    [text(project, 0)],
    plan.releases.map((release) =>
      bullet(release, { type: "release", status: release.note.status, date: release.note.date }),
    ),
    plan.nodes.map((node) => bullet(node, nodeFields(node), node.depth, node.status === "done" ? "[x] " : "[ ] ")),
    plan.requirements.map((requirement) => {
      const { kind, status, files, forbid, readOnly, verify, testable, keywords } = requirement.note;
      const flags = { read_only: readOnly ? "true" : [], testable: testable ? [] : "false" };
      const links = { applies_to: targetsOf(requirement), supersedes: requirement.supersedes.map(nameOf) };
      return bullet(requirement, {
        type: "requirement",
        kind,
        status,
        ...links,
        files,
        keywords,
        forbid,
        verify,
        ...flags,
      });
    }),
    plan.lessons.map((lesson) =>
      bullet(lesson, {
        type: "lesson",
        applies_to: lesson.projectWide ? [] : targetsOf(lesson),
        files: lesson.note.files,
        keywords: lesson.note.keywords,
      }),
    ),
    plan.docs.map((doc) => bullet(doc, { type: doc.note.type, attached_to: targetsOf(doc) })),
  ];
  const outline = groups
    .map((lines) => lines.join(""))
    .filter(Boolean)
    .join("\n");
  // As markdown reads it. An import takes a file with a NUL for UTF-16.
  return outline.replaceAll("\0", "\uFFFD");
}

/** A title that would be misread, or shown as HTML, goes in quotes among the fields. */
function headline(box: string, title: string, fields: WrittenFields): string {
  const plain = `${box}${title} ${writeFields(fields)}`;
  const isSafe = !title.includes("<") && readHeadline(plain).title === title;
  return isSafe ? plain : box + writeFields({ title, ...fields });
}

/** Anything more than a line of prose is quoted, so that its bullets and headings stay text. */
function text(item: Item, depth: number): string {
  const body = bodyOf(item.note)
    .replace(/^\s*\n/, "")
    .trimEnd();
  if (!body) return "";
  const quote = /^\p{L}.*$/u.test(body) && !isCriteriaLabel(body) ? "" : "> ";
  return body
    .split(/\r\n?|\n/)
    .map((line) => `${"  ".repeat(depth)}${line ? quote + line : ">"}\n`)
    .join("");
}

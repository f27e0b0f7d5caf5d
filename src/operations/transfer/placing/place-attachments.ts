import { ruleCheckChanges } from "../../../domain/checks/check-fields";
import { DOC, LESSON, NODE, REQUIREMENT, type Item, type Kind } from "../../../domain/plan/item";
import type { NoteChanges, NoteKey } from "../../../domain/properties/tables";
import { listOrNothing } from "../../../domain/properties/value-types";
import type { ImportedPlan, ImportedRequirement } from "../../../formats/imported-plan";
import { propertiesOf } from "../../../store/references";
import { findOrCreate, sourceOf } from "./matching";
import type { Placement } from "./placement";
import { resolveName } from "./resolve-name";

export function placeAttachments(placement: Placement, { requirements, lessons, docs }: ImportedPlan): void {
  const { change, placed, created } = placement;
  const { names } = change.plan;
  // Saves writing a note twice. A link that can't be made yet, or is a mistake to report, is added below.
  const linked = new Set<readonly string[]>();
  const linksToPlaced = (keys: readonly string[]): string[] | undefined => {
    const nodes = keys.flatMap((key) => placed.get(key) ?? []).filter(NODE.has);
    if (nodes.length < keys.length) return undefined;
    linked.add(keys);
    return listOrNothing(nodes.map((node) => change.linkTo(node)));
  };
  for (const requirement of requirements) {
    const { title, body, kind, status, files, keywords, checks = {} } = requirement;
    findOrCreate(placement, REQUIREMENT, requirement, names.named(title, REQUIREMENT), (source) => {
      const applies_to = linksToPlaced(requirement.appliesTo);
      const properties = {
        kind,
        status,
        files: listOrNothing(files),
        keywords,
        ...ruleCheckChanges(checks),
        source,
        applies_to,
      };
      return change.create(REQUIREMENT, { type: "requirement", title, body, properties });
    });
  }
  for (const lesson of lessons) {
    const { title, body, files, keywords } = lesson;
    findOrCreate(placement, LESSON, lesson, names.named(title, LESSON), (source) =>
      change.create(LESSON, {
        type: "lesson",
        title,
        body,
        properties: { files: listOrNothing(files), keywords, source },
      }),
    );
  }
  for (const doc of docs) {
    const { type, title, body } = doc;
    findOrCreate(placement, DOC, doc, names.named(title, DOC), (source) =>
      change.create(DOC, { type, title, body, properties: { source, attached_to: linksToPlaced(doc.attachedTo) } }),
    );
  }

  const link = (key: string, property: NoteKey, kind: Kind<Item>, targets: readonly string[]) => {
    const item = placed.get(key);
    if (!item || !created.has(item) || targets.length === 0 || linked.has(targets)) return;
    const links = targets.map((name) => {
      const target = resolveName(placement, kind, name, item, "missing target");
      // Left out, it would widen a requirement to the whole project. As a broken link it is a problem to fix.
      return target ? change.linkTo(target) : `[[${name}]]`;
    });
    change.set<NoteChanges>(item, { [property]: links });
  };
  for (const { key, appliesTo, supersedes } of requirements) {
    link(key, "applies_to", NODE, appliesTo);
    link(key, "supersedes", REQUIREMENT, supersedes);
  }
  for (const requirement of requirements) bindNewNodes(placement, requirement);
  for (const { key, appliesTo } of lessons) link(key, "applies_to", NODE, appliesTo);
  for (const { key, attachedTo } of docs) link(key, "attached_to", NODE, attachedTo);
}

/**
 * A requirement from an earlier import also binds the new nodes that name it, and if it moved within the source, the
 * nodes at its new place. One on the project does already.
 */
function bindNewNodes(placement: Placement, { key, formerKeys, appliesTo }: ImportedRequirement): void {
  const { change, imported, placed, created } = placement;
  const earlier = imported.get(key);
  if (!earlier || !REQUIREMENT.has(earlier) || earlier.targets.length === 0) return;
  const hasMoved = formerKeys?.some((former) => sourceOf(placement, former) === earlier.note.source);
  if (hasMoved) change.set<NoteChanges>(earlier, { source: sourceOf(placement, key) });
  const added = appliesTo
    .flatMap((name) => placed.get(name) ?? [])
    .filter(NODE.has)
    .filter((node) => created.has(node) || (hasMoved && !earlier.targets.includes(node)));
  if (added.length === 0) return;
  const links = [...propertiesOf(earlier.note).list("applies_to"), ...added.map((node) => change.linkTo(node))];
  change.set<NoteChanges>(earlier, { applies_to: links });
}

import { TARGET_PROPERTY, type Note } from "../domain/note";
import { ANY_NOTE, Attachment, NODE, type Item } from "../domain/plan/item";
import type { Plan } from "../domain/plan/plan";
import type { NoteChanges, NoteKey } from "../domain/properties/tables";
import { targetsIn } from "../notes/links";
import { readFrontmatter } from "../notes/properties/frontmatter";
import { PropertyReader } from "../notes/property-reader";
import type { PlanChange } from "./plan-change";

/** One link in a note's properties. */
export interface Reference {
  readonly path: string;
  readonly property: NoteKey;
  readonly target: string;
}

const SINGLE = ["parent", "release", "found_in"];

export function propertiesOf(note: Note): PropertyReader {
  return new PropertyReader(readFrontmatter(note.text)?.properties);
}

/** The properties through which `holder` points at `item`. */
function propertiesPointing(referrer: Item, item: Item): NoteKey[] {
  const links: Partial<Record<NoteKey, readonly (Item | undefined)[]>> = {};
  if (NODE.has(referrer)) {
    const { namedParent, ownRelease, dependsOn, foundIn } = referrer;
    Object.assign(links, { parent: [namedParent], release: [ownRelease], depends_on: dependsOn, found_in: [foundIn] });
  } else if (referrer instanceof Attachment) {
    const { note, targets, supersedes, planned } = referrer as Attachment;
    Object.assign(links, { [TARGET_PROPERTY[note.type]]: targets, supersedes, planned });
  }
  return (Object.keys(links) as NoteKey[]).filter((property) => links[property]?.includes(item));
}

export function referencesTo(plan: Plan, item: Item): Reference[] {
  return [...plan.referrersOf(item)].flatMap((referrer) =>
    propertiesPointing(referrer, item).flatMap((property) =>
      propertiesOf(referrer.note)
        .links(property)
        .filter((target) =>
          plan.names.linked(target, referrer.path, { ...ANY_NOTE, has: sameType(item) }).includes(item),
        )
        .map((target) => ({ path: referrer.path, property, target })),
    ),
  );
}

const sameType =
  (item: Item) =>
  (other: Item): other is Item =>
    other.note.type === item.note.type;

/** Makes a reference lead to `item`, or removes it. The other values of its property stay as they were typed. */
export function repoint(change: PlanChange, { path, property, target }: Reference, item: Item | undefined): void {
  const referrer = change.plan.at(path);
  if (!referrer || referrer.note.broken || (item && target === item.id)) return;
  const values = propertiesOf(referrer.note).list(property);
  if (!values.some((value) => targetsIn(value).includes(target))) return;
  if (item && propertiesPointing(referrer, item).includes(property)) return;

  const kept = withoutTarget(values, target);
  setLinks(change, referrer, property, item ? [...kept, change.linkTo(item)] : kept);
}

/** One value may hold several links. */
export function withoutTarget(values: readonly string[], target: string): string[] {
  return values.flatMap((value) => {
    const targets = targetsIn(value);
    return targets.includes(target)
      ? targets.filter((other) => other !== target).map((other) => `[[${other}]]`)
      : [value];
  });
}

/** Dependencies and a workflow's nodes are always written as a list; other links as one value when there is one. */
export function setLinks(change: PlanChange, referrer: Item, property: NoteKey, links: readonly string[]): void {
  change.set(referrer, linkProperty(property, links));
}

export function linkProperty(property: NoteKey, links: readonly string[]): NoteChanges {
  // Without the property, a workflow would own all the work at its place.
  if (property === "planned") return { planned: links };
  const isSingle = SINGLE.includes(property) || (links.length === 1 && property !== "depends_on");
  return { [property]: links.length === 0 ? undefined : isSingle ? links.at(-1) : links };
}

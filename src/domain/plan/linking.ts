import { removeFrom } from "../multimap";
import { TARGET_PROPERTY, type Fault, type Note } from "../note";
import { nameOf } from "../paths";
import type { NoteKey } from "../properties/tables";
import { Attachment, labelOf, NODE, NODE_OR_PROJECT, RELEASE, REQUIREMENT, type Item, type Kind } from "./item";
import type { Names } from "./names";
import { PlanNode } from "./node";

/** Every link target in a note's properties. */
export function targetsOf(note: Note): readonly string[] {
  if (note.type === "node") {
    return [note.parent, ...note.dependsOn, note.release, note.foundIn].filter((target): target is string => !!target);
  }
  if (note.type === "requirement") return [...note.targets, ...note.supersedes];
  if (note.type === "workflow") return [...note.targets, ...(note.planned ?? [])];
  return "targets" in note ? note.targets : [];
}

/** Takes an item out of the lists of the nodes that it points to. */
export function unlink(item: Item): void {
  if (item instanceof PlanNode && item.foundIn) {
    item.foundIn.bugs = item.foundIn.bugs.filter((bug) => bug !== item);
    item.foundIn = undefined;
  }
  if (item instanceof PlanNode) {
    for (const dependency of item.dependsOn) removeFrom(dependency.dependants, item);
    item.dependsOn = [];
  } else if (item instanceof Attachment) {
    for (const node of item.nodes) removeFrom(node.attached, item);
    item.targets = item.planned = [];
  }
}

/** Resolves an item's links again. Returns whether all of them lead to a note. */
export function link(item: Item, names: Names): boolean {
  const faults: Fault[] = [];
  const follow = <T extends Item>(property: NoteKey, targets: readonly string[], kind: Kind<T>): T[] => {
    const found: T[] = [];
    for (const target of targets) {
      const matches = names.linked(target, item.path, kind);
      const match = matches.length === 1 ? matches[0] : matches.length === 2 ? nodeOverProject(matches) : undefined;
      if (matches.length === 0) faults.push(danglingFault(property, target, kind, names));
      else if (!match) faults.push(ambiguousFault(property, target, matches));
      else if (!found.includes(match)) found.push(match);
    }
    return found;
  };

  unlink(item);
  if (item instanceof PlanNode) {
    const { parent, release, dependsOn, foundIn } = item.note;
    item.namedParent = parent ? follow("parent", [parent], NODE_OR_PROJECT).find(NODE.has) : undefined;
    item.ownRelease = release ? follow("release", [release], RELEASE)[0] : undefined;
    item.foundIn = foundIn ? follow("found_in", [foundIn], NODE)[0] : undefined;
    if (item.foundIn) item.foundIn.bugs = [...item.foundIn.bugs, item];
    item.dependsOn = follow("depends_on", dependsOn, NODE);
    for (const dependency of item.dependsOn) dependency.dependants.push(item);
  } else if (item instanceof Attachment) {
    const { note } = item as Attachment;
    const property = TARGET_PROPERTY[note.type];
    const found = follow(property, note.targets, NODE_OR_PROJECT);
    const namesNothing =
      note.targets.length === 0 && !note.broken && !note.faults.some((fault) => fault.property === property);
    item.targets = found.filter(NODE.has);
    item.projectWide = (namesNothing && property === "applies_to") || found.length > item.targets.length;
    if (note.type === "requirement") item.supersedes = follow("supersedes", note.supersedes, REQUIREMENT);
    if (note.type === "workflow") item.planned = note.planned ? follow("planned", note.planned, NODE) : item.targets;
    for (const node of item.nodes) node.attached.push(item as Attachment);
  }
  // A retired requirement keeps the name of a deleted node, so that it can't come back for the whole project.
  const isRetired = item.note.type === "requirement" && item.note.status === "retired";
  item.linkFaults = isRetired ? [] : faults;
  return faults.length === 0;
}

function nodeOverProject<T extends Item>(matches: T[]): T | undefined {
  const others = matches.filter((match) => match.note.type !== "project");
  return others.length === 1 ? others[0] : undefined;
}

function danglingFault(property: NoteKey, target: string, { noun, has }: Kind<Item>, names: Names): Fault {
  const renamed = names.formerlyNamed(nameOf(target)).filter(has).map(labelOf).sort().join(" or ");
  const cause = renamed ? `was renamed to ${renamed}` : `is no ${noun} of this project`;
  return {
    property,
    dangling: target,
    message: `${property} names "${target}", which ${cause}`,
    fix: renamed
      ? `Link to the ${noun} that you mean. validate with fix does that where it is certain`
      : `Point it at an existing ${noun}, or remove it`,
  };
}

function ambiguousFault(property: NoteKey, target: string, matches: Item[]): Fault {
  return {
    property,
    ambiguous: target,
    message: `${property} names "${target}", which could be ${matches.map(labelOf).sort().join(" or ")}`,
    fix: `Link to the one you mean by its path: ${matches
      .slice(0, 5)
      .map(({ path }) => `[[${path.slice(0, -3)}]]`)
      .sort()
      .join(" or ")}`,
  };
}

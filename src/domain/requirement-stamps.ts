import { digest } from "./ids";
import { inheritedBy, type Inherited } from "./inheritance";
import type { NodeNote } from "./note";
import { foldName, nameOf } from "./paths";
import { ANY_NOTE, type Requirement } from "./plan/item";
import type { PlanNode } from "./plan/node";
import { memoizeByVersion, type Plan } from "./plan/plan";

/**
 * What a node records of one requirement that bound its work. `held_to` has `id@wording`, and `held_wording` repeats
 * that and adds the `details`: `id@wording/visible>replaced|link#note`.
 */
export interface Stamp {
  readonly id: string;
  readonly wording: string;
  /** Missing where release 0.1.0 wrote the `held_to` entry last. */
  readonly details?: Details;
}

interface Details {
  /** A digest of the title and the text. */
  readonly visible: string;
  /** Digests of the ids of the rules that it replaced for this work. */
  readonly replaced: readonly string[];
  readonly links: readonly Link[];
}

interface Link {
  readonly target: string;
  /** A digest of the id of the plan's note that it led to, "" for another note of the vault, and missing for none. */
  readonly note?: string;
}

const DETAILED = /^(.*?@\w{8})\/(\w{8})((?:>\w{8})*)((?:\|.*)?)$/s;

export function stampsIn({ heldTo = [], heldWording = [] }: NodeNote): Stamp[] {
  const details = new Map<string, Details>();
  for (const entry of heldWording) {
    const [, head = "", visible = "", replaced = "", links = ""] = DETAILED.exec(entry) ?? [];
    details.set(head, {
      visible,
      replaced: replaced.split(">").slice(1),
      links: links.split("|").slice(1).map(parseLink),
    });
  }
  return heldTo.map((entry) => {
    const at = entry.lastIndexOf("@");
    return { id: entry.slice(0, at), wording: entry.slice(at + 1), details: details.get(entry) };
  });
}

export function stampProperties(stamps: readonly Stamp[]): { held_to: string[]; held_wording: string[] } {
  const head = ({ id, wording }: Stamp): string => `${id}@${wording}`;
  const tail = ({ visible, replaced, links }: Details): string =>
    [
      [visible, ...replaced].join(">"),
      ...links.map(({ target, note }) => (note === undefined ? target : `${target}#${note}`)),
    ].join("|");
  return {
    held_to: stamps.map(head),
    held_wording: stamps.flatMap((stamp) => (stamp.details ? `${head(stamp)}/${tail(stamp.details)}` : [])),
  };
}

function parseLink(text: string): Link {
  const [target = "", note] = text.split("#");
  return { target, note };
}

/** Stamps for the current wording of requirements that bind a node. */
export function stampsFor(plan: Plan, node: PlanNode, requirements: readonly Requirement[]): Stamp[] {
  const overridden = inheritedBy(plan, node).filter(
    (each) => overridersOf(each).length > 0 && each.requirement.note.status === "active",
  );
  return requirements.map((requirement) => {
    const replaced = overridden.filter((each) => overridersOf(each).includes(requirement));
    const { id, note } = requirement;
    const details = {
      visible: note.visible().digest,
      replaced: replaced.map((each) => digest(each.requirement.id)),
      links: linksOf(plan, requirement),
    };
    return { id, wording: note.wording(), details };
  });
}

export function overridersOf({ replacedBy, exceptions }: Inherited): readonly Requirement[] {
  return replacedBy ? [replacedBy] : exceptions;
}

/** Whether a requirement still reads as it did. By wording, not by id, since a hand-written note's id is its path's. */
export function matchesStamp(plan: Plan, requirement: Requirement, { wording, details }: Stamp): boolean {
  if (!details) return wording === requirement.note.wording();
  const visible = requirement.note.visible();
  const links = linksOf(plan, requirement);
  // Obsidian's renames also rewrite an alias that was the note's name.
  const formerNames = () => new Map(links.map(({ target }, at) => [nameOf(target), nameOf(details.links[at]!.target)]));
  return (
    links.length === details.links.length &&
    (details.visible === visible.digest ||
      (links.length > 0 && details.visible === visible.digestWith(formerNames()))) &&
    links.every((link, at) => isSameNote(plan, requirement, details.links[at]!, link))
  );
}

interface PresentLink extends Link {
  readonly hasStoredId: boolean;
}

const linkCache = memoizeByVersion(() => new Map<Requirement, PresentLink[]>());

function linksOf(plan: Plan, requirement: Requirement): PresentLink[] {
  const links =
    linkCache(plan).get(requirement) ??
    requirement.note.visible().links.map((typed) => resolveLink(plan, requirement, typed.replace(/[|#]/g, " ")));
  linkCache(plan).set(requirement, links);
  return links;
}

function resolveLink(plan: Plan, from: Requirement, target: string): PresentLink {
  const [item] = plan.names.linked(target, from.path, ANY_NOTE);
  if (item) return { target, note: digest(item.id), hasStoredId: item.note.hasStoredId };
  const exists = plan.pathsNamed(nameOf(target)).some((path) => comparablePath(path).endsWith(comparablePath(target)));
  return { target, note: exists ? "" : undefined, hasStoredId: false };
}

const comparablePath = (path: string): string => foldName(`/${path.replace(/^(?:\.{0,2}\/)+|\.md$/gi, "")}`);

function isSameNote(plan: Plan, from: Requirement, before: Link, now: PresentLink): boolean {
  const [old, present] = [comparablePath(before.target), comparablePath(now.target)];
  if (before.note && now.hasStoredId) return before.note === now.note || old === present;
  if (old.endsWith(present) || present.endsWith(old)) return true;
  // A note with no id of its own was renamed if its old name is gone, and the new one is there.
  const isSameKind =
    before.note !== undefined && now.note !== undefined && !now.hasStoredId && !before.note === !now.note;
  return isSameKind && resolveLink(plan, from, before.target).note === undefined;
}

/** The files outside the plan that requirements link to. Removing one can change the recheck flags. */
export function linkedFilesOutside(plan: Plan): string[] {
  const targets = plan.requirements.flatMap(({ note }) => note.visible().links);
  const stamped =
    targets.length === 0
      ? []
      : plan.nodes.flatMap(({ note }) => note.heldWording?.filter((each) => each.includes("|")) ?? []);
  const earlier = [...new Set(stamped)].flatMap((entry) => entry.split("|").slice(1).map(parseLink));
  const names = new Set([...targets, ...earlier.map(({ target }) => target)].map(nameOf));
  return [...names].flatMap((name) => plan.pathsNamed(name)).filter((path) => !plan.at(path));
}

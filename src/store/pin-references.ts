import { foldName, isInside, nameOf } from "../domain/paths";
import { labelOf, type Item } from "../domain/plan/item";
import { targetsOf } from "../domain/plan/linking";
import { Refusal } from "../domain/refusal";
import { rewriteLinks, targetsIn } from "../notes/links";
import { linkText } from "./link-text";
import type { PlanChange } from "./plan-change";
import { propertiesOf, referencesTo, setLinks, type Reference } from "./references";

/**
 * Where several notes of a plan have one file name, a property means the one of the right kind, or in its own folder.
 * A move could tip that, so such properties are first given the path of the note that they mean.
 */
export function pinReferences(change: PlanChange, moving: readonly Item[]): void {
  const { plan, transaction } = change;
  const names = new Set(moving.flatMap((item) => [item.path, ...targetsOf(item.note)]).map(keyOf));
  const contested = [...names].flatMap((name) => {
    const paths = transaction.index.pathsNamed(name).filter((path) => isInside(path, plan.folder));
    return paths.length > 1 ? paths.flatMap((path) => plan.at(path) ?? []) : [];
  });
  const movingNames = new Set(moving.map(({ path }) => keyOf(path)));
  const movingPaths = new Set(moving.map(({ path }) => path));
  const isAtRisk = (holder: string, item: Item): boolean =>
    movingNames.has(keyOf(item.path)) || movingPaths.has(holder);

  for (const item of contested) {
    for (const holder of plan.referrersOf(item)) if (isAtRisk(holder.path, item)) requireUnambiguous(holder, item);
  }
  const pins = contested.flatMap((item) =>
    referencesTo(plan, item)
      .filter(({ path, target }) => isAtRisk(path, item) && !target.includes("/") && keyOf(target) === keyOf(item.path))
      .map((reference) => ({ reference, item })),
  );
  for (const { reference, item } of pins) pin(change, reference, item);
}

const keyOf = (path: string): string => foldName(nameOf(path));

/** The move would decide which of the notes it means, and nobody would be told. */
function requireUnambiguous(holder: Item, item: Item): void {
  const fault = holder.linkFaults.find(({ ambiguous }) => ambiguous && keyOf(ambiguous) === keyOf(item.path));
  if (fault) throw new Refusal("ambiguous", `In ${labelOf(holder)}, ${fault.message}. ${fault.fix}, and try again.`);
}

function pin(change: PlanChange, { path, property, target }: Reference, item: Item): void {
  const holder = change.plan.at(path);
  if (!holder || holder.note.broken) return;
  const pinned = linkText(change.transaction.index, item.path);
  const values = propertiesOf(holder.note)
    .list(property)
    .map((value) => {
      if (!targetsIn(value).includes(target)) return value;
      return value.trim() === target
        ? `[[${pinned}]]`
        : rewriteLinks(value, (each) => (each === target ? pinned : undefined));
    });
  setLinks(change, holder, property, values);
}

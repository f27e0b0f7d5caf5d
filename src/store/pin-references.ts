import { foldName, isInside, nameOf } from "../domain/paths";
import { labelOf, type Item } from "../domain/plan/item";
import { targetsOf } from "../domain/plan/linking";
import { Refusal } from "../domain/refusal";
import { rewriteLinks, targetsIn } from "../notes/links";
import { linkText } from "./link-text";
import type { PlanChange } from "./plan-change";
import { propertiesOf, referencesTo, setLinks, type Reference } from "./references";

/**
 * When several notes share a file name, a link in a property resolves by kind and by folder, so a move could change
 * which note it means. To prevent that, such links are rewritten as full paths before the move.
 */
export function pinReferences(change: PlanChange, moving: readonly Item[]): void {
  const { plan, transaction } = change;
  const names = new Set(moving.flatMap((item) => [item.path, ...targetsOf(item.note)]).map(keyOf));
  const sharingAName = [...names].flatMap((name) => {
    const paths = transaction.index.pathsNamed(name).filter((path) => isInside(path, plan.folder));
    return paths.length > 1 ? paths.flatMap((path) => plan.at(path) ?? []) : [];
  });
  const movingNames = new Set(moving.map(({ path }) => keyOf(path)));
  const movingPaths = new Set(moving.map(({ path }) => path));
  const isAtRisk = (referrer: string, item: Item): boolean =>
    movingNames.has(keyOf(item.path)) || movingPaths.has(referrer);

  for (const item of sharingAName) {
    for (const referrer of plan.referrersOf(item))
      if (isAtRisk(referrer.path, item)) requireUnambiguous(referrer, item);
  }
  const pins = sharingAName.flatMap((item) =>
    referencesTo(plan, item)
      .filter(({ path, target }) => isAtRisk(path, item) && !target.includes("/") && keyOf(target) === keyOf(item.path))
      .map((reference) => ({ reference, item })),
  );
  for (const { reference, item } of pins) pin(change, reference, item);
}

const keyOf = (path: string): string => foldName(nameOf(path));

/** A move could silently resolve an ambiguous link to either note, so it is refused. */
function requireUnambiguous(referrer: Item, item: Item): void {
  const fault = referrer.linkFaults.find(({ ambiguous }) => ambiguous && keyOf(ambiguous) === keyOf(item.path));
  if (fault) throw new Refusal("ambiguous", `In ${labelOf(referrer)}, ${fault.message}. ${fault.fix}, and try again.`);
}

function pin(change: PlanChange, { path, property, target }: Reference, item: Item): void {
  const referrer = change.plan.at(path);
  if (!referrer || referrer.note.broken) return;
  const pinned = linkText(change.transaction.index, item.path);
  const values = propertiesOf(referrer.note)
    .list(property)
    .map((value) => {
      if (!targetsIn(value).includes(target)) return value;
      return value.trim() === target
        ? `[[${pinned}]]`
        : rewriteLinks(value, (each) => (each === target ? pinned : undefined));
    });
  setLinks(change, referrer, property, values);
}

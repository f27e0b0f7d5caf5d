import { foldName, nameOf } from "../../domain/paths";
import { labelOf, NODE, RELEASE, REQUIREMENT, type Item, type Kind } from "../../domain/plan/item";
import { byPath, byShortestPath } from "../../domain/plan/order";
import { groupBy } from "../../domain/multimap";
import type { Journal } from "../../store/journal";
import type { PlanChange } from "../../store/plan-change";
import { propertiesOf, repoint } from "../../store/references";
import { isStale, storeStatuses } from "../../store/stored-statuses";
import { count } from "../wording";

/** Makes the repairs that can't be wrong, and says what they were. */
export async function repair(change: PlanChange, journal: Journal): Promise<string[]> {
  const repairs = [...renewSharedIds(change), ...(await reconnect(change, journal))];
  const stale = change.plan.nodes.filter(isStale);
  storeStatuses(change, stale);
  return stale.length > 0 ? [...repairs, `Stored the rolled-up status of ${count(stale.length, "parent")}.`] : repairs;
}

/** A copy has a longer name than its original, which keeps the id. */
function renewSharedIds(change: PlanChange): string[] {
  const groups = groupBy(
    [...change.plan.items()].filter((item) => item.sharesId),
    (item) => foldName(item.id),
  );
  const copies = [...groups.values()].flatMap((group) => group.sort(byShortestPath).slice(1));
  return copies
    .filter(({ note }) => !note.broken && note.type !== "project")
    .map((copy) => {
      change.set(copy, { id: change.newId(copy.note.type) });
      return `Gave ${copy.path} an id of its own, ${copy.id}. Delete it if it is only a copy.`;
    });
}

const squeezed = (name: string): string => foldName(name).replace(/[\s_.,:'-]+/g, "");

/** Follows notes that were renamed from a shell: by the id that the old name had, or a name that is nearly the same. */
async function reconnect(change: PlanChange, journal: Journal): Promise<string[]> {
  const { plan } = change;
  const orphans = [...plan.items()].filter(({ linkFaults, note }) => linkFaults.length > 0 && !note.broken);
  if (orphans.length === 0) return [];
  const formerIds = new Map([...plan.formerIds].map(([path, id]) => [foldName(nameOf(path)), id]));
  for await (const entry of journal.entries()) {
    for (const { id, path } of entry.project === plan.project.id ? entry.notes : []) {
      if (!formerIds.has(foldName(nameOf(path)))) formerIds.set(foldName(nameOf(path)), id);
    }
  }
  const byName = groupBy(plan.items(), (item) => squeezed(item.title));
  const byStoredTitle = groupBy(plan.items(), (item) => squeezed(propertiesOf(item.note).text("title") ?? ""));

  return orphans.sort(byPath).flatMap((orphan) =>
    orphan.linkFaults.flatMap(({ property, dangling }) => {
      if (!property || !dangling) return [];
      const name = nameOf(dangling);
      const kind: Kind<Item> = property === "release" ? RELEASE : property === "supersedes" ? REQUIREMENT : NODE;
      const formerId = formerIds.get(foldName(name));
      const candidates = formerId
        ? plan.names.withId(formerId)
        : (byName.get(squeezed(name)) ?? byStoredTitle.get(squeezed(name)));
      const [target, another] = (candidates ?? []).filter((each) => kind.has(each) && each !== orphan);
      if (!target || another) return [];
      repoint(change, { path: orphan.path, property, target: dangling }, target);
      return [`Pointed ${property} of ${labelOf(orphan)} at ${labelOf(target)}, which was "${dangling}".`];
    }),
  );
}

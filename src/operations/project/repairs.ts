import { groupBy } from "../../domain/multimap";
import { foldName, nameOf } from "../../domain/paths";
import { labelOf, NODE, RELEASE, REQUIREMENT, type Item, type Kind } from "../../domain/plan/item";
import { byPath } from "../../domain/plan/order";
import { fileNameFor } from "../../notes/file-names";
import { rewriteLinks } from "../../notes/links";
import type { Journal } from "../../store/journal";
import type { JournalEntry } from "../../store/journal-entry";
import { linkText } from "../../store/link-text";
import type { PlanChange } from "../../store/plan-change";
import { propertiesOf, repoint } from "../../store/references";
import { isStale, storeStatuses } from "../../store/stored-statuses";
import { count } from "../text-format";
import { certainCopies } from "./copied-notes";

/** Makes the repairs that can't be wrong, and says what they were. */
export async function repair(change: PlanChange, journal: Journal): Promise<string[]> {
  const history: JournalEntry[] = [];
  for await (const entry of journal.entries()) if (entry.project === change.plan.project.id) history.push(entry);
  history.reverse();
  const repairs = [...renewSharedIds(change, history), ...repairLinks(change, history)];
  const stale = change.plan.nodes.filter(isStale);
  storeStatuses(change, stale);
  return stale.length > 0 ? [...repairs, `Stored the rolled-up status of ${count(stale.length, "parent")}.`] : repairs;
}

function renewSharedIds(change: PlanChange, history: readonly JournalEntry[]): string[] {
  return certainCopies(change.plan, history)
    .filter(({ note }) => !note.broken && note.type !== "project")
    .map((copy) => {
      change.set(copy, { id: change.newId(copy.note.type) });
      return `Gave ${copy.path} an id of its own, ${copy.id}. Delete it if it is only a copy.`;
    });
}

/** Follows notes that were renamed in another clone, from a shell, or while a note that links to them was broken. */
function repairLinks(change: PlanChange, history: readonly JournalEntry[]): string[] {
  const { plan } = change;
  const referrers = [...plan.items()].filter(({ linkFaults, note }) => linkFaults.length > 0 && !note.broken);
  if (referrers.length === 0) return [];
  const formerIds = new Map(
    [...history.flatMap(idsByPath), ...plan.formerIds].map(([path, id]) => [foldName(nameOf(path)), id]),
  );
  const byStoredTitle = groupBy(plan.items(), ({ note }) => {
    const title = propertiesOf(note).text("title");
    return title && foldName(fileNameFor(title));
  });
  const formerHoldersOf = (name: string): readonly Item[] => {
    const [renamed, formerId] = [plan.names.formerlyNamed(name), formerIds.get(foldName(name))];
    if (renamed.length > 0) return renamed;
    return formerId ? plan.names.withId(formerId) : (byStoredTitle.get(foldName(name)) ?? []);
  };

  return referrers.sort(byPath).flatMap((referrer) =>
    referrer.linkFaults.flatMap(({ property, dangling }) => {
      if (!property || !dangling) return [];
      const kind: Kind<Item> = property === "release" ? RELEASE : property === "supersedes" ? REQUIREMENT : NODE;
      // Typed without brackets, it may as well be the title of a newer note.
      const isTitle = propertiesOf(referrer.note).list(property).includes(dangling);
      if (isTitle && plan.names.named(dangling, kind).length > 0) return [];
      const [target, another] = formerHoldersOf(nameOf(dangling)).filter((each) => kind.has(each) && each !== referrer);
      if (!target || another) return [];
      repoint(change, { path: referrer.path, property, target: dangling }, target);
      relinkBody(change, referrer, dangling, target);
      return [`Pointed ${property} of ${labelOf(referrer)} at ${labelOf(target)}, which was "${dangling}".`];
    }),
  );
}

/** Each note of a change under its path, and under the one that it was moved from. */
function idsByPath({ notes, edits = [] }: JournalEntry): [string, string][] {
  const origins = new Map(edits.map(({ from, to }) => [to?.path, from?.path]));
  return notes.flatMap(({ id, path }) => [origins.get(path) ?? path, path].map((each): [string, string] => [each, id]));
}

/** Its text is likely to have the same dead link as its property had. */
function relinkBody(change: PlanChange, referrer: Item, dangling: string, target: Item): void {
  const { index } = change.transaction;
  if (index.pathsNamed(nameOf(dangling)).length > 0) return;
  change.editBody(referrer, (body) =>
    rewriteLinks(body, (each) => (foldName(each) === foldName(dangling) ? linkText(index, target.path) : undefined)),
  );
}

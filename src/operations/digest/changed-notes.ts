import { hasDerivedTitle } from "../../domain/lessons";
import { bodyOf, type LessonNote, type Note, type RequirementNote } from "../../domain/note";
import { NODE, type Attachment } from "../../domain/plan/item";
import type { Plan } from "../../domain/plan/plan";
import type { RequirementStatus } from "../../domain/vocabulary";
import { named } from "../find-notes";
import type { DigestEntry } from "./digest";
import type { Evidence } from "./evidence";

type Compared = RequirementNote | LessonNote;

const STATUS_CHANGES: Record<RequirementStatus, string> = {
  proposed: "proposed",
  active: "put in force",
  retired: "retired",
};

/** The requirements or lessons that differ from what they were at the start of the period. */
export function changedNotes(plan: Plan, evidence: Evidence, type: Compared["type"]): DigestEntry[] {
  const items: readonly Attachment<Compared>[] = type === "lesson" ? plan.lessons : plan.requirements;
  const present = new Map(items.map((item) => [item.id, item]));
  const ofType = (note: Note | undefined): Compared | undefined => (note?.type === type ? note : undefined);
  const entries = new Map<string, DigestEntry>();
  for (const [id, revisions] of evidence.revisions.entries()) {
    const changes = revisions.filter(({ before, after }) => differenceOf(plan, ofType(before), ofType(after)));
    const [latest] = changes;
    if (!latest) continue;
    const oldest = changes.reduce((older, each) => (each.time <= older.time ? each : older));
    const first = ofType(oldest.before);
    const now = present.get(id)?.note;
    const [note, what] = [now ?? first, differenceOf(plan, first, now)];
    // A note that has become unreadable is a problem, and was not deleted.
    if (!note || !what || (!now && latest.after)) continue;
    // Git's times are whole seconds, so a commit can seem older than the journal's entry for the same note.
    const creation = first ? undefined : changes.find(({ before, time }) => !before && time - oldest.time < 1000);
    const { time, who, isReceived } = creation ?? latest;
    const created = ofType(creation?.after);
    const since = created && haveChecksChanged(created, note) ? ", checks changed since" : "";
    entries.set(id, { id, title: note.title, time, who, isReceived, what: what + since, text: textOf(note) });
  }
  for (const item of items) {
    const time = !entries.has(item.id) && evidence.unexplainedEditTime(item);
    const what = "perhaps new or changed, going by its file's time";
    if (time) entries.set(item.id, { ...named(item), time, what, text: textOf(item.note) });
  }
  return [...entries.values()];
}

/** Leaves out a text that the title already gives in full. */
function textOf(note: Compared): string | undefined {
  return hasDerivedTitle(note) && bodyOf(note).trim().length <= note.title.length + 1 ? undefined : bodyOf(note).trim();
}

/** In a few words. Empty if the note means the same, as when a link in it followed a rename. */
function differenceOf(plan: Plan, before: Compared | undefined, after: Compared | undefined): string {
  if (!after) return before ? "deleted" : "";
  const status = after.type === "requirement" ? after.status : "active";
  if (!before) return status === "active" ? "new" : `new, ${STATUS_CHANGES[status]}`;
  const differs = (partOf: (note: Compared) => unknown): boolean =>
    JSON.stringify(partOf(before)) !== JSON.stringify(partOf(after));
  const nodesOf = ({ targets, path }: Compared) => targets.flatMap((target) => plan.names.linked(target, path, NODE));
  const hasLeftNode = nodesOf(before).some((node) => !nodesOf(after).includes(node));
  return [
    differs((note) => "status" in note && note.status) && STATUS_CHANGES[status],
    differs((note) => [note.title, "wording" in note ? note.wording() : bodyOf(note).trim()]) && "reworded",
    (hasLeftNode || differs(({ targets, files }) => [targets.length, files])) && "scope changed",
    haveChecksChanged(before, after) && "checks changed",
  ]
    .filter(Boolean)
    .join(", ");
}

function haveChecksChanged(before: Compared, after: Compared): boolean {
  const checksOf = (note: Compared): string =>
    JSON.stringify("forbid" in note && [note.forbid, note.readOnly, note.verify]);
  return checksOf(before) !== checksOf(after);
}

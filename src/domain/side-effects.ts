import { formatPhrase, listPhrase, phrase, type Audience, type Named, type Phrase } from "./phrase";

/** `value` is what the kind needs besides the notes, such as the new status. */
const WORDING = {
  finished: (notes) => phrase`Also finished: ${notes}`,
  status: (notes, status) => phrase`Now ${status}: ${notes}`,
  "own-work": (notes) => phrase`Its children are done, and it has work of its own left: ${notes}`,
  childless: (notes) => phrase`Has nothing below it any more, and so counts as a task: ${notes}`,
  release: (notes, release) => phrase`Now ${release ? `in the release ${release}` : "unplanned"}: ${notes}`,
  "kept-release": (notes, release) => phrase`Still ${release ? `in the release ${release}` : "unplanned"}: ${notes}`,
  level: (notes, level) => phrase`Now on the level ${level}: ${notes}`,
  "boxes-added": (notes, boxes) => phrase`Added to the boxes of ${notes}: ${boxes}`,
  "boxes-ticked": (notes, boxes) => phrase`Ticked in ${notes}: ${boxes}`,
  "boxes-removed": (notes, boxes) => phrase`Unmet boxes were removed from ${notes}: ${boxes}`,
  "needs-review": (notes) => phrase`Will end in a person's review: ${notes}`,
  "left-below": (notes, status) => phrase`Still under way or in review, below what is now ${status}: ${notes}`,
  waits: (notes, others) => phrase`Not offered yet, since it waits on ${others}: ${notes}`,
  "waits-for-run": (notes, others) => phrase`Only a run takes it up until you accept ${others}: ${notes}`,
  "passed-on": (notes) => phrase`Logged as a person's acceptance that an agent passed on: ${notes}`,
  unmerged: (notes, branch) =>
    phrase`Accepting merges nothing, so merge the branch ${branch} to have the work of: ${notes}`,
  "work-lost": (notes) => phrase`No branch has its code any more, so send it back to have it built again: ${notes}`,
  unreverted: (notes, branch) =>
    phrase`Cancelling reverts nothing, so merging the branch ${branch} still brings the code of: ${notes}`,
  unchecked: (notes) => phrase`Recorded as done on your word, with no check run: ${notes}`,
  flagged: (notes) => phrase`Now to recheck against its requirements: ${notes}`,
  "still-flagged": (notes) => phrase`Still to recheck, since a requirement changed after the work began: ${notes}`,
  unflagged: (notes) => phrase`No longer to recheck: ${notes}`,
  retired: (notes) => phrase`Retired, with nothing left to apply to: ${notes}`,
  revived: (notes) => phrase`Binding again where they had been replaced: ${notes}`,
  detached: (notes) => phrase`Now attached to nothing, and so in no brief: ${notes}`,
  "lesson-moved": (notes, node) => phrase`Lessons that are now on ${node ?? "the project"}: ${notes}`,
  unlinked: (notes) => phrase`No longer linked to what was deleted: ${notes}`,
  "links-left": (notes) =>
    phrase`Can't be written, so its links were not updated: ${notes}. Once it is repaired, validate with fix mends them`,
  "links-stale": (files) =>
    phrase`Write-protected or not UTF-8, so its links were not updated: ${files}. Update them by hand`,
  "links-unchecked": (files) =>
    phrase`Too large, unreadable or a symbolic link, so any links in it were not updated: ${files}`,
  project: (project) => phrase`In the project ${project}`,
  "filed-beside": (notes, task) => phrase`Filed beside ${task} as found in it, so that it can finish: ${notes}`,
} satisfies Record<string, (notes: Phrase, value: string | undefined) => Phrase>;

/** Something that an operation did beyond what it was asked, to one or more notes. */
export interface SideEffect {
  readonly kind: keyof typeof WORDING;
  readonly value?: string;
  /** The first few of `total`. */
  readonly notes: readonly Named[];
  readonly total: number;
}

export interface WithSideEffects {
  readonly sideEffects: readonly SideEffect[];
  /** The journal's entry, by which it can be undone. Missing if nothing was written. */
  readonly change?: { readonly id: string; readonly summary: string };
}

const MAX_LINES = 12;

/** A line for each. Any operation's result may be passed: one that only reads has none. */
export function formatSideEffects(result: unknown, audience: Audience): string[] {
  const { sideEffects = [] } = (result ?? {}) as Partial<WithSideEffects>;
  const lines = sideEffects
    .slice(0, MAX_LINES)
    .map(({ kind, value, notes, total }) =>
      formatPhrase(WORDING[kind](listPhrase(notes, notes.length, total), value), audience),
    );
  return sideEffects.length > MAX_LINES
    ? [...lines, `And ${sideEffects.length - MAX_LINES} more such changes.`]
    : lines;
}

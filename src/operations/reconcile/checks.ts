import { begunWork } from "./checks/begun-work";
import { goneFiles } from "./checks/gone-files";
import { orphanedLessons } from "./checks/orphaned-lessons";
import { revertedWork } from "./checks/reverted-work";
import { staleDocuments } from "./checks/stale-documents";
import { stalledWork } from "./checks/stalled-work";
import { unloggedCommits } from "./checks/unlogged-commits";
import { unmergedWork } from "./checks/unmerged-work";
import { unplannedFolders } from "./checks/unplanned-folders";
import { untestedRequirements } from "./checks/untested-requirements";
import type { Comparison } from "./comparison";
import type { Finding } from "./finding";

export interface ReconcileCheck {
  readonly name: string;
  readonly heading: string;
  readonly run: (comparison: Comparison) => Finding[] | Promise<Finding[]>;
}

/** The gravest first. */
export const CHECKS: readonly ReconcileCheck[] = [
  { name: "gone", heading: "Done, but its files are gone", run: goneFiles },
  { name: "reverted", heading: "Done, but reverted", run: revertedWork },
  { name: "unmerged", heading: "Done, but not merged", run: unmergedWork },
  { name: "begun", heading: "Open, but already in the code", run: begunWork },
  { name: "stalled", heading: "Stalled", run: stalledWork },
  { name: "unlogged", heading: "Commits that belong to no task", run: unloggedCommits },
  { name: "unplanned", heading: "Source folders that no node covers", run: unplannedFolders },
  { name: "stale", heading: "Documents older than their code", run: staleDocuments },
  { name: "lessons", heading: "Lessons whose files are gone", run: orphanedLessons },
  { name: "untested", heading: "Requirements that no test mentions", run: untestedRequirements },
];

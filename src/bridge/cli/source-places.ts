import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { LIMITS } from "../../domain/limits";
import { isBoardWithCards } from "../../formats/import/kanban/kanban";
import { DECISION_FOLDER } from "../../formats/import/specs/decision-records";
import { statsOf } from "../../repository/symlinks";
import { isSkippedFolder } from "../../store/storage";

/** Where the trackers keep their plans, from a repository's root or from their own folder. */
const TRACKER_PLACES = [
  "backlog",
  ".backlog",
  ".taskmaster/tasks/tasks.json",
  "tasks/tasks.json",
  "tasks.json",
  ".beads/issues.jsonl",
  "issues.jsonl",
];

/** Where specs may be. Only their files tell whether they are. */
const SPEC_PLACES = [
  ...[".specify/memory", ".specify/specs", "memory/constitution.md", "specs", "docs/specs"],
  ...[".kiro/specs", ".kiro/steering", "openspec", ".planning", "_bmad-output", "bmad-output"],
  ...["stories", "epics", "prd", "sprint-artifacts", "planning-artifacts", "implementation-artifacts"].map(
    (name) => `docs/${name}`,
  ),
  ...["epics.md", "prd.md", "architecture.md", "sprint-status.yaml", "sprint-status.md"].map((name) => `docs/${name}`),
];

/** A folder that is one tool's alone. */
export const TOOL_FOLDER = /^(?:\.kiro|\.specify|\.?openspec|\.planning|_?bmad-output)$/i;
const DOCS_FOLDER = /^(?:docs?|documentation|architecture|design)$/i;
const DECISIONS_DEPTH = 3;

const namesIn = (folder: string): string[] => {
  try {
    return readdirSync(folder);
  } catch {
    return [];
  }
};

/** The places that exist, in whatever letter case. */
function existing(root: string, places: readonly string[]): string[] {
  const below = (folders: string[], wanted: string): string[] =>
    folders.flatMap((folder) =>
      namesIn(folder).flatMap((name) => (name.toLowerCase() === wanted ? join(folder, name) : [])),
    );
  return places.flatMap((place) => place.split("/").reduce(below, [root])).filter((path) => existsSync(path));
}

function decisionFolders(folder: string, depth = 0): string[] {
  return namesIn(folder).flatMap((name) => {
    const path = join(folder, name);
    if (DECISION_FOLDER.test(name)) return existsSync(path) ? path : [];
    const mayHold = depth === 0 ? DOCS_FOLDER.test(name) : depth < DECISIONS_DEPTH && !isSkippedFolder(name);
    return mayHold && statsOf(path)?.isDirectory() ? decisionFolders(path, depth + 1) : [];
  });
}

/** A board may have any name, so only its text tells. */
export function boardPlaces(root: string): string[] {
  const notes = namesIn(root).flatMap((name) => (/\.md$/i.test(name) ? join(root, name) : []));
  return notes.filter((path) => {
    const stats = statsOf(path);
    return stats?.isFile() && stats.size <= LIMITS.importBytes && isBoardWithCards(readFileSync(path, "utf8"));
  });
}

export const trackerPlaces = (root: string): string[] => existing(root, TRACKER_PLACES);
export const specPlaces = (root: string): string[] => [...existing(root, SPEC_PLACES), ...decisionFolders(root)];
export const markdownPlaces = (root: string): string[] => existing(root, ["plan.md", "roadmap.md", "todo.md"]);
/** The files by which a folder is one feature's. */
export const featurePlaces = (root: string): string[] =>
  existing(root, ["spec.md", "tasks.md", "requirements.md", "design.md", "proposal.md", "epics.md"]);

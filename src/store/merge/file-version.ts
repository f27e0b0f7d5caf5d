import { TARGET_PROPERTY, type Note } from "../../domain/note";
import { joinPath } from "../../domain/paths";
import { NODE, NODE_OR_PROJECT, RELEASE, REQUIREMENT, type Item, type Kind } from "../../domain/plan/item";
import type { Plan } from "../../domain/plan/plan";
import type { NoteKey } from "../../domain/properties/tables";
import type { Status } from "../../domain/vocabulary";
import type { Files, IndexOverlay } from "./index-overlay";

/** One link in a note's properties, and the `path` that it leads to, if it leads to one. */
export interface Link {
  readonly property: NoteKey;
  readonly target: string;
  readonly path: string | undefined;
}

/** A file, with what it means in its own version of the vault. */
export interface FileVersion {
  readonly path: string;
  readonly content: string;
  /** The path of its project's note. */
  readonly project?: string;
  readonly note?: Note;
  readonly own?: Status;
  readonly links: readonly Link[];
  /** The files of a workflow. */
  readonly parts: readonly string[];
}

export function pathInProject({ path, project = "" }: FileVersion): string {
  return path.slice(project.lastIndexOf("/") + 1);
}

export function readVersions(overlay: IndexOverlay, files: Files): FileVersion[] {
  overlay.show(files);
  return [...files.keys()].sort().map((path) => {
    const plan = overlay.planAround(path);
    const item = plan?.at(path);
    const file = { path, content: files.get(path)!, project: plan?.project.path, links: [], parts: [] };
    if (!plan || !item) return file;
    const { workflowFiles } = plan;
    const names = item.note.type === "workflow" ? [...workflowFiles.of(path).keys()] : [];
    const parts = names.map((name) => joinPath(workflowFiles.folderFor(path), name));
    return {
      ...file,
      note: item.note,
      own: NODE.has(item) ? item.rollUp.own : undefined,
      links: linksOf(plan, item),
      parts,
    };
  });
}

export function linksOf(plan: Plan, { note, path }: Item): Link[] {
  const follow = (property: NoteKey, targets: readonly (string | null | undefined)[], kind: Kind<Item>): Link[] =>
    targets.flatMap((target) => {
      if (!target) return [];
      const matches = plan.names.linked(target, path, kind);
      const [match, other] = matches.length > 1 ? matches.filter((each) => each !== plan.project) : matches;
      return { property, target, path: other ? undefined : match?.path };
    });
  if (note.type === "node") {
    return [
      ...follow("parent", [note.parent], NODE_OR_PROJECT),
      ...follow("release", [note.release], RELEASE),
      ...follow("found_in", [note.foundIn], NODE),
      ...follow("depends_on", note.dependsOn, NODE),
    ];
  }
  if (!("targets" in note)) return [];
  return [
    ...follow(TARGET_PROPERTY[note.type], note.targets, NODE_OR_PROJECT),
    ...follow("supersedes", note.type === "requirement" ? note.supersedes : [], REQUIREMENT),
    ...follow("planned", note.type === "workflow" ? (note.planned ?? []) : [], NODE),
  ];
}

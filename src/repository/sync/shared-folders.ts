import { listFolders } from "../../disk/scan";
import { hasLinkAbove, resolvePath } from "../../disk/vault-path";
import { folderOf, isInside, isMarkdown } from "../../domain/paths";
import { Refusal } from "../../domain/refusal";
import { isWorkflowFile } from "../../domain/workflow/files";
import { mayBeProject, readNote } from "../../notes/read-note";
import { bridgeCommand } from "../bridge-command";
import { statsOf } from "../symlinks";
import type { PlanRepository } from "./plan-repository";
import { isInFolders, isSharedPath, type FileIds } from "./project-files";

/** Project ids by folder. */
export type Projects = ReadonlyMap<string, string>;

export interface SharedFolders {
  /** Those that are merged. */
  readonly all: string[];
  /** Those of them that are missing here, and are fetched whole. */
  readonly fetched: string[];
  /** Those of them whose project has moved to another shared folder here. */
  readonly vacated: string[];
  /** Projects on the remote that are left there, since a folder here has their name and is not shared. */
  readonly occupied: string[];
}

/** A shared project's folder was renamed here. The new one may hold other notes, so it needs a yes of its own. */
export class MovedProjectRefusal extends Refusal {
  constructor(readonly folder: string) {
    super("set-up", `A shared project has moved to ${folder}/, and sharing that folder needs a person's yes.`, {
      fix: `The user can run: ${bridgeCommand("sync")}`,
    });
  }
}

/**
 * Decides which folders a sync covers. The remote never decides that a folder with files in it is shared: a project
 * note that it put among private notes would make the next push carry them.
 */
export async function chooseFolders(
  vault: string,
  repository: PlanRepository,
  known: { allowed: readonly string[]; merged: readonly string[]; local: Projects; remoteFiles: FileIds },
): Promise<SharedFolders> {
  const { allowed, merged, local, remoteFiles } = known;
  const all = allowed.filter((folder) => local.has(folder));
  const chosen: SharedFolders = { all, fetched: [], vacated: [], occupied: [] };
  const others = [...remoteFiles].filter(([path]) => !isInFolders(path, all) && isSharedPath(path));

  for (const [folder, id] of await projectsIn(repository, others)) {
    if (isInFolders(`${folder}/`, all)) continue;
    const movedTo = [...local].find(([other, otherId]) => otherId === id && other !== folder)?.[0];
    const isAllowed = allowed.includes(folder);
    if (movedTo !== undefined && isAllowed && merged.includes(folder)) {
      if (!allowed.includes(movedTo)) throw new MovedProjectRefusal(movedTo);
      chosen.vacated.push(folder);
    } else if (isVacant(vault, folder)) {
      chosen.fetched.push(folder);
    } else if (isAllowed) {
      throw new Refusal("broken-note", `${folder}/ is shared, but has no project note here that can be read.`, {
        fix: "Repair or restore the note. To fetch the project anew, move the folder out of the vault.",
      });
    } else {
      chosen.occupied.push(folder);
      continue;
    }
    all.push(folder);
  }
  // A project whose note is broken on the remote too has to receive the repair.
  const isOnRemote = (folder: string): boolean => others.some(([path]) => isInside(path, folder));
  all.push(...allowed.filter((folder) => !all.includes(folder) && isOnRemote(folder)));
  return chosen;
}

/** Whether the last sync had this project in a folder that is gone here. */
export async function wasInOtherFolder(
  repository: PlanRepository,
  base: FileIds,
  local: readonly string[],
  projectId: string,
): Promise<boolean> {
  const gone = [...base].filter(([path]) => !isInFolders(path, local));
  return gone.length > 0 && [...(await projectsIn(repository, gone)).values()].includes(projectId);
}

/** Outer folders first. A project at the top would have the whole vault for its folder, so it is never shared. */
async function projectsIn(repository: PlanRepository, files: readonly [string, string][]): Promise<Projects> {
  const notes = files.filter(([path]) => isMarkdown(path) && folderOf(path) !== "" && !isWorkflowFile(path));
  const texts = await repository.texts(notes.map(([, id]) => id));
  const projects = notes.flatMap(([path, id]): [string, string][] => {
    const text = texts.get(id) ?? "";
    const note = mayBeProject(text) ? readNote(path, { text }, folderOf(path)) : undefined;
    return note?.type === "project" ? [[folderOf(path), note.id]] : [];
  });
  return new Map(projects.sort(([a], [b]) => a.length - b.length));
}

function isVacant(vault: string, folder: string): boolean {
  if (hasLinkAbove(vault, `${folder}/`) || statsOf(resolvePath(vault, folder))?.isFile()) return false;
  return listFolders(vault, folder).every(
    ({ entries, isWorktree }) =>
      !isWorktree && entries?.every((entry) => entry.isDirectory() || entry.name === ".DS_Store"),
  );
}

import { Multimap } from "../domain/multimap";
import type { ProjectNote } from "../domain/note";
import { folderOf, foldName, isMarkdown, nameOf } from "../domain/paths";
import { byShortestPath } from "../domain/plan/order";
import { Plan } from "../domain/plan/plan";
import type { Problem } from "../domain/problems";
import { isWorkflowFile } from "../domain/workflow/files";
import { mayBeProject, readNote, type FileText } from "../notes/read-note";
import { readStrayNote } from "../notes/stray-note";
import { LINKED_NOTE } from "./file-text";
import { isCanvas, isFolderPath, type StoredFile } from "./storage";

/** Outside every project, only a file's stamp is kept. */
type Known = Partial<StoredFile>;

const isHeld = (file: Known | undefined): file is StoredFile => file?.text !== undefined;

/** The vault in memory: the files of its projects, the plans that they make, and the names of all other notes. */
export class VaultIndex {
  /** Grows when a project comes or goes. */
  projectsVersion = 0;
  private readonly files = new Map<string, Known>();
  private readonly projectNotes = new Map<string, ProjectNote>();
  /** Undefined while the plan has to be built anew. */
  private plansByFolder = new Map<string, Plan | undefined>();
  private readonly unopened = new Map<string, FileText>();
  private byName: Multimap<string, string> | undefined;

  /** Settles what was `set` since the last time. */
  get plans(): Plan[] {
    return [...this.plansByFolder.keys()].sort().map((folder) => this.planIn(folder) as Plan);
  }

  planIn(folder: string): Plan | undefined {
    if (!this.plansByFolder.has(folder)) return undefined;
    const plan = this.plansByFolder.get(folder) ?? this.build(folder);
    plan.relink();
    return plan;
  }

  /** The folder of the nearest project above a file. */
  projectFolderOf(path: string): string | undefined {
    for (let folder = folderOf(path); ; folder = folderOf(folder)) {
      if (this.plansByFolder.has(folder)) return folder;
      if (folder === "") return undefined;
    }
  }

  paths(): Iterable<string> {
    return this.files.keys();
  }

  has(path: string): boolean {
    return this.files.has(path);
  }

  /** Only files inside a project are held. */
  fileAt(path: string): StoredFile | undefined {
    const file = this.files.get(path);
    return isHeld(file) ? file : undefined;
  }

  stampOf(path: string): string | undefined {
    return this.files.get(path)?.stamp;
  }

  /** Every file in the vault with this name, ignoring case and `.md`. */
  pathsNamed(name: string): readonly string[] {
    if (!this.byName) {
      this.byName = new Multimap();
      for (const path of this.files.keys()) this.byName.add(foldName(nameOf(path)), path);
    }
    return this.byName.get(foldName(name));
  }

  /** Files that were outside every project when they were last seen, and no longer are. */
  unloadedPaths(): string[] {
    return [...this.files.keys()].filter((path) => !this.fileAt(path) && this.isInProject(path));
  }

  /** Files and folders of which nothing could be read, and for which no event would tell that this has ended. */
  pathsToRetry(): string[] {
    return [...this.unopened].flatMap(([path, { fix }]) => (fix === LINKED_NOTE.fix ? [] : path));
  }

  /** What could not be read outside every project, and may be a project or hide one. */
  problemsOutsideProjects(): Problem[] {
    return [...this.unopened]
      .filter(([path]) => !this.isInProject(path))
      .filter(([path]) => isFolderPath(path) || this.plansByFolder.size === 0 || folderOf(path).endsWith(nameOf(path)))
      .map(([path, { unreadable, fix = "" }]) => ({
        path,
        line: 1,
        message: `It ${unreadable}, so any project in it is left out`,
        fix,
      }));
  }

  isInProject(path: string): boolean {
    return !isCanvas(path) && this.projectFolderOf(path) !== undefined;
  }

  /** Records a file, or with `undefined` that it is gone. Answers whether any project can tell the difference. */
  set(path: string, file: Known | undefined): boolean {
    const before = this.files.get(path);
    if (!before && file) this.byName?.add(foldName(nameOf(path)), path);
    if (before && !file) this.byName?.delete(foldName(nameOf(path)), path);
    // A note that comes or goes anywhere in the vault may be what a requirement links to.
    if (!before !== !file) for (const plan of this.plansByFolder.values()) if (plan) plan.version++;
    const held = isHeld(file) ? file : undefined;
    if (held?.unreadable && held.text === "") this.unopened.set(path, held);
    else this.unopened.delete(path);
    const old = isHeld(before) ? before : undefined;
    if (held && held.text === old?.text && held.unreadable === old.unreadable) {
      // The old string is the one that the plan holds; keeping both would double the memory.
      this.files.set(path, { ...old, stamp: held.stamp });
      return false;
    }

    if (!isWorkflowFile(path)) this.setProjectNote(path, held);
    const folder = isCanvas(path) ? undefined : this.projectFolderOf(path);
    if (!file) this.files.delete(path);
    else this.files.set(path, folder === undefined ? { stamp: file.stamp } : file);
    const plan = folder === undefined ? undefined : this.plansByFolder.get(folder);
    if (plan) this.place(plan, path, held);
    return old !== undefined || (folder !== undefined && held !== undefined);
  }

  private setProjectNote(path: string, file: StoredFile | undefined): void {
    const note = file && isMarkdown(path) && mayBeProject(file.text) ? readNote(path, file, folderOf(path)) : undefined;
    const before = this.projectNotes.get(path);
    if (note?.type === "project") this.projectNotes.set(path, note);
    else if (!this.projectNotes.delete(path)) return;
    if (before?.levels.join() === this.projectNotes.get(path)?.levels.join()) return;

    this.projectsVersion++;
    // Only a plan that gains or loses notes has to be built anew.
    const kept = this.plansByFolder;
    const above = this.projectFolderOf(folderOf(path));
    kept.delete(folderOf(path));
    if (above !== undefined) kept.delete(above);
    this.plansByFolder = new Map([...this.projectNotes.keys()].map(folderOf).map((each) => [each, kept.get(each)]));
  }

  private build(folder: string): Plan {
    // A copy of the project's note has a longer name than the original.
    const [note] = [...this.projectNotes.values()].filter(({ path }) => folderOf(path) === folder).sort(byShortestPath);
    const plan = new Plan(note as ProjectNote, (name) => this.pathsNamed(name));
    this.files.forEach((file, path) => {
      if (isHeld(file) && this.projectFolderOf(path) === folder) this.place(plan, path, file);
    });
    this.plansByFolder.set(folder, plan);
    return plan;
  }

  private place(plan: Plan, path: string, file: StoredFile | undefined): void {
    if (isWorkflowFile(path)) return plan.setWorkflowFile(path, file);
    const note = file && (isMarkdown(path) || isFolderPath(path)) ? readNote(path, file, plan.folder) : undefined;
    if (note) plan.put(note);
    else plan.drop(path);
    const stray =
      file && isMarkdown(path) && !plan.at(path) && readStrayNote(path, file.text, plan.folder, plan.levels);
    if (stray) plan.put(stray);
  }
}

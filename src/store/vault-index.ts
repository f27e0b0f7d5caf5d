import { Multimap } from "../domain/multimap";
import type { ProjectNote } from "../domain/note";
import { folderOf, foldName, isMarkdown, isMisnamedNote, nameOf } from "../domain/paths";
import { byShortestPath } from "../domain/plan/order";
import { Plan } from "../domain/plan/plan";
import type { Problem } from "../domain/problems";
import { isWorkflowFile } from "../domain/workflow/files";
import { isConflictCopyName } from "../notes/file-names";
import { lostProjectProblem } from "../notes/lost-project";
import { mayBeProject, readNote, type FileText } from "../notes/read-note";
import { readMisnamedNote, readStrayNote } from "../notes/stray-note";
import { LINKED_NOTE } from "./file-text";
import { isCanvas, isFolderPath, type StoredFile } from "./storage";

/** Outside every project, only a file's stamp is kept. */
type IndexedFile = Partial<StoredFile>;

const hasText = (file: IndexedFile | undefined): file is StoredFile => file?.text !== undefined;

const isNote = (path: string): boolean => isMarkdown(path) && !isMisnamedNote(path);

/** The vault in memory: the files of its projects, the plans that they make, and the names of all other notes. */
export class VaultIndex {
  /** Grows when a project comes or goes. */
  projectsVersion = 0;
  private readonly files = new Map<string, IndexedFile>();
  private readonly projectNotes = new Map<string, ProjectNote>();
  /** Undefined while the plan has to be built anew. */
  private plansByFolder = new Map<string, Plan | undefined>();
  private readonly unopened = new Map<string, FileText>();
  private readonly lostProjects = new Map<string, Problem>();
  private byName: Multimap<string, string> | undefined;

  /** Up to date with every `set` so far. */
  get plans(): Plan[] {
    return [...this.plansByFolder.keys()].sort().map((folder) => this.planIn(folder) as Plan);
  }

  /** The projects' notes by folder. Unlike `plans`, this parses no other note. */
  get projects(): Map<string, ProjectNote> {
    // A copy of the project's note has a longer name than the original. So the original comes last, and the map keeps it.
    const notes = [...this.projectNotes.values()].sort(byShortestPath).reverse();
    return new Map(notes.map((note) => [folderOf(note.path), note]));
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

  /** Undefined outside the projects, where texts are not kept. */
  fileAt(path: string): StoredFile | undefined {
    const file = this.files.get(path);
    return hasText(file) ? file : undefined;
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

  /** Files and folders that could not be opened. No event tells when they can be again, so each sync retries them. */
  pathsToRetry(): string[] {
    return [...this.unopened].flatMap(([path, { fix }]) => (fix === LINKED_NOTE.fix ? [] : path));
  }

  /** Unreadable files and folders outside the known projects, which may be or contain a project. */
  problemsOutsideProjects(): Problem[] {
    const unread = [...this.unopened]
      .filter(([path]) => !this.isInProject(path))
      .filter(([path]) => isFolderPath(path) || this.plansByFolder.size === 0 || folderOf(path).endsWith(nameOf(path)))
      .map(([path, { unreadable, fix = "" }]) => ({
        path,
        line: 1,
        message: `It ${unreadable}, so any project in it is left out`,
        fix,
      }));
    return [...[...this.lostProjects.values()].filter(({ path }) => !this.isInProject(path)), ...unread];
  }

  isInProject(path: string): boolean {
    return !isCanvas(path) && this.projectFolderOf(path) !== undefined;
  }

  /** Records a file, or with `undefined` that it is gone. Returns whether a file of a project changed. */
  set(path: string, file: IndexedFile | undefined): boolean {
    const before = this.files.get(path);
    if (!before && file) this.byName?.add(foldName(nameOf(path)), path);
    if (before && !file) this.byName?.delete(foldName(nameOf(path)), path);
    // A note that comes or goes anywhere in the vault may be what a requirement links to.
    if (!before !== !file) for (const plan of this.plansByFolder.values()) if (plan) plan.version++;
    const loaded = hasText(file) ? file : undefined;
    if (loaded?.unreadable && loaded.text === "") this.unopened.set(path, loaded);
    else this.unopened.delete(path);
    const lostProject = loaded && lostProjectProblem(path, loaded.text);
    if (lostProject) this.lostProjects.set(path, lostProject);
    else this.lostProjects.delete(path);
    const old = hasText(before) ? before : undefined;
    if (loaded && loaded.text === old?.text && loaded.unreadable === old.unreadable) {
      // The old string is the one that the plan holds; keeping both would double the memory.
      this.files.set(path, { ...old, stamp: loaded.stamp });
      return false;
    }

    if (!isWorkflowFile(path)) this.setProjectNote(path, loaded);
    const folder = isCanvas(path) ? undefined : this.projectFolderOf(path);
    if (!file) this.files.delete(path);
    else this.files.set(path, folder === undefined ? { stamp: file.stamp } : file);
    const plan = folder === undefined ? undefined : this.plansByFolder.get(folder);
    if (plan) this.putInPlan(plan, path, loaded);
    return old !== undefined || (folder !== undefined && loaded !== undefined);
  }

  private setProjectNote(path: string, file: StoredFile | undefined): void {
    const note = file && isNote(path) && mayBeProject(file.text) ? readNote(path, file, folderOf(path)) : undefined;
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
    const plan = new Plan(this.projects.get(folder) as ProjectNote, (name) => this.pathsNamed(name));
    this.files.forEach((file, path) => {
      if (hasText(file) && this.projectFolderOf(path) === folder) this.putInPlan(plan, path, file);
    });
    this.plansByFolder.set(folder, plan);
    return plan;
  }

  private putInPlan(plan: Plan, path: string, file: StoredFile | undefined): void {
    if (isWorkflowFile(path)) return plan.setWorkflowFile(path, file);
    const isMisnamed = isMisnamedNote(path);
    const isRead = file && (isMarkdown(path) || isMisnamed || isFolderPath(path));
    const content = isRead ? readNote(path, file, plan.folder) : undefined;
    const isLeftOut = file && (isMisnamed || (content?.type !== "project" && isConflictCopyName(nameOf(path))));
    const taken = content && plan.accepts(content) ? content : undefined;
    const note = isLeftOut ? readMisnamedNote(path, file.text, plan.folder, taken) : taken;
    if (note) return plan.put(note);
    plan.drop(path);
    const stray = file && isNote(path) && readStrayNote(path, file.text, plan.folder, plan.levels);
    if (stray) plan.put(stray);
  }
}

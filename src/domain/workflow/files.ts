import { folderOf, joinPath, nameOf } from "../paths";

export const BRIEF = "01_product_management/brief.md";
export const ARCHITECTURE = "02_architecting/architecture.md";

const FILE = new RegExp(
  "/(01_product_management/(?:prompt|brief)\\.md" +
    "|02_architecting/(?:(?:architect|changes)_prompt|architecture(?:-\\d+)?|feedback-\\d+)\\.md" +
    "|03_research/(?:code|web)-[^/]+/(?:done|(?:request|prompt|summary|detail|cancelled)\\.md)" +
    "|(?:04_planning|05_implementing)/prompt\\.md)$",
);

/** Such a file is free-form text. Whatever properties it begins with, it is no note of the plan. */
export function isWorkflowFile(path: string): boolean {
  return FILE.test(path);
}

export interface WorkflowFile {
  readonly text: string;
  readonly unreadable?: string;
}

/** One workflow's files, by their paths within its folder. */
export type Files = ReadonlyMap<string, WorkflowFile>;

/** The files of all of a project's workflows. */
export class WorkflowFiles {
  private readonly byFolder = new Map<string, Map<string, WorkflowFile>>();

  set(path: string, file: WorkflowFile | undefined): void {
    const name = FILE.exec(path)?.[1] ?? "";
    const folder = path.slice(0, -name.length - 1);
    const files = this.byFolder.get(folder) ?? new Map<string, WorkflowFile>();
    if (file) files.set(name, file);
    else files.delete(name);
    if (files.size > 0) this.byFolder.set(folder, files);
    else this.byFolder.delete(folder);
  }

  /**
   * The files lie beside the workflow's note, so that it can be renamed. A note that was written by hand among other
   * notes gets a folder of its own name.
   */
  folderFor(notePath: string): string {
    const [beside, name] = [folderOf(notePath), nameOf(notePath)];
    const isOwn = this.byFolder.has(beside) || nameOf(beside) === name || nameOf(folderOf(beside)) === "Workflows";
    return isOwn ? beside : joinPath(beside, name);
  }

  of(notePath: string): Files {
    return this.byFolder.get(this.folderFor(notePath)) ?? new Map();
  }
}

/** Undefined if the file is missing, blank or unreadable. */
export function textIn(files: Files, name: string): string | undefined {
  const file = files.get(name);
  return (file && !file.unreadable && file.text.replaceAll("\r\n", "\n").trim()) || undefined;
}

export type Series = "architecture" | "feedback";

/** The earlier architectures, or the feedback on them, oldest first. */
export function seriesIn(files: Files, series: Series): { name: string; number: number; text: string }[] {
  const prefix = `02_architecting/${series}-`;
  return [...files.keys()]
    .filter((name) => name.startsWith(prefix))
    .map((name) => ({ name, number: parseInt(name.slice(prefix.length)), text: textIn(files, name) ?? "" }))
    .sort((a, b) => a.number - b.number);
}

export function nextFileIn(files: Files, series: Series): string {
  return `02_architecting/${series}-${(seriesIn(files, series).at(-1)?.number ?? 0) + 1}.md`;
}

/** 1, and one more for each request for changes. */
export function roundOf(files: Files): number {
  return seriesIn(files, "feedback").length + 1;
}

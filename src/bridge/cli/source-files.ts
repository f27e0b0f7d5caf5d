import { existsSync, readdirSync, readFileSync, statSync } from "node:fs";
import { basename, join, resolve } from "node:path";
import { Refusal } from "../../domain/refusal";
import { isSourceTextFile, sourceText } from "../../formats/import/source-text";
import { checkImportSize, type SourceFile } from "../../formats/imported-plan";
import { isSkippedFolder } from "../../store/storage";
import { nativePath, realPath } from "../../repository/path-spelling";
import { safePath, statsOf } from "../../repository/symlinks";

/** Where the tools keep their plans, from a repository's root or from their own folder. */
const USUAL_PLACES = [
  "backlog",
  ".backlog",
  ".taskmaster/tasks/tasks.json",
  "tasks/tasks.json",
  "tasks.json",
  ".beads/issues.jsonl",
  "issues.jsonl",
];
const MARKDOWN_PLAN = /^(?:plan|roadmap|todo)\.md$/i;
/** Found in a Backlog.md folder, or in a repository that has configured its own place for one. */
const BACKLOG_MARKER = /^(?:tasks|completed|backlog\.config\.yml)$/i;

/** A tool's plan comes before a markdown file, which is often only a summary of it. */
function plansIn(folder: string): string[] {
  const places = USUAL_PLACES.map((place) => join(folder, place)).filter((place) => existsSync(place));
  const names = readdirSync(folder);
  if (places.length > 0 || names.some((name) => BACKLOG_MARKER.test(name))) return places;
  return names.filter((name) => MARKDOWN_PLAN.test(name)).map((name) => join(folder, name));
}

/** The file at a path, or the files of the plan that a folder holds. */
export function sourceFiles(typed: string): SourceFile[] {
  const path = nativePath(typed);
  if (!existsSync(path)) throw new Refusal("not-found", `There is no file or folder ${resolve(path)}.`);
  const places = statSync(path).isDirectory() ? plansIn(path) : [];
  if (places.length > 1)
    throw new Refusal("bad-input", `${resolve(path)} holds several plans. Name one: ${places.join(", ")}.`);
  const source = resolve(places[0] ?? path);
  safePath(source, places[0] && realPath(path));

  let bytes = 0;
  const read = (file: string, name: string, isText: boolean): SourceFile => {
    if (!isText) return { path: name, text: "" };
    checkImportSize((bytes += statSync(file).size));
    return { path: name, text: sourceText(file, readFileSync(file)) };
  };
  const walk = (folder: string, name: string): SourceFile[] =>
    readdirSync(folder).flatMap((entry) => {
      if (isSkippedFolder(entry)) return [];
      const [file, entryName] = [join(folder, entry), `${name}/${entry}`];
      const stats = statsOf(file);
      return stats?.isDirectory()
        ? walk(file, entryName)
        : read(file, entryName, stats?.isFile() === true && isSourceTextFile(file));
    });
  return statSync(source).isDirectory() ? walk(source, basename(source)) : [read(source, basename(source), true)];
}

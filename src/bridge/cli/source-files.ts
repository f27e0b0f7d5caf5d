import { existsSync, readdirSync, readFileSync, statSync } from "node:fs";
import { basename, dirname, join, relative, resolve, sep } from "node:path";
import { Refusal } from "../../domain/refusal";
import { cleanFiles } from "../../formats/import/read-source";
import { isSourceTextFile, sourceText } from "../../formats/import/source-text";
import { DECISION_FOLDER } from "../../formats/import/specs/decision-records";
import { findSpecs, type FoundSpecs } from "../../formats/import/specs/find-specs";
import { checkImportSize, type SourceFile } from "../../formats/imported-plan";
import { foldersUpFrom, nativePath, realPath } from "../../repository/path-spelling";
import { safePath, statsOf } from "../../repository/symlinks";
import { isSkippedFolder } from "../../store/storage";
import { boardPlaces, featurePlaces, markdownPlaces, specPlaces, TOOL_FOLDER, trackerPlaces } from "./source-places";

export interface SourceFiles {
  /** Where the files' paths begin. */
  readonly folder: string;
  readonly files: SourceFile[];
}

/** Found in a Backlog.md folder, or in a repository that has configured its own place for one. */
const BACKLOG_MARKER = /^(?:tasks|completed|backlog\.config\.yml)$/i;
/** As far as a file lies below its tool's folder, in `openspec/changes/archive/NAME/tasks.md`. */
const TOOL_DEPTH = 5;

const specsIn = (files: readonly SourceFile[]): FoundSpecs["found"] => findSpecs(cleanFiles(files)).found;

/** The file at a path, or the files of the plans that a folder holds. */
export function sourceFiles(typed: string): SourceFiles {
  const path = resolve(nativePath(typed));
  if (!existsSync(path)) throw new Refusal("not-found", `There is no file or folder ${path}.`);
  const source = safePath(path);
  const isFolder = statSync(source).isDirectory();
  const isRoot = isFolder && readdirSync(source).some((name) => name === ".git" || TOOL_FOLDER.test(name));
  const above = isRoot ? [] : foldersInRepository(source);
  const toolFolder = above.find((folder) => TOOL_FOLDER.test(basename(folder)));
  // The folders above a file tell its format too.
  const top =
    toolFolder ??
    above.findLast((folder) => /^(?:specs|docs)$/i.test(basename(folder)) || DECISION_FOLDER.test(basename(folder)));
  const folder = dirname(top ?? source);
  const own = isFolder && !toolFolder ? plansIn(source, folder, isRoot) : [];
  const files = own.length > 0 ? own : readPlaces([source], folder, source);

  // Some tools keep a feature's statuses outside its folder, and finished work must not come in as open.
  const [format] = top ? specsIn(files).keys() : [];
  if (!format || !(format.isReadWhole || basename(source) === ".specify")) return { folder, files };
  const whole = specsIn(readPlaces([...specPlaces(folder), source], folder, folder)).get(format) ?? [];
  const paths = new Set(whole.flatMap((each) => each.files.map((file) => file.path)));
  return {
    folder,
    files: readPlaces([...specPlaces(folder), source], folder, folder).filter((file) => paths.has(file.path)),
  };
}

/** The path and the nearest folders above it, short of a repository's root. */
function foldersInRepository(path: string): string[] {
  const folders = [...foldersUpFrom(path)].slice(0, TOOL_DEPTH);
  const root = folders.findIndex((folder) => existsSync(join(folder, ".git")));
  return root < 0 ? folders : folders.slice(0, root);
}

/** The files in the places where plans are kept. None if the folder is itself a plan's, or has none there. */
export function plansIn(root: string, folder: string, isRoot: boolean): SourceFile[] {
  const read = (places: string[]): SourceFile[] => readPlaces(places, folder, root);
  const feature = read(featurePlaces(root));
  const isFeature = specsIn(feature).size > 0;
  if (isFeature && !isRoot) return [];
  const candidates = read(specPlaces(root));
  const specs = [...(isFeature ? feature : []), ...(specsIn(candidates).size > 0 ? candidates : [])];
  const trackers = trackerPlaces(root);
  const markers = trackers.length > 0 ? [] : readdirSync(root).filter((name) => BACKLOG_MARKER.test(name));
  if (markers.length > 0 && specs.length === 0) return [];
  const configured = markers.some((name) => name.includes(".")) ? [root] : [];
  const others = read([...trackers, ...configured, ...(isRoot ? boardPlaces(root) : []), ...markdownPlaces(root)]);
  return [...new Map([...specs, ...others].map((file) => [file.path, file])).values()];
}

/** A link is followed only where it is one of the places, and then only if it stays in the clone. */
function readPlaces(places: readonly string[], folder: string, root: string): SourceFile[] {
  const files = new Map<string, SourceFile>();
  let bytes = 0;
  const read = (file: string, isText: boolean, size?: number): void => {
    const path = relative(folder, file).replaceAll(sep, "/");
    if (files.has(path)) return;
    if (isText) checkImportSize((bytes += size ?? statSync(file).size));
    files.set(path, { path, text: isText ? sourceText(file, readFileSync(file)) : "" });
  };
  const walk = (parent: string): void => {
    for (const name of readdirSync(parent).filter((each) => !isSkippedFolder(each) || TOOL_FOLDER.test(each))) {
      const file = join(parent, name);
      const stats = statsOf(file);
      if (stats?.isDirectory()) walk(file);
      else read(file, stats?.isFile() === true && isSourceTextFile(file), stats?.size);
    }
  };
  for (const place of places) {
    if (statSync(safePath(place, realPath(root))).isDirectory()) walk(place);
    else read(place, true);
  }
  return [...files.values()];
}

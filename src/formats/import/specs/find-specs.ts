import { digest } from "../../../domain/ids";
import { groupBy } from "../../../domain/multimap";
import type { SourceFile } from "../../imported-plan";
import { bmad } from "./bmad";
import { decisionRecords } from "./decision-records";
import { gsd } from "./gsd";
import { byNumber } from "./ids";
import { kiro } from "./kiro";
import { openSpec } from "./open-spec";
import { specKit } from "./spec-kit";
import { parentFolder, type SpecFile, type SpecFormat, type SpecSource } from "./spec-source";

/** Each takes its files before the next one looks. */
const SPEC_FORMATS: readonly SpecFormat[] = [decisionRecords, openSpec, gsd, kiro, specKit, bmad];

/** Backlog.md keeps decisions and documents of its own. */
const BACKLOG_FILE =
  /(?:^|\/)(?:\.?backlog\/(?:tasks|completed|drafts|archive|milestones|decisions|docs)\/|(?:decision|doc|task)-\d[\d.]* - )/i;

export interface FoundSpecs {
  readonly found: Map<SpecFormat, SpecSource[]>;
  /** The files of no such folder. */
  readonly rest: SourceFile[];
}

/** What is known of the files beyond their paths. */
export interface SourcePlace {
  /** The same for a file or folder, from wherever it is imported. */
  readonly identify: (path: string) => string;
  /** The name of a folder, also of the one where the paths begin. */
  readonly nameOf: (folder: string) => string;
}

export const AS_GIVEN: SourcePlace = { identify: (path) => path, nameOf: (folder) => folder.split("/").at(-1)! };

export const isBacklogFile = (path: string): boolean => BACKLOG_FILE.test(path);

const named = (folder: string, { path, text }: SourceFile): SpecFile => ({
  path,
  text,
  name: path.slice(folder ? folder.length + 1 : 0).toLowerCase(),
});

/** Sorts files into the folders of the spec formats. */
export function findSpecs(files: readonly SourceFile[], place = AS_GIVEN): FoundSpecs {
  const found = new Map<SpecFormat, SpecSource[]>();
  let rest = files
    .filter(({ path }) => !BACKLOG_FILE.test(path))
    .sort((a, b) => byNumber(a.path.toLowerCase(), b.path.toLowerCase()));
  for (const format of SPEC_FORMATS) {
    const folders = new Set(rest.map(format.folderOf));
    folders.delete(undefined);
    if (folders.size === 0) continue;
    const byFolder = groupBy(rest, (file) => {
      let folder = parentFolder(file.path);
      while (folder && !folders.has(folder)) folder = parentFolder(folder);
      return folders.has(folder) && format.owns?.(named(folder, file)) !== false ? folder : undefined;
    });
    rest = byFolder.get(undefined) ?? [];
    const sources = [...byFolder].flatMap(([folder, own]): SpecSource[] => {
      if (folder === undefined) return [];
      const folderName = place.nameOf(folder) || "Feature";
      return [
        {
          key: digest(place.identify(folder)),
          folderName,
          files: own.map((file) => named(folder, file)),
        },
      ];
    });
    if (sources.length > 0) found.set(format, sources);
  }
  const left = new Set(rest);
  return { found, rest: files.filter((file) => left.has(file) || BACKLOG_FILE.test(file.path)) };
}

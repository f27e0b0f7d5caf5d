import { Multimap } from "../../domain/multimap";
import type { Named } from "../../domain/phrase";
import type { Item } from "../../domain/plan/item";
import type { NoteKey } from "../../domain/properties/tables";
import type { Conflict } from "../../notes/merge/conflict";
import type { IndexOverlay } from "./index-overlay";
import { mapVersions, type MatchedFile, type Side, type Versions } from "./match-files";

/** Something that a merge did on its own, and that needs no answer. */
export interface Adjustment {
  readonly kind: "renamed" | "restored" | "reactivated" | "level" | "review" | "unlinked";
  readonly note: Named;
  readonly value?: string;
}

export const named = ({ ref, title }: Item): Named => ({ id: ref, title });

/** A merge while it is being decided: what its steps have found so far. */
export class PlanMerge {
  /** Where each file ends up. One that is deleted has no entry. */
  readonly paths = new Map<MatchedFile, string>();
  /** The files that one side deleted, and that stay. */
  readonly restored = new Set<MatchedFile>();
  readonly conflicts = new Multimap<MatchedFile | string, Conflict>();
  /** By path, since a note may get its name and its id later in the merge. */
  readonly adjustments: { kind: Adjustment["kind"]; path: string; value?: string }[] = [];
  /** By their paths in each version. */
  readonly filesIn: Versions<ReadonlyMap<string, MatchedFile>>;
  private byPath: Map<string, MatchedFile> | undefined;

  constructor(
    readonly overlay: IndexOverlay,
    readonly files: readonly MatchedFile[],
  ) {
    this.filesIn = mapVersions(
      (version) => new Map(files.flatMap((file) => (file[version] ? [[file[version].path, file]] : []))),
    );
  }

  /** Where the file that a version has at `path` ends up. */
  pathAfter(version: keyof Versions<unknown>, path: string | undefined): string | undefined {
    const file = path === undefined ? undefined : this.filesIn[version].get(path);
    return file ? this.paths.get(file) : path;
  }

  /** Undefined for a file that neither side changed. Only for use once `paths` is complete. */
  fileAt(path: string): MatchedFile | undefined {
    return (this.byPath ??= new Map([...this.paths].map(([file, each]) => [each, file]))).get(path);
  }

  /** The merged notes, in an order that doesn't depend on who merges. */
  items(): [Item, MatchedFile][] {
    return [...this.paths.values()].sort().flatMap((path): [Item, MatchedFile][] => {
      const item = this.overlay.itemAt(path);
      return item ? [[item, this.fileAt(path)!]] : [];
    });
  }

  /** Whether a link of the merged plan was already there on one side. */
  hadLink(side: Side, from: Item, property: NoteKey, to: Item): boolean {
    const file = this.fileAt(from.path);
    if (!file) return true;
    return (file[side]?.links ?? []).some(
      (link) => link.property === property && this.pathAfter(side, link.path) === to.path,
    );
  }
}

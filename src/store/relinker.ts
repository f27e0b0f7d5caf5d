import { linkedByPath, pickLinked, relativePath, resolveRelative } from "../domain/link-target";
import { groupBy } from "../domain/multimap";
import { folderOf, foldName, isMarkdown, nameOf } from "../domain/paths";
import type { LinkContext } from "../notes/links";
import { linkText } from "./link-text";
import type { VaultIndex } from "./vault-index";

type File = { readonly path: string };

const STARTS_WITH_DOTS = /^\.\.?\//;
const withoutMd = (path: string): string => (isMarkdown(path) ? path.slice(0, -3) : path);

/** The usual case: a name that only one note has leads to it wherever either note is. */
function isSameSingleName(before: readonly File[], after: readonly File[]): boolean {
  return before.length === 1 && after.length === 1 && nameOf(before[0]!.path) === nameOf(after[0]!.path);
}

/**
 * Works out how links must change to keep their targets after notes are moved, added or deleted. The index must already have the
 * new paths.
 */
export class Relinker {
  /** The folded names whose links may be affected: old names of moved notes, and new names that are not unique. */
  readonly names: ReadonlySet<string>;
  /** The files that aren't notes, in the folders that the moved notes link into. */
  readonly attachments = new Set<string>();
  private readonly newPaths: ReadonlySet<string>;
  private readonly oldPathsByName: ReadonlyMap<string, string[]>;

  constructor(
    private readonly index: VaultIndex,
    readonly moves: ReadonlyMap<string, string>,
    added: readonly string[] = [],
    private readonly deleted: readonly string[] = [],
  ) {
    const keyOf = (path: string): string => foldName(nameOf(path));
    this.newPaths = new Set([...moves.values(), ...added]);
    this.oldPathsByName = groupBy([...moves.keys(), ...deleted], keyOf);
    const shared = [...this.newPaths].map(keyOf).filter((name) => index.pathsNamed(name).length > 1);
    this.names = new Set([...this.oldPathsByName.keys(), ...shared]);
  }

  /** The new target, without `.md`, of a link in the note that was at `from`. Undefined if it can stay. */
  retarget(target: string, { syntax, isProperty }: LinkContext, from: string): string | undefined {
    const name = foldName(nameOf(target));
    const here = this.moves.get(from) ?? from;
    if (!this.names.has(name) && folderOf(here) === folderOf(from)) return undefined;
    const [before, after] = [this.filesBefore(name), this.filesNamed(name)];
    const isBareName = syntax === "wiki" && !target.includes("/");
    if (isBareName && isSameSingleName(before, after)) return undefined;
    const meant = this.resolve(target, from, before);
    if (meant === undefined) return this.rebased(target, syntax, from, here);
    if (this.deleted.includes(meant)) return this.toDeleted(target, isProperty, here, meant);
    const path = this.moves.get(meant) ?? meant;
    if (isProperty && path === meant && !target.includes("/") && this.isResolvedByPlan(from, before)) return undefined;

    // Obsidian resolves links without regard to projects. If it found the same note as we did, it still has to.
    const resolvesInObsidian =
      pickLinked(target, from, before)?.path !== meant || pickLinked(target, here, after)?.path === path;
    const stillResolves =
      nameOf(path) === nameOf(meant) && this.resolve(target, here, after) === path && resolvesInObsidian;
    const leadsByFolder = (source: string, file: string): boolean =>
      foldName(resolveRelative(source, withoutMd(target))) === foldName(withoutMd(file));
    // Outside Obsidian, a markdown link is only a path from its note's folder.
    if (STARTS_WITH_DOTS.test(target) || (syntax !== "wiki" && leadsByFolder(from, meant))) {
      return stillResolves && leadsByFolder(here, path) ? undefined : this.relativeLink(target, here, path);
    }
    if (stillResolves) return undefined;
    if (syntax === "wiki" || !target.includes("/")) return linkText(this.index, path);
    return (target.startsWith("/") ? "/" : "") + withoutMd(path);
  }

  /** In a project, a property means a note of that project and of the right kind. See `pinReferences`. */
  private isResolvedByPlan(from: string, sameName: readonly File[]): boolean {
    return this.index.projectFolderOf(from) !== undefined && this.inProjectOf(from, sameName).length !== 1;
  }

  /** A link to a deleted note gets that note's path, if it would otherwise pass to a namesake. */
  private toDeleted(target: string, isProperty: boolean, from: string, deleted: string): string | undefined {
    if (isProperty && this.index.projectFolderOf(from) !== undefined) return undefined;
    return this.resolve(target, from, this.filesNamed(nameOf(deleted))) && withoutMd(deleted);
  }

  private inProjectOf(from: string, files: readonly File[]): File[] {
    const own = this.index.projectFolderOf(from);
    return own === undefined ? [] : files.filter(({ path }) => this.index.projectFolderOf(path) === own);
  }

  private relativeLink(target: string, from: string, path: string): string {
    const link = withoutMd(relativePath(from, path));
    const files = this.filesNamed(nameOf(path));
    const needsDot = STARTS_WITH_DOTS.test(target) || pickLinked(link, from, files)?.path !== path;
    return needsDot && !link.startsWith("../") ? `./${link}` : link;
  }

  /** A link to an image, to code or to nothing, in a note that moved to another folder. */
  private rebased(target: string, syntax: LinkContext["syntax"], from: string, here: string): string | undefined {
    if (folderOf(here) === folderOf(from) || target.startsWith("/")) return undefined;
    const path = resolveRelative(from, target);
    const isRelative = STARTS_WITH_DOTS.test(target);
    if (!isRelative && !this.attachments.has(path)) return undefined;
    if (resolveRelative(here, target) === path) return undefined;
    const link = syntax === "wiki" && !isRelative ? path : relativePath(here, path);
    return withoutMd(link) + (target.endsWith("/") ? "/" : "");
  }

  /** As in Obsidian, except that a name used twice means the one in the same project. */
  private resolve(target: string, from: string, files: readonly File[]): string | undefined {
    const byPath = target.includes("/") ? linkedByPath(target, from, files) : undefined;
    return (byPath ?? pickLinked(target, from, this.inProjectOf(from, files)) ?? pickLinked(target, from, files))?.path;
  }

  private filesNamed(name: string): File[] {
    return this.index.pathsNamed(name).map((path) => ({ path }));
  }

  private filesBefore(name: string): File[] {
    const stayed = this.filesNamed(name).filter(({ path }) => !this.newPaths.has(path));
    return [...stayed, ...(this.oldPathsByName.get(name) ?? []).map((path) => ({ path }))];
  }
}

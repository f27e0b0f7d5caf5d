import picomatch from "picomatch/posix";
import { boundedTest } from "./bounded-regexp";
import { LIMITS } from "./limits";
import type { PlanNode } from "./plan/node";

type Matcher = (path: string) => boolean;

const MAX_CACHED_GLOBS = 20_000;

function cachedByGlob<T>(compute: (glob: string) => T): (glob: string) => T {
  const cache = new Map<string, T>();
  return (glob) => {
    if (cache.size >= MAX_CACHED_GLOBS) cache.clear();
    if (!cache.has(glob)) cache.set(glob, compute(glob));
    return cache.get(glob)!;
  };
}

/** Paths in the code are relative to its root, with forward slashes. */
export function cleanCodePath(path: string): string {
  return path.replaceAll("\\", "/").replace(/^\.?\/|\/$/g, "");
}

/** A folder covers what is in it, and a pattern without a folder, such as `*.sql`, matches at any depth. */
export function covers(glob: string, file: string): boolean {
  return matcherFor(glob)(file);
}

const matcherFor = cachedByGlob((glob): Matcher => {
  const clean = cleanCodePath(glob) || "**";
  const matches = compileGlob(clean);
  // Real paths hold glob characters too, as in `app/(shop)/[id]`.
  return (path) => path === clean || path.startsWith(`${clean}/`) || (matches?.(path) ?? false);
});

/** Undefined for a glob that can't be matched in bounded time. */
function compileGlob(glob: string): Matcher | undefined {
  if (glob.length > LIMITS.globChars) return undefined;
  const pattern = isAnywhere(glob) ? `**/${glob}` : glob;
  const [itself, inside] = [pattern, `${pattern}/**`].map((each) => boundedTest(picomatch.makeRe(each, { dot: true })));
  return itself && inside && ((path) => path !== "" && (itself(path) || inside(path)));
}

/** Why a glob is read as a plain path, if it is. */
export function globProblem(glob: string): string | undefined {
  if (glob.length > LIMITS.globChars) return `is longer than ${LIMITS.globChars} characters`;
  // Compiling every glob of a plan would slow its start, and only these can be more than a glob.
  const mayBeRegExp = /\(\?<|\{\d/.test(glob);
  return mayBeRegExp && !compileGlob(cleanCodePath(glob)) ? "uses regular expression syntax" : undefined;
}

/** A leading `!` excludes, except in the extglob `!(a|b)`. */
const isExclusion = (glob: string): boolean => /^!(?!\()/.test(glob);

/** A list that has only exclusions includes every other file. */
export function splitGlobs(globs: readonly string[]): { included: string[]; excluded: string[] } {
  const included = globs.filter((glob) => !isExclusion(glob));
  const excluded = globs.filter(isExclusion).map((glob) => glob.slice(1).trim());
  return { included: included.length === 0 && excluded.length > 0 ? ["**"] : included, excluded };
}

/** Whether a `files` list covers a file. A `!` glob excludes, wherever it stands in the list. */
export function listCovers(globs: readonly string[], file: string): boolean {
  const { included, excluded } = splitGlobs(globs);
  return included.some((glob) => covers(glob, file)) && !excluded.some((glob) => covers(glob, file));
}

/** Whether some file could be in both lists. When in doubt it could, and an empty list may hold any file. */
export function listsMayOverlap(first: readonly string[], second: readonly string[]): boolean {
  if (first.length === 0 || second.length === 0) return true;
  const [a, b] = [splitGlobs(first), splitGlobs(second)];
  const excluded = [...a.excluded, ...b.excluded];
  const isKept = (glob: string): boolean => !excluded.some((other) => includes(other, glob));
  const others = b.included.filter(isKept);
  return a.included.filter(isKept).some((glob) => others.some((other) => mayOverlap(glob, other)));
}

/** Whether every file of `inner` is certain to be in `outer`. An empty list stands for all files. */
export function listIncludes(outer: readonly string[], inner: readonly string[]): boolean {
  if (outer.length === 0) return true;
  const [a, b] = [splitGlobs(outer), splitGlobs(inner.length > 0 ? inner : ["**"])];
  const isWithin = (globs: string[]) => (glob: string) => globs.some((other) => includes(other, glob));
  return b.included.every(isWithin(a.included)) && a.excluded.every(isWithin(b.excluded));
}

/** What comparing two globs needs to know about each. */
const shapeOf = cachedByGlob((glob) => {
  const clean = cleanCodePath(glob);
  const folder = clean.replace(/\/?\*\*(?:\/\*)?$/, "");
  return {
    clean,
    isFile: !WILDCARD.test(clean) && /[^/]\.\w+$/.test(clean),
    /** Set if it covers everything in one folder. With the slash, or empty for the root. */
    wholeFolder: WILDCARD.test(folder) ? undefined : folder && `${folder}/`,
    start: fixedStart(clean),
    extension: /\*(\.[\w.]+)$/.exec(clean)?.[1] ?? "",
  };
});

/** Whether every file that `inner` covers is certain to be covered by `outer`. */
function includes(outer: string, inner: string): boolean {
  const [a, b] = [shapeOf(outer), shapeOf(inner)];
  if (b.isFile) return covers(a.clean, b.clean);
  return a.clean === b.clean || (a.wholeFolder !== undefined && `${b.clean}/`.startsWith(a.wholeFolder));
}

function isAnywhere(glob: string): boolean {
  return glob.includes("*") && !glob.includes("/");
}

/** Whether some file could match both. When in doubt, it could. */
function mayOverlap(first: string, second: string): boolean {
  const [a, b] = [shapeOf(first), shapeOf(second)];
  if (a.isFile) return covers(b.clean, a.clean);
  if (b.isFile) return covers(a.clean, b.clean);
  const startsAgree = a.start.startsWith(b.start) || b.start.startsWith(a.start);
  return startsAgree && (a.extension.endsWith(b.extension) || b.extension.endsWith(a.extension));
}

const WILDCARD = /[*?[{(]/;

/** The text that every covered path begins with. */
export const fixedStart = (glob: string): string => (isAnywhere(glob) ? "" : (`${glob}/`.split(WILDCARD)[0] ?? ""));

/** The deepest folder that holds all that a glob covers, or its whole path if it has no wildcard. "" is the root. */
export const fixedFolder = (glob: string): string => shapeOf(glob).start.replace(/\/?[^/]*$/, "");

/** The node's own `files`, else its nearest ancestor's. */
export function globsOf(node: PlanNode): readonly string[] {
  return node.note.files.length > 0 || !node.parent ? node.note.files : globsOf(node.parent);
}

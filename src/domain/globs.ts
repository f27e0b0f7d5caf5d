import picomatch from "picomatch/posix";
import type { PlanNode } from "./plan/node";

const MOST_MATCHERS = 5_000;
const matchers = new Map<string, (file: string) => boolean>();

/** Paths in the code are relative to its root, with forward slashes. */
export function cleanCodePath(path: string): string {
  return path.replaceAll("\\", "/").replace(/^\.?\/|\/$/g, "");
}

/** A folder covers what is in it, and a pattern without a folder, such as `*.sql`, matches at any depth. */
export function covers(glob: string, file: string): boolean {
  let matcher = matchers.get(glob);
  if (!matcher) {
    if (matchers.size >= MOST_MATCHERS) matchers.clear();
    const clean = cleanCodePath(glob) || "**";
    const pattern = isAnywhere(clean) ? `**/${clean}` : clean;
    const matches = picomatch([pattern, `${pattern}/**`], { dot: true });
    // Real paths hold glob characters too, as in `app/(shop)/[id]`.
    matcher = (path) => path === clean || path.startsWith(`${clean}/`) || matches(path);
    matchers.set(glob, matcher);
  }
  return matcher(file);
}

function isAnywhere(glob: string): boolean {
  return glob.includes("*") && !glob.includes("/");
}

/** Whether some file could match both. When in doubt, it could. */
export function mayOverlap(first: string, second: string): boolean {
  const [a, b] = [cleanCodePath(first), cleanCodePath(second)];
  if (isFile(a)) return covers(b, a);
  if (isFile(b)) return covers(a, b);
  const [startA, startB] = [fixedStart(a), fixedStart(b)];
  const [endA, endB] = [fixedExtension(a), fixedExtension(b)];
  return (startA.startsWith(startB) || startB.startsWith(startA)) && (endA.endsWith(endB) || endB.endsWith(endA));
}

const WILDCARD = /[*?[{(]/;
const isFile = (glob: string): boolean => !WILDCARD.test(glob) && /[^/]\.\w+$/.test(glob);
export const fixedStart = (glob: string): string => (isAnywhere(glob) ? "" : (`${glob}/`.split(WILDCARD)[0] ?? ""));
const fixedExtension = (glob: string): string => /\*(\.[\w.]+)$/.exec(glob)?.[1] ?? "";

/** The node's own `files`, else its nearest ancestor's. */
export function globsOf(node: PlanNode): readonly string[] {
  return node.note.files.length > 0 || !node.parent ? node.note.files : globsOf(node.parent);
}

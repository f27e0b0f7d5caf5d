import { cleanCodePath, covers, fixedStart } from "../../domain/globs";

/** Finds which paths a glob covers, trying it only on those that begin as it does. */
export function pathIndex(paths: Iterable<string>): (glob: string) => readonly string[] {
  const sorted = [...paths].sort();
  const known = new Map<string, string[]>();
  const firstFrom = (text: string): number => {
    let low = 0;
    for (let high = sorted.length; low < high;) {
      const middle = (low + high) >>> 1;
      if (sorted[middle]! < text) low = middle + 1;
      else high = middle;
    }
    return low;
  };
  const beginningWith = (start: string): string[] => sorted.slice(firstFrom(start), firstFrom(`${start}\uffff`));

  const find = (glob: string): string[] => {
    const clean = cleanCodePath(glob).replace(/\/\*\*$/, "");
    const start = clean === "" ? "" : fixedStart(clean);
    if (start !== `${clean}/`) return beginningWith(start).filter((path) => covers(glob, path));
    return sorted[firstFrom(clean)] === clean ? [clean] : beginningWith(start);
  };
  return (glob) => {
    if (!known.has(glob)) known.set(glob, find(glob));
    return known.get(glob)!;
  };
}

/** Whether they differ in one letter or a swapped pair, or for a long word in two letters. */
export function isTypoOf(typed: string, word: string): boolean {
  const isWithin = (a: string, b: string, edits: number): boolean => {
    if (a === b || edits === 0) return a === b;
    if (a[0] === b[0]) return isWithin(a.slice(1), b.slice(1), edits);
    const skips: [number, number][] = [
      [1, 1],
      [1, 0],
      [0, 1],
    ];
    if (a[0] === b[1] && a[1] === b[0]) skips.push([2, 2]);
    return skips.some(([inA, inB]) => isWithin(a.slice(inA), b.slice(inB), edits - 1));
  };
  return word.length <= 40 && isWithin(typed, word, word.length < 8 ? 1 : 2);
}

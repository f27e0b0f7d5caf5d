/** A test of membership in a list of words. The set is built on first use, so loading the module costs nothing. */
export function wordSet(list: string): (word: string | undefined) => boolean {
  let words: Set<string> | undefined;
  return (word) => word !== undefined && (words ??= new Set(list.trim().split(/\s+/))).has(word);
}

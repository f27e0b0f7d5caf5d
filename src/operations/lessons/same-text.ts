/**
 * Whether two lessons say the same in the same words, apart from articles, contractions, punctuation and capitals.
 * Anything looser would take "use X, not Y" for "use Y, not X", and a lost lesson costs more than a repeated one.
 */
export function isSameText(first: string, second: string): boolean {
  return normalize(first) === normalize(second);
}

function normalize(text: string): string {
  return (
    text
      .normalize()
      .replaceAll("’", "'")
      .replace(/^(?:note|remember|lesson)(?: that|:) |^an? /i, "")
      .replace(/\b(?:can't|cannot)\b/gi, "can not")
      .replace(/\bwon't\b/gi, "will not")
      .replace(/n't\b/gi, " not")
      .split(/\s+/)
      .map((word) => word.replace(/^[`"'“(]+/, "").replace(/([^.])[`"'”).,;:!]{1,5}$/, "$1"))
      .filter((word) => !/^(?:a|an|[Tt]he|)$/.test(word))
      // Capitals matter in code, as in `-f` and `-F`.
      .map((word) => (/^\p{L}+$/u.test(word) ? word.toLowerCase() : word))
      .join(" ")
  );
}

import fc from "fast-check";

/** Text made of the pieces that markdown, YAML and file systems give a meaning to. */
export function textOf(pieces: string[], maxLength = 8) {
  return fc.array(fc.constantFrom(...pieces), { maxLength }).map((parts) => parts.join(""));
}

export const INLINE = [
  ...`aAbz09_é日🙂 -:#"'\\/[](){}|,.*&!%@\`<>?=~$^`,
  ...["  ", ": ", " #", "- ", "---", "[[", "]]", "$&", "null", "true", "1.10", "007", "word", "con", ".md", "e\u0301"],
  ...["\t", "\u00a0", "\u0085", "\u2028", "\uFEFF", "\u007f", "\0"],
];
export const BLOCK = [
  ...INLINE,
  ...["\n", "\n", "\r\n", "\r", "\n---\n", "\n```\n", "\n## Log\n", "\n## Done when\n", "\n- [ ] ", "\n<<<<<<< a\n"],
];

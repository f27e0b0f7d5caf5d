import { Multimap } from "../multimap";
import type { Word } from "./vocabulary";

/** Shorter words are too often one letter away from another real word. */
const MIN_LETTERS = 6;

/** Corrects typos to the words that it was given. */
export class SpellChecker {
  private readonly known = new Set<string>();
  private readonly byStartAndLength = new Multimap<string, Word>();

  add(word: Word): void {
    const { text, weight } = word;
    if (weight < 1 || text.length < MIN_LETTERS || this.known.has(text)) return;
    this.known.add(text);
    this.byStartAndLength.add(`${text[0]}${text.length}`, word);
  }

  correct(typed: Word): Word {
    const { text, weight } = typed;
    if (weight < 1 || text.length < MIN_LETTERS || this.known.has(text)) return typed;
    for (const length of [text.length, text.length + 1, text.length - 1]) {
      const meant = this.byStartAndLength.get(`${text[0]}${length}`).find((word) => isTypo(text, word.text));
      if (meant) return meant;
    }
    return typed;
  }
}

/** Two letters swapped, or one too many or too few. One wrong letter is not counted: that is often another word. */
function isTypo(a: string, b: string): boolean {
  let at = 0;
  while (at < a.length && a[at] === b[at]) at++;
  if (a.length > b.length) return a.slice(at + 1) === b.slice(at);
  if (a.length < b.length) return a.slice(at) === b.slice(at + 1);
  return a[at] === b[at + 1] && a[at + 1] === b[at] && a.slice(at + 2) === b.slice(at + 2);
}

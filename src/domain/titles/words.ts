export interface Word {
  /** As typed, with its punctuation. */
  readonly text: string;
  /** In lower case, without the punctuation around it. A quotation is one word and keeps its marks. */
  readonly key: string;
  /** Spelled like a proper name, an acronym, a number or code. */
  readonly isName: boolean;
}

const WORD = /"[^"]{1,80}"\S*|“[^”]{1,80}”\S*|`[^`]{1,80}`\S*|'[^']{1,80}'(?!\p{L})\S*|\S+/gu;
const QUOTED = /^(?:".+"|“.+”|`.+`|'.+')/;
const BARE = /[\p{L}\p{N}&+](?:.*[\p{L}\p{N}])?/u;

/** The words of a phrase, leaving out bullets, emoji and other loose marks. */
export function wordsOf(phrase: string): Word[] {
  const found = (phrase.replaceAll("’", "'").match(WORD) ?? []).flatMap((text) => {
    const bare = (QUOTED.exec(text) ?? BARE.exec(text))?.[0];
    return bare ? [{ text, bare }] : [];
  });
  // In Title Case a capital says nothing, and in a title of capitals neither does a whole word of them.
  const sentenceCase = found.some(({ bare }) => /^[a-z]{4,}$/.test(bare) && !/^(?:with|from|into)$/.test(bare));
  const shouted = !/[a-z]/.test(phrase);
  return found.map(({ text, bare }, index) => ({
    text,
    key: bare.toLowerCase(),
    isName:
      /[\d_./"“`]/.test(bare) ||
      (!shouted && /^[^-]+[A-Z]/.test(bare)) ||
      (sentenceCase && index > 0 && /^[A-Z]/.test(bare)),
  }));
}

export function textOf(words: readonly Word[]): string {
  return words.map((word) => word.text).join(" ");
}

import { withoutAccents } from "../text-search";
import { setPhraseOf, TOPIC_PHRASES, wordFor, type TopicPhrase, type Word } from "./vocabulary";

const MAX_WORD_CHARS = 40;
/** The last character of each part of a name such as parseHTMLString. */
const CAMEL_CASE_PART_END = /[\p{Ll}\d](?=\p{Lu})|\p{Lu}(?=\p{Lu}\p{Ll}{2})/gu;
const UNSPACED_SCRIPT = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}ー]{2,}/gu;

/** A text's words in order. Paths and identifiers are taken apart, unless they are a known name such as MongoDB. */
export function wordsIn(text: string): Word[] {
  const words: Word[] = [];
  const spaced = withoutAccents(text).replace(UNSPACED_SCRIPT, characterPairs);
  for (const typed of spaced.match(/[\p{L}\p{M}\p{N}]+/gu) ?? []) {
    if (typed.length > MAX_WORD_CHARS) continue;
    const lowerCase = typed.toLowerCase();
    const whole = wordFor(lowerCase);
    const mayBeCamelCase = typed !== lowerCase && TOPIC_PHRASES.get(whole.stem).length === 0;
    const parts = mayBeCamelCase ? typed.replace(CAMEL_CASE_PART_END, "$& ").split(" ") : [];
    if (parts.length > 1) words.push(...parts.map((part) => wordFor(part.toLowerCase())));
    // The whole is kept too, since others write "hubspot" for "HubSpot".
    const phrase = words.length > 0 && setPhraseOf(words.at(-1)!, whole);
    if (phrase) words.pop();
    words.push(phrase || whole);
  }
  return words;
}

/** Chinese, Japanese and Thai have no spaces, so each two characters count as a word. */
function characterPairs(run: string): string {
  return ` ${Array.from({ length: run.length - 1 }, (_, at) => run.slice(at, at + 2)).join(" ")} `;
}

/** The index keys of each two words in a row. Every word counts here: "in use" says more than "in" and "use". */
export function pairsIn(words: readonly Word[]): string[] {
  return words.slice(1).map(({ stem }, at) => `${words[at]!.stem} ${stem}`);
}

export function topicsIn(words: readonly Word[]): TopicPhrase[] {
  const found: TopicPhrase[] = [];
  words.forEach(({ stem }, at) => {
    for (const phrase of TOPIC_PHRASES.get(stem))
      if (phrase.words.every((each, offset) => isFormOf(words[at + offset], each))) found.push(phrase);
  });
  return found;
}

/** A shared stem is not enough here: "related" is no form of "relational". */
function isFormOf(word: Word | undefined, listed: Word): boolean {
  return word?.stem === listed.stem && word.text.startsWith(listed.text.slice(0, -1));
}

/** A topic's key in the index, which no stem can have. */
export function topicKey(topic: number, isChoice: boolean): string {
  return `#${topic}${isChoice ? " choice" : ""}`;
}

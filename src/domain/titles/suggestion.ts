import { fromVerb } from "./command";
import { isParticle, isPreposition, opensObject } from "./function-words";
import { textOf, type Word } from "./words";

/** Titles to offer in place of these words, best first. */
export function suggestionsFor(words: readonly Word[]): string[] {
  const rest = fromVerb(words).slice(1);
  const object = rest.slice(
    Math.max(
      0,
      rest.findIndex(({ key }) => !opensObject(key) && !isParticle(key) && !isPreposition(key)),
    ),
  );
  return [object, words.slice(-2), words.slice(-1)]
    .map(textOf)
    .map((text) => text.charAt(0).toUpperCase() + text.slice(1));
}

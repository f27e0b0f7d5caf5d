import { randomByte } from "./random-byte";

const ID_LENGTH = 8;
const ALPHABET = "0123456789abcdefghjkmnpqrstvwxyz";

const PREFIXES = {
  project: "p",
  node: "n",
  requirement: "r",
  release: "v",
  proposal: "q",
  doc: "d",
  diagram: "g",
  workflow: "w",
  lesson: "l",
  unreadable: "u",
  change: "c",
} as const;
export type IdKind = keyof typeof PREFIXES;

export function randomText(length: number): string {
  let text = "";
  while (text.length < length) text += ALPHABET[randomByte() % 32];
  return text;
}

export function randomId(kind: IdKind): string {
  return `${PREFIXES[kind]}-${randomText(ID_LENGTH)}`;
}

/** An id that every clone derives alike, as from a hand-written note's path. It is part of the vault format. */
export function derivedId(kind: IdKind, seed: string): string {
  return `${PREFIXES[kind]}-${digest(seed.normalize())}`;
}

/** Eight characters that tell texts apart. Not cryptographic, but synchronous, which the web's own digests are not. */
export function digest(text: string): string {
  let high = 0x811c9dc5 | 0;
  let low = 0x9e3779b9 | 0;
  for (let at = 0; at < text.length; at++) {
    const code = text.charCodeAt(at);
    high = Math.imul(high ^ code, 0x01000193);
    low = Math.imul((low ^ code) + (low >>> 15), 0x85ebca6b);
  }
  return letters(high) + letters(low);
}

function letters(state: number): string {
  const mixed = Math.imul(state ^ (state >>> 16), 0xc2b2ae35);
  return [27, 22, 17, 12].map((shift) => ALPHABET[(mixed >>> shift) & 31]).join("");
}

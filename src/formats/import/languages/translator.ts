import { Refusal } from "../../../domain/refusal";
import { COLUMN_NAMES } from "./column-names";
import { VALUE_NAMES } from "./value-names";

/** Gives the English for a name that it knows, and any other name as it is. */
export interface Translator {
  readonly column: (name: string) => string;
  readonly value: (name: string) => string;
}

/** `Fix Version/s` and `fix versions` are one name, and so are `À faire` and `A faire`. */
export const plainName = (name: string): string =>
  name
    .normalize("NFKD")
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]/gu, "");

function dictionaryOf(names: Record<string, string>): Map<string, string> {
  return new Map(
    Object.entries(names).flatMap(([english, others]) => others.split(",").map((name) => [plainName(name), english])),
  );
}

const [COLUMNS, VALUES] = [dictionaryOf(COLUMN_NAMES), dictionaryOf(VALUE_NAMES)];

/** `mapping` has the user's own pairs, such as `Valmis=Done`, which come before the built-in ones. */
export function translatorWith(mapping: readonly string[] = []): Translator {
  const own = new Map(mapping.map(readPair));
  const lookUpIn = (dictionary: Map<string, string>) => (name: string) => {
    const plain = name && plainName(name);
    return own.get(plain) ?? dictionary.get(plain) ?? name;
  };
  return { column: lookUpIn(COLUMNS), value: lookUpIn(VALUES) };
}

export const BUILT_IN: Translator = translatorWith();

function readPair(pair: string): [string, string] {
  const at = pair.lastIndexOf("=");
  const [name, english] = [plainName(pair.slice(0, Math.max(0, at))), pair.slice(at + 1).trim()];
  if (name && english) return [name, english];
  throw new Refusal("bad-input", `"${pair}" is no mapping. Write the file's name, then ours, as in "Valmis=Done".`);
}

import type { Words } from "../../domain/spellings";
import type { Field } from "./fields";
import type { Headline } from "./headline";

export interface FieldReader {
  readonly one: (field: Field) => string | undefined;
  readonly all: (field: Field) => string[];
  readonly word: <T extends string>(field: Field, words: Words<T>) => T | undefined;
  /** What the braces held that was not asked for or not understood, and why. */
  readonly unread: () => { what: string; text: string }[];
}

const HELP =
  "Not a field of this item. A node takes release, priority, level and status once, and tags, files and depends_on";

/** Hands out each of an item's values once, so that none can go unnoticed. */
export function fieldReader({ fields, unknown }: Headline): FieldReader {
  const left = new Map(Object.entries(fields).map(([field, values]) => [field, [...values]]));
  const unclear = unknown.map((text) => ({ what: HELP, text }));
  const one = (field: Field) => left.get(field)?.shift();
  return {
    one,
    all: (field) => left.get(field)?.splice(0) ?? [],
    word(field, words) {
      const typed = one(field);
      if (typed === undefined) return undefined;
      const meant = words.read(typed);
      if (!meant) unclear.push({ what: `A ${field} is one of ${words.all.join(", ")}`, text: `${field}: ${typed}` });
      return meant;
    },
    unread: () => [
      ...unclear,
      ...[...left].flatMap(([field, values]) => values.map((value) => ({ what: HELP, text: `${field}: ${value}` }))),
    ],
  };
}

import { requireDate } from "../dates";
import { Refusal } from "../refusal";
import { booleanWords, type Words } from "../spellings";

/** A note's properties as they were typed. A value that isn't understood is recorded as a fault, and read as missing. */
export interface PropertySource {
  has(key: string): boolean;
  text(key: string): string | undefined;
  list(key: string): readonly string[];
  /** A list, or one line with commas. */
  separated(key: string): readonly string[];
  link(key: string): string | undefined;
  links(key: string): readonly string[];
  word<T extends string>(key: string, words: Words<T>): T | undefined;
  number(key: string): number | undefined;
  date(key: string): string | undefined;
}

/** What is written into a note. `undefined` removes the property. */
export type StoredValue = string | number | boolean | readonly string[] | undefined;

export interface ValueType<T = unknown> {
  read(source: PropertySource, key: string): T;
}

/** The type of a property that can be typed into a tool, an outline or the inspector. */
export interface InputType<T = unknown> extends ValueType<T> {
  /** One line, or a list. In a one-line field, a list's items are typed with `separator` between them. */
  readonly input: { readonly kind: "line" } | { readonly kind: "list"; readonly separator: string };
  /** `typed` has one item for a line. Nothing, or only "", clears the property. */
  write(typed: readonly string[], key: string): StoredValue;
}

const LINE = { kind: "line" } as const;

export function listOrNothing(values: readonly string[] | undefined): string[] | undefined {
  const list = [...new Set(values)].filter(Boolean);
  return list.length > 0 ? list : undefined;
}

export const TEXT: InputType<string | undefined> = {
  input: LINE,
  read: (source, key) => source.text(key),
  write: ([text]) => text || undefined,
};

/** One line, which may also be typed as a list, such as several people. */
export const JOINED_TEXT: InputType<string | undefined> = {
  ...TEXT,
  read: (source, key) => source.list(key).join(", ").trim() || undefined,
};

export const NUMBER: InputType<number | undefined> = {
  input: LINE,
  read: (source, key) => source.number(key),
  write([text], key) {
    if (text && !Number.isFinite(Number(text))) throw new Refusal("bad-input", `${key} has to be a number.`);
    return text ? Number(text) : undefined;
  },
};

/** A glob may hold commas, as in `*.{ts,tsx}`. */
export const GLOBS: InputType<readonly string[]> = {
  input: { kind: "list", separator: ";" },
  read: (source, key) => source.separated(key),
  write: listOrNothing,
};

/** Commands or patterns. They may hold any separator, so one line is one item. */
export const CODE_LINES: InputType<readonly string[]> = {
  input: { kind: "list", separator: "\n" },
  read: (source, key) => source.list(key).filter((line) => line.trim()),
  write: listOrNothing,
};

export const TAGS: InputType<readonly string[]> = {
  input: { kind: "list", separator: "," },
  read: (source, key) => source.separated(key).map((tag) => tag.replace(/^#/, "")),
  write: (tags) => listOrNothing(tags.map(asTag)),
};

/** Obsidian's tags have no spaces, and no `#` in a property. */
export function asTag(typed: string): string {
  return typed.trim().replace(/^#/, "").replace(/\s+/g, "-");
}

/** One of a fixed set of words. */
export function oneOf<T extends string>(words: Words<T>): InputType<T | undefined> {
  return {
    input: LINE,
    read: (source, key) => source.word(key, words),
    write([text], key) {
      const word = text ? words.read(text) : undefined;
      if (text && !word) throw new Refusal("bad-input", `${key} has to be one of: ${words.all.join(", ")}.`);
      return word;
    },
  };
}

export function withDefault<T>(type: ValueType<T | undefined>, value: T): ValueType<T> {
  return { read: (source, key) => type.read(source, key) ?? value };
}

/** For a list that means one thing when it is empty, and another when it is missing. */
export function ifPresent<T>(type: ValueType<T>): ValueType<T | undefined> {
  return { read: (source, key) => (source.has(key) ? type.read(source, key) : undefined) };
}

export const FLAG: ValueType<boolean> = { read: (source, key) => source.word(key, booleanWords) === "true" };
export const FLAG_ON_BY_DEFAULT: ValueType<boolean> = {
  read: (source, key) => source.word(key, booleanWords) !== "false",
};
export const LIST: ValueType<readonly string[]> = { read: (source, key) => source.list(key) };
export const LINK: ValueType<string | undefined> = { read: (source, key) => source.link(key) };
export const LINKS: ValueType<readonly string[]> = { read: (source, key) => source.links(key) };
/** YYYY-MM-DD. Kept as text, so that no time zone moves it. */
export const DATE: InputType<string | undefined> = {
  input: LINE,
  read: (source, key) => source.date(key),
  write: ([text]) => (text ? requireDate(text) : undefined),
};

/** `null` is the bare word `none`. A release of that name is still `[[none]]`. */
export const LINK_OR_NONE: ValueType<string | null | undefined> = {
  read(source, key) {
    const target = source.link(key);
    return target?.toLowerCase() === "none" && source.text(key) === target ? null : target;
  },
};

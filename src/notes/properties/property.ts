/** Every scalar is kept as the text that was typed, so that `007` and `1.10` stay what they are. */
export type Value = string | readonly string[] | null;

/** Offsets into the note's text. */
export interface Span {
  readonly start: number;
  readonly end: number;
}

export interface ListItem extends Span {
  readonly value: string;
}

/** Spans the key and its value, without a comment or line end after it. */
export interface Property extends Span {
  /** Undefined for what can't be a property of ours: a nested map, or a key that is given twice. */
  value: Value | undefined;
  /** Just past the colon. */
  readonly colonEnd: number;
  end: number;
  /** Only for a list with one item a line. */
  items?: ListItem[];
}

/** By `propertyKey`. */
export type Properties = Map<string, Property>;

const MAX_CACHED_KEYS = 1_000;
const keys = new Map<string, string>();

/** `Depends On`, `depends-on` and `dependsOn` are all `depends_on`. */
export function propertyKey(typed: string): string {
  let key = keys.get(typed);
  if (key === undefined) {
    key = typed.toLowerCase().replace(/[ _-]/g, "");
    if (keys.size < MAX_CACHED_KEYS) keys.set(typed, key);
  }
  return key;
}

const NULL_WORD = /^(?:|~|null|Null|NULL)$/;

export function isNullWord(unquoted: string): boolean {
  return NULL_WORD.test(unquoted);
}

/** People type links without quotes. YAML would see nested lists there, or an error. */
export const UNQUOTED_LINK = String.raw`\[ *\[\[[^\r\n]*?\]\] *\]|\[\[[^\r\n]*?\]\]\]?|\[[^\r\n\]"']*\]\([^\r\n]*?\)`;

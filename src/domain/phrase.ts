/** A note as a result names it. `id` is its `Item.ref`. */
export interface Named {
  readonly id: string;
  readonly title: string;
}

/** Text that mentions notes. It is formatted late, because an agent needs their ids and a person doesn't. */
export type Phrase = string | readonly (string | Named)[];

export type Audience = "agent" | "person";

type Value = Phrase | number | Named | { readonly ref: string; readonly title: string } | false | undefined;

/** A template tag, as in phrase`${node} is done.` */
export function phrase(texts: TemplateStringsArray, ...values: Value[]): Phrase {
  return texts.flatMap((text, at) => [text, ...partsOf(values[at])]);
}

export function joinPhrases(values: readonly Value[], separator = ", "): Phrase {
  return values.flatMap((value, at) => (at > 0 ? [separator, ...partsOf(value)] : partsOf(value)));
}

/** The first few notes of a list, and how many more there are. */
export function listPhrase(values: readonly Value[], max = 10, total = values.length): Phrase {
  const shown = values.slice(0, max);
  return phrase`${joinPhrases(shown)}${total > shown.length && ` and ${total - shown.length} more`}`;
}

function partsOf(value: Value): readonly (string | Named)[] {
  if (value === false || value === undefined) return [];
  if (typeof value !== "object") return [String(value)];
  if ("title" in value) return [{ id: "ref" in value ? value.ref : value.id, title: value.title }];
  return value;
}

export function formatPhrase(text: Phrase, audience: Audience): string {
  if (typeof text === "string") return text;
  const format = ({ id, title }: Named): string => (audience === "agent" && id !== title ? `${title} (${id})` : title);
  // A property that was typed by hand may hold a line break.
  return text
    .map((part) => (typeof part === "string" ? part : format(part).replace(/[\r\n\u2028\u2029]+/g, " ")))
    .join("");
}

import type { NodeNote } from "../note";
import type { PlainProperty } from "./property";
import { NODE_PROPERTIES, type NoteChanges } from "./tables";

type Table = typeof NODE_PROPERTIES;
type NamesWith<Access> = { [Name in keyof Table]: Table[Name] extends { access: Access } ? Name : never }[keyof Table];

export type PlainName = NamesWith<PlainProperty["access"]>;
export type PlainKey = Table[PlainName]["key"];
export type EditableKey = Table[NamesWith<"editable">]["key"];

export interface PlainNodeProperty extends PlainProperty {
  readonly name: PlainName;
  readonly key: PlainKey;
}

/** A node's plain properties, in the table's order. */
export const PLAIN_PROPERTIES = Object.entries(NODE_PROPERTIES).flatMap(([name, row]) =>
  "access" in row ? ({ ...row, name } as PlainNodeProperty) : [],
);

export const EDITABLE_PROPERTIES = PLAIN_PROPERTIES.filter(({ access }) => access === "editable");

/** A value as it was typed into a tool, an outline or another tool's plan. */
export type TypedValue = string | readonly string[];

/** A property's value in a note, as the texts that would be typed for it. None if it isn't set. */
export function textsOf(note: NodeNote, { name }: PlainNodeProperty): string[] {
  return [note[name] ?? []].flat().map(String);
}

/** The changes that store typed values. A property for which `typedFor` has nothing is left alone. */
export function plainChanges(
  properties: readonly PlainNodeProperty[],
  typedFor: (property: PlainNodeProperty) => TypedValue | undefined,
): NoteChanges {
  const changes: Record<string, unknown> = {};
  for (const property of properties) {
    const typed = typedFor(property);
    if (typed !== undefined) changes[property.key] = property.type.write([typed].flat(), property.key);
  }
  return changes;
}

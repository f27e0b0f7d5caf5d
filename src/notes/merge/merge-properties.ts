import { foldName } from "../../domain/paths";
import type { PropertyTable } from "../../domain/properties/property";
import * as tables from "../../domain/properties/tables";
import { GLOBS, TAGS, type StoredValue, type ValueType } from "../../domain/properties/value-types";
import { targetsIn } from "../links";
import { readFrontmatter } from "../properties/frontmatter";
import { patchProperties } from "../properties/patch";
import { propertyKey, type Value } from "../properties/property";
import { PropertyReader } from "../property-reader";
import type { Conflict, Merged } from "./conflict";
import { mergeKeepingBoth, mergeLines } from "./merge-lines";
import { changedSide, mapSides, mergeSets, mergeValue, otherSide, type Side, type Sides } from "./sides";

/** One property as it was typed. */
interface Typed {
  readonly name: string;
  readonly value: Value | undefined;
  /** From its name to the end of its last line. */
  readonly text: string;
  /** The comments and blank lines below it. */
  readonly below: string;
}

/** By `propertyKey`. What stands above the first property is below the key "". */
export type TypedProperties = ReadonlyMap<string, Typed>;

/** Undefined if they don't each begin a line. */
export function splitProperties(lines: string): TypedProperties | undefined {
  const text = asFrontmatter(lines);
  const { properties, start, end } = readFrontmatter(text)!;
  const all = [...properties].sort(([, a], [, b]) => a.start - b.start);
  if (all.some(([key, property]) => key === "" || text[property.start - 1] !== "\n")) return undefined;
  const typed = all.map(([key, property], at): [string, Typed] => {
    const lineEnd = text.indexOf("\n", property.end) + 1;
    const name = text.slice(property.start, property.colonEnd - 1).replace(/^["']|["']?\s*$/g, "");
    const below = text.slice(lineEnd, all[at + 1]?.[1].start ?? end);
    return [key, { name, value: property.value, text: text.slice(property.start, lineEnd), below }];
  });
  const above = { name: "", value: null, text: "", below: text.slice(start, all[0]?.[1].start ?? end) };
  return new Map([["", above], ...typed]);
}

const asFrontmatter = (lines: string): string => `---\n${lines}---\n`;

/** How the caller wants a property decided. */
export interface Preference {
  readonly side: Side;
  /** `always`: also if only the other side changed it. `quietly`: a conflict is no question. */
  readonly how: "always" | "quietly" | "asking";
}

export function mergeProperties(sides: Sides<TypedProperties>, preferences: ReadonlyMap<string, Preference>): Merged {
  const conflicts: Conflict[] = [];
  const parts = keysInOrder(sides).map((key) => {
    const typed = mapSides(sides, (properties) => properties.get(key));
    const merged = mergeProperty(key, typed, preferences.get(key));
    conflicts.push(...merged.conflicts);
    return merged.text + mergeKeepingBoth(mapSides(typed, (each) => each?.below ?? ""));
  });
  return { text: parts.join(""), conflicts };
}

/** In the order of the side that changed it. The other's new keys follow the key that they follow there. */
function keysInOrder(sides: Sides<TypedProperties>): string[] {
  const isInAll = (key: string): boolean => sides.base.has(key) && sides.first.has(key) && sides.second.has(key);
  const side = changedSide(mapSides(sides, (each) => [...each.keys()].filter(isInAll).join("\n"))) ?? "first";
  const keys = [...sides[side].keys()];
  let previous = "";
  for (const key of sides[otherSide(side)].keys()) {
    if (!sides[side].has(key)) keys.splice(keys.indexOf(previous) + 1, 0, key);
    previous = key;
  }
  return keys;
}

type Versions = Sides<Typed | undefined>;

function mergeProperty(key: string, typed: Versions, preference: Preference | undefined): Merged {
  const texts = mapSides(typed, (each) => each?.text ?? "");
  const side = preference?.how === "always" ? preference.side : changedSide(texts);
  if (side) return { text: texts[side], conflicts: [] };

  const byLines = mergeLines(texts);
  const isUsable = byLines.conflicts.length === 0 && readsAsOne(byLines.text);
  const isNested = Object.values<Typed | undefined>({ ...typed }).some((each) => each && each.value === undefined);
  if (isNested) return isUsable ? byLines : oneSide(key, typed, preference);
  const changed = changedSide(mapSides(typed, (each) => JSON.stringify(each?.value ?? null)));
  const value = changed ? (typed[changed]?.value ?? undefined) : preference ? null : combinedValue(key, typed);
  if (value === null) return oneSide(key, typed, preference);

  // The text to start from is the one that has kept most of both sides' comments and quoting.
  const start = isUsable ? byLines.text : (changed && texts[otherSide(changed)]) || texts.first || texts.second;
  const patched = patchProperties(asFrontmatter(start), { [(typed.first ?? typed.second)!.name]: value });
  return { text: patched.slice("---\n".length, -"---\n".length), conflicts: [] };
}

function readsAsOne(lines: string): boolean {
  const read = readFrontmatter(asFrontmatter(lines));
  return read?.fault === undefined && read?.properties.size === 1;
}

/** With one of these empty, a note applies to everything, so a merge must not empty it. */
const EMPTY_MEANS_ALL = ["applies_to", "files"].map(propertyKey);

/** Properties whose one text holds several items. */
const SETS_IN_TEXT = new Map([
  [propertyKey("blocked_reason"), { separator: /\n\n/, joiner: "\n\n" }],
  [propertyKey("keywords"), { separator: /, */, joiner: ", " }],
]);

/** `null` if the two values can't be combined. */
function combinedValue(key: string, typed: Versions): StoredValue | null {
  const set = SETS_IN_TEXT.get(key);
  if (set) {
    const items = mapSides(typed, (each) => (each?.value ? String(each.value).split(set.separator) : []));
    return mergeSets(items).join(set.joiner) || undefined;
  }
  const type = TYPES.get(key);
  const readers = mapSides(
    typed,
    (each) => new PropertyReader(readFrontmatter(asFrontmatter(each?.text ?? ""))?.properties),
  );
  const isListIn = (side: Side): boolean => Array.isArray(type ? type.read(readers[side], key) : typed[side]?.value);
  if (key === "levels" || !(isListIn("first") || isListIn("second"))) return null;
  const lists = mapSides(readers, (reader) =>
    type === TAGS || type === GLOBS ? reader.separated(key) : reader.list(key),
  );
  const items = mergeSets(lists, (item) => (item.startsWith("[[") ? foldName(targetsIn(item).join("\n")) : item));
  if (items.length > 0) return items;
  if (EMPTY_MEANS_ALL.includes(key) && lists.first.length > 0 && lists.second.length > 0) return null;
  return mergeValue(mapSides(typed, (each) => each !== undefined)) && lists.first.length * lists.second.length === 0
    ? []
    : undefined;
}

const TYPES = new Map<string, ValueType>(
  Object.values<PropertyTable>({ ...tables })
    .flatMap((table) => Object.values(table))
    .map(({ key, type }) => [propertyKey(key), type]),
);

/** Until a person answers, the stricter of two conflicting values holds. */
const STRICTEST_FIRST = ["true", "active", "rejected", "shipped", "p1", "p2"];

function oneSide(key: string, typed: Versions, preference: Preference | undefined): Merged {
  const shown = mapSides(typed, (each) =>
    each?.value === undefined ? (each?.text ?? "") : [each.value ?? []].flat().join("\n"),
  );
  const rank = (side: Side): number => {
    const at = STRICTEST_FIRST.indexOf(shown[side].toLowerCase());
    return at >= 0 ? at : STRICTEST_FIRST.length + Number(shown[side] === "");
  };
  const side = preference?.side ?? (rank("second") < rank("first") ? "second" : "first");
  const name = (typed.first ?? typed.second)?.name ?? key;
  const conflict = { kind: "property", key: name, kept: shown[side], other: shown[otherSide(side)] } as const;
  return { text: typed[side]?.text ?? "", conflicts: preference?.how === "quietly" ? [] : [conflict] };
}

import type { Conflict, Merged } from "./conflict";
import { mergeLines } from "./merge-lines";
import { changedSide, mapSides, mergeValue, otherSide, type Sides } from "./sides";

type Fields = Readonly<Record<string, unknown>>;
/** A canvas's cards or its arrows, by id. */
type ById = ReadonlyMap<unknown, Fields>;

interface Canvas {
  readonly nodes: ById;
  readonly edges: ById;
  readonly rest: Fields;
}

/** What a person wrote. For a position, a size or a colour, either side's will do. */
const WRITTEN = ["text", "label", "file", "url"];

/** Merges a JSON Canvas card by card and arrow by arrow. Undefined if a version is not one. */
export function mergeCanvas(sides: Sides<string>): Merged | undefined {
  const { base, first, second } = mapSides(sides, readCanvas);
  if (!base || !first || !second) return undefined;
  const canvases = { base, first, second };
  const conflicts: Conflict[] = [];
  const arrows = mergeById(
    mapSides(canvases, ({ edges }) => edges),
    new Set(),
    conflicts,
  );
  // A card that was deleted stays if the other side drew an arrow to it.
  const ends = new Set(arrows.flatMap(({ fromNode, toNode }) => [fromNode, toNode]));
  const cards = mergeById(
    mapSides(canvases, ({ nodes }) => nodes),
    ends,
    conflicts,
  );
  const rest = Object.entries(
    mergeFields(
      mapSides(canvases, (each) => each.rest),
      conflicts,
    ),
  );
  // As Obsidian writes it: one card a line.
  const list = (items: readonly Fields[]): string =>
    items.length === 0 ? "[]" : `[\n${items.map((item) => `\t\t${JSON.stringify(item)}`).join(",\n")}\n\t]`;
  const lines = [
    `"nodes":${list(cards)}`,
    `"edges":${list(arrows)}`,
    ...rest.map(([key, value]) => `${JSON.stringify(key)}:${JSON.stringify(value)}`),
  ];
  return { text: `{\n\t${lines.join(",\n\t")}\n}\n`, conflicts };
}

function readCanvas(text: string): Canvas | undefined {
  try {
    const { nodes = [], edges = [], ...rest } = JSON.parse(text.trim() || "{}") as Record<string, Fields[]>;
    const [cards, arrows] = [nodes, edges].map((items) => new Map(items.map((item) => [item.id, item]))) as [
      Map<unknown, Fields>,
      Map<unknown, Fields>,
    ];
    return cards.size === nodes.length && arrows.size === edges.length
      ? { nodes: cards, edges: arrows, rest }
      : undefined;
  } catch {
    return undefined;
  }
}

function mergeById(sides: Sides<ById>, needed: ReadonlySet<unknown>, conflicts: Conflict[]): Fields[] {
  return [...new Set([...sides.first.keys(), ...sides.second.keys()])].flatMap((id): Fields[] => {
    const { base, first, second } = mapSides(sides, (items) => items.get(id));
    if (first && second) return [mergeFields({ base: base ?? {}, first, second }, conflicts)];
    const item = (first ?? second)!;
    if (!base) return [item];
    const edited = WRITTEN.find((key) => item[key] !== base[key]);
    if (edited) conflicts.push({ kind: "text", kept: shown(item[edited]), other: "" });
    return edited || needed.has(id) ? [item] : [];
  });
}

function mergeFields(sides: Sides<Fields>, conflicts: Conflict[]): Fields {
  const entries = Object.keys({ ...sides.first, ...sides.second }).map((key): [string, unknown] => {
    const values = mapSides(sides, (fields) => fields[key]);
    const side = changedSide(mapSides(values, (value) => JSON.stringify(value)));
    if (side || !WRITTEN.includes(key)) return [key, side ? values[side] : mergeValue(values)];
    if (key === "text") {
      const merged = mergeLines(mapSides(values, (value) => `${shown(value)}\n`));
      conflicts.push(...merged.conflicts);
      return [key, merged.text.slice(0, -1)];
    }
    const kept = values.first === undefined ? "second" : "first";
    conflicts.push({ kind: "text", kept: shown(values[kept]), other: shown(values[otherSide(kept)]) });
    return [key, values[kept]];
  });
  return Object.fromEntries(entries.filter(([, value]) => value !== undefined));
}

const shown = (value: unknown): string => (typeof value === "string" ? value : (JSON.stringify(value) ?? ""));

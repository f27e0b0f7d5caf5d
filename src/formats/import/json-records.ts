import { propertyKey } from "../../notes/properties/property";

export type JsonRecord = Record<string, unknown>;

export function isRecord(value: unknown): value is JsonRecord {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/** Reads a record's fields by name, however it is spelled, and remembers which were never asked for. */
export function fieldsOf(record: JsonRecord): { take: (name: string) => unknown; rest: () => [string, unknown][] } {
  const names = new Map(Object.keys(record).map((name) => [propertyKey(name), name]));
  const taken = new Set<string | undefined>();
  return {
    take(wanted) {
      const name = names.get(propertyKey(wanted));
      taken.add(name);
      return name === undefined ? undefined : record[name];
    },
    rest: () => Object.entries(record).filter(([name]) => !taken.has(name)),
  };
}

/** Nothing, if the text is not JSON. */
export function jsonIn(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

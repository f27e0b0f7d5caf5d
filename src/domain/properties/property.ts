import type { InputType, PropertySource, ValueType } from "./value-types";

/** A property with rules of its own, such as a link or a status. Its operations write it. */
interface SpecialProperty {
  /** Its name in a note. */
  readonly key: string;
  readonly type: ValueType;
  readonly access?: undefined;
}

/** A property that is only a value, which every interface handles in the same way. */
export interface PlainProperty {
  /** Its name in a note, a tool, an outline and a JSON export. */
  readonly key: string;
  readonly type: InputType;
  /** A tool or the inspector sets an `editable` one. An outline or an import may bring either. */
  readonly access: "editable" | "read-only";
  /** Its name in the inspector and in a CSV export. Without one, neither has a place for it. */
  readonly label?: string;
  /** Other names for it in an outline. */
  readonly spellings?: readonly string[];
  /** For agents, in the tools' schemas. */
  readonly description?: string;
  /** A brief words it in a way of its own. The others are listed below the brief's title. */
  readonly hasOwnLine?: boolean;
}

export type PropertyTable = Readonly<Record<string, SpecialProperty | PlainProperty>>;

/** What a note of that table holds. */
export type ValuesOf<Table extends PropertyTable> = {
  readonly [Name in keyof Table]: ReturnType<Table[Name]["type"]["read"]>;
};

export function readProperties<Table extends PropertyTable>(table: Table, source: PropertySource): ValuesOf<Table> {
  const values: Record<string, unknown> = {};
  for (const name in table) values[name] = table[name]!.type.read(source, table[name]!.key);
  return values as ValuesOf<Table>;
}

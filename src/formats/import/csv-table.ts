import { Refusal } from "../../domain/refusal";
import type { SourceFile } from "../imported-plan";
import { textOf, type OtherField } from "../note-text";

export interface Row {
  /** As a spreadsheet counts. */
  readonly number: number;
  /** The values of all columns with one of these names, since Jira repeats a column for each value. */
  all(...names: string[]): string[];
  /** The first of them, or "". */
  one(...names: string[]): string;
  /** The filled cells that were never asked for. */
  rest(): OtherField[];
}

export interface Table {
  has(...names: string[]): boolean;
  readonly rows: Row[];
}

const DELIMITERS = [",", ";", "\t", "|"];
const ROWS_ABOVE_HEADER = 20;

/** `Fix Version/s`, `Fix versions` and `Custom field (fix versions)` are one name. */
const plain = (name: string): string =>
  name
    .toLowerCase()
    .replace(/^\s*custom.field/, "")
    .replace(/[^\p{L}\p{N}]/gu, "");

/** The table under the first row that has a column from each of the `needed` groups, if there is such a row. */
export async function readTable(file: SourceFile, needed: readonly string[][]): Promise<Table | undefined> {
  if (/\.(?:md|markdown)$/i.test(file.path)) return undefined;
  const { default: papa } = await import("papaparse");
  const { text } = file;
  const isHeader = (row: string[]) =>
    needed.every((names) => row.some((cell) => names.some((name) => plain(name) === plain(cell))));
  for (const delimiter of DELIMITERS) {
    const headerAt = papa.parse<string[]>(text, { delimiter, preview: ROWS_ABOVE_HEADER }).data.findIndex(isHeader);
    if (headerAt < 0) continue;
    const { data, errors } = papa.parse<string[]>(text, { delimiter });
    if (errors[0]) {
      const row = (errors[0].row ?? 0) + 1;
      throw new Refusal(
        "bad-input",
        `${file.path}, row ${row}: a quote is not closed, or not doubled inside a quoted cell.`,
      );
    }
    return tableOf(data, headerAt, isHeader);
  }
  return undefined;
}

function tableOf(data: string[][], headerAt: number, isHeader: (row: string[]) => boolean): Table {
  const header = data[headerAt]!.map((name) => name.trim());
  const plainHeader = header.map(plain);
  const found = new Map<string, number[]>();
  const columnsOf = (name: string): number[] => {
    let columns = found.get(name);
    if (!columns) found.set(name, (columns = plainHeader.flatMap((each, at) => (each === plain(name) ? [at] : []))));
    return columns;
  };
  const rows = data.flatMap((typed, index): Row[] => {
    if (index <= headerAt) return [];
    // An apostrophe before a formula's first character is the exporter's guard, not text.
    const cells = typed.map((cell) => textOf(cell).replace(/^'(?=[=+\-@>])/, ""));
    if (!cells.some(Boolean) || (cells[0] === header[0] && cells[1] === header[1] && isHeader(cells))) return [];
    const asked = new Set<number>();
    const all = (...names: string[]) =>
      names.flatMap(columnsOf).flatMap((column) => {
        asked.add(column);
        return cells[column] ? [cells[column]] : [];
      });
    const rest = () =>
      cells.flatMap((cell, at): OtherField[] =>
        cell && !asked.has(at) ? [[header[at] || `Column ${at + 1}`, cell]] : [],
      );
    return [{ number: index + 1, all, one: (...names) => all(...names)[0] ?? "", rest }];
  });
  return { has: (...names) => names.some((name) => columnsOf(name).length > 0), rows };
}

/** The values in cells that hold several, as in `Bug, UI`. */
export function commaSeparated(cells: readonly string[]): string[] {
  return cells.flatMap((cell) => cell.split(/[,;]/).map((value) => value.trim())).filter(Boolean);
}

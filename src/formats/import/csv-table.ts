import { Refusal } from "../../domain/refusal";
import type { SourceFile } from "../imported-plan";
import { textOf, type OtherField } from "../note-text";
import { plainName, type Translator } from "./languages/translator";

export interface Row {
  /** As a spreadsheet counts. */
  readonly number: number;
  /** The values of all columns with one of these names, since Jira repeats a column for each value. */
  all(...names: string[]): string[];
  /** The first of them, or "". */
  one(...names: string[]): string;
  /** As `one`, in English: for a status, priority or type. */
  word(...names: string[]): string;
  /** The filled cells that were never asked for. */
  rest(): OtherField[];
}

export interface Table {
  readonly has: (...names: string[]) => boolean;
  readonly rows: Row[];
}

const DELIMITERS = [",", ";", "\t", "|"];
const ROWS_ABOVE_HEADER = 20;

type ColumnsOf = (name: string) => number[];

/** Finds columns by their English name. One that has it comes before a translated one, and both before a custom field. */
function columnFinder(header: readonly string[], { column }: Translator): ColumnsOf {
  const names = header.map((typed) => {
    // As in `Custom field (Rank)` and `Inward issue link (Blocks)`.
    const [, kind, inner] = column(typed) === typed ? (/^([^(]+)\((.+)\)\s*$/.exec(typed.normalize("NFKC")) ?? []) : [];
    if (kind === undefined || inner === undefined) return [typed, column(typed)].map(plainName);
    const isCustom = plainName(column(kind)) === "customfield";
    return (isCustom ? ["", "", inner, column(inner)] : [typed, column(kind) + column(inner)]).map(plainName);
  });
  const found = new Map<string, number[]>();
  const find = (plain: string): number[] =>
    [0, 1, 2, 3]
      .map((choice) => names.flatMap((each, at) => (each[choice] === plain ? [at] : [])))
      .find((columns) => columns.length > 0) ?? [];
  return (name) => found.get(name) ?? found.set(name, find(plainName(name))).get(name)!;
}

/** The likeliest header of a file in which none was recognized: the first of its widest rows. */
export async function headerOf(
  file: SourceFile,
  translator: Translator,
): Promise<{ names: string[]; has: Table["has"] }> {
  const { default: papa } = await import("papaparse");
  const names = DELIMITERS.flatMap((delimiter) => papa.parse<string[]>(file.text, { delimiter, preview: 5 }).data)
    .map((row) => row.map((cell) => cell.trim()).filter(Boolean))
    .reduce((widest, row) => (row.length > widest.length ? row : widest), []);
  return { names: [...new Set(names)], has: hasAnyOf(columnFinder(names, translator)) };
}

const hasAnyOf =
  (columnsOf: ColumnsOf) =>
  (...names: string[]): boolean =>
    names.some((name) => columnsOf(name).length > 0);

/** The table under the first row that has a column from each of the `needed` groups, if there is such a row. */
export async function readTable(
  file: SourceFile,
  needed: readonly string[][],
  translator: Translator,
): Promise<Table | undefined> {
  if (/\.(?:md|markdown)$/i.test(file.path)) return undefined;
  const { default: papa } = await import("papaparse");
  const { text } = file;
  const isHeader = (row: string[]): boolean => {
    const has = hasAnyOf(columnFinder(row, translator));
    return needed.every((names) => has(...names));
  };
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
    return tableOf(data, headerAt, isHeader, translator);
  }
  return undefined;
}

function tableOf(
  data: string[][],
  headerAt: number,
  isHeader: (row: string[]) => boolean,
  translator: Translator,
): Table {
  const header = data[headerAt]!.map((name) => name.trim());
  const columnsOf = columnFinder(header, translator);
  const rows = data.flatMap((typed, index): Row[] => {
    if (index <= headerAt) return [];
    // An apostrophe before a formula's first character is the exporter's guard, not text.
    const cells = typed.map((cell) => textOf(cell).replace(/^'(?=[=+\-@>])/, ""));
    if (!cells.some(Boolean) || (cells[0] === header[0] && cells[1] === header[1] && isHeader(cells))) return [];
    const asked = new Set<number>();
    const all = (...names: string[]): string[] => {
      const values: string[] = [];
      for (const name of names) {
        for (const column of columnsOf(name)) {
          asked.add(column);
          if (cells[column]) values.push(cells[column]);
        }
      }
      return values;
    };
    const one = (...names: string[]): string => all(...names)[0] ?? "";
    const word = (...names: string[]): string => translator.value(one(...names).normalize("NFKC"));
    const rest = () =>
      cells.flatMap((cell, at): OtherField[] =>
        cell && !asked.has(at) ? [[header[at] || `Column ${at + 1}`, cell]] : [],
      );
    return [{ number: index + 1, all, one, word, rest }];
  });
  return { has: hasAnyOf(columnsOf), rows };
}

/** The values in cells that hold several, as in `Bug, UI`. */
export function commaSeparated(cells: readonly string[]): string[] {
  return cells.flatMap((cell) => cell.split(/[,;]/).map((value) => value.trim())).filter(Boolean);
}

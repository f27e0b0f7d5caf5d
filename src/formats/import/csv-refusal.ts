import { Refusal } from "../../domain/refusal";
import type { SourceFile } from "../imported-plan";
import { headerOf } from "./csv-table";
import type { Translator } from "./languages/translator";

const SHOWN = 30;

/** For a CSV file that no format could read: names the columns that it lacks, and how to map its own to them. */
export async function missingColumns(file: SourceFile, translator: Translator): Promise<Refusal> {
  const { names, has } = await headerOf(file, translator);
  const missing = [
    !has("Summary", "Title") && "Summary (or Title)",
    !has("Issue key", "Work item key", "Key", "ID") && "Issue key (or ID)",
    !has("Status") && "Status",
  ].filter(Boolean);
  const listed = names.slice(0, SHOWN).map((name) => name.slice(0, 60));
  const found = `${listed.join(", ")}${names.length > SHOWN ? ", …" : ""}` || "none";
  const example = `${listed[0] ?? "Yhteenveto"}=Summary`;
  const wanted = missing.join(", ") || "Summary with Issue key, or Title with ID";
  return new Refusal("bad-input", `${file.path} lacks these columns: ${wanted}. It has: ${found}.`, {
    fix: `Say which is which, as in --map "${example}", once for each column.`,
    advice: `Say which is which under "Other names", as in "${example}", one on each line.`,
  });
}

import { LIMITS } from "../../domain/limits";
import { Refusal } from "../../domain/refusal";
import { checkImportSize, notesOf, type ImportedPlan, type SourceFile } from "../imported-plan";
import { backlogMd } from "./backlog-md";
import { beads } from "./beads";
import type { Format } from "./format";
import { jira } from "./jira";
import { linear } from "./linear";
import { markdownPlan } from "./markdown-plan";
import { normalizeImport } from "./normalize";
import { taskMaster } from "./task-master";

/** The first format that recognizes the files reads them. */
const FORMATS: readonly Format[] = [backlogMd, beads, taskMaster, jira, linear, markdownPlan];

const KNOWN = `It can be a markdown plan, a Backlog.md folder, Task Master's tasks.json, Beads' issues.jsonl, \
or a CSV file with Jira's columns (Summary and Issue key) or Linear's (Title, and ID or Status), named in English.`;

/** Works out the format of a file or a folder's files, and reads the plan in them. */
export async function readSource(
  sources: readonly SourceFile[],
): Promise<{ format: Format; importedPlan: ImportedPlan }> {
  const what = sources.length === 1 ? sources[0]!.path : "The folder";
  checkImportSize(sources.reduce((size, { text }) => size + text.length, 0));
  const binary = sources.find(({ text }) => text.includes("\0"));
  if (binary)
    throw new Refusal(
      "bad-input",
      `${binary.path} has NUL characters, so it is not UTF-8 text. Save it as UTF-8 and import it again.`,
    );
  const files = sources.map(({ path, text }) => ({ path, text: text.replace(/^\uFEFF/, "").replace(/\r\n?/g, "\n") }));

  for (const format of FORMATS) {
    const importedPlan = await format.read(files);
    if (!importedPlan) continue;
    const count = notesOf(importedPlan).length;
    if (count === 0 && !importedPlan.isExported)
      throw new Refusal("bad-input", `${what} was read as ${format.name}, and has no items.`);
    if (count > LIMITS.nodesPerImport) {
      throw new Refusal(
        "over-limit",
        `${what} has ${count} items, and an import takes at most ${LIMITS.nodesPerImport}.`,
      );
    }
    normalizeImport(importedPlan);
    return { format, importedPlan };
  }
  throw new Refusal("bad-input", `${what} is not a plan that can be imported. ${KNOWN}`);
}

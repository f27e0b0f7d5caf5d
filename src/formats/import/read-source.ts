import { LIMITS } from "../../domain/limits";
import { Refusal } from "../../domain/refusal";
import { checkImportSize, notesOf, type ImportedPlan, type SourceFile } from "../imported-plan";
import { backlogMd } from "./backlog-md";
import { beads } from "./beads";
import type { Format } from "./format";
import { jira } from "./jira";
import { kanban } from "./kanban/kanban";
import type { Translator } from "./languages/translator";
import { linear } from "./linear";
import { markdownPlan } from "./markdown-plan";
import { normalizeImport } from "./normalize";
import { taskMaster } from "./task-master";

/** The first format that recognizes the files reads them. */
const FORMATS: readonly Format[] = [backlogMd, beads, taskMaster, kanban, jira, linear, markdownPlan];

const KNOWN = `It can be a markdown plan, a folder of Spec Kit, Kiro, OpenSpec, BMAD, GSD, Backlog.md or decision records, \
Task Master's tasks.json, Beads' issues.jsonl, \
an Obsidian Kanban board, or a CSV file with Jira's columns (Summary and Issue key) or Linear's (Title, and ID or Status).`;

/** The files as if saved without a byte order mark, and with LF. */
export function cleanFiles(sources: readonly SourceFile[]): SourceFile[] {
  checkImportSize(sources.reduce((size, { text }) => size + text.length, 0));
  const binary = sources.find(({ text }) => text.includes("\0"));
  if (binary)
    throw new Refusal(
      "bad-input",
      `${binary.path} has NUL characters, so it is not UTF-8 text. Save it as UTF-8 and import it again.`,
    );
  return sources.map(({ path, text }) => ({ path, text: text.replace(/^\uFEFF/, "").replace(/\r\n?/g, "\n") }));
}

const nameOf = (files: readonly SourceFile[]): string => (files.length === 1 ? files[0]!.path : "The folder");

/** Works out the format of one plan's files, and reads it. */
export async function readSource(
  sources: readonly SourceFile[],
  translator?: Translator,
): Promise<{ format: Format; importedPlan: ImportedPlan }> {
  const files = cleanFiles(sources);
  for (const format of FORMATS) {
    const importedPlan = await format.read(files, translator);
    if (importedPlan) return { format, importedPlan: checkedPlan(importedPlan, format.name, files) };
  }
  throw new Refusal("bad-input", `${nameOf(files)} is not a plan that can be imported. ${KNOWN}`);
}

/** Refuses a plan that is empty or too large, and brings any other within our rules. */
export function checkedPlan(plan: ImportedPlan, formatName: string, files: readonly SourceFile[]): ImportedPlan {
  const count = notesOf(plan).length;
  if (count === 0 && !plan.isExported)
    throw new Refusal("bad-input", `${nameOf(files)} was read as ${formatName}, and has no items.`);
  if (count > LIMITS.nodesPerImport) {
    throw new Refusal(
      "over-limit",
      `${nameOf(files)} has ${count} items, and an import takes at most ${LIMITS.nodesPerImport}.`,
    );
  }
  normalizeImport(plan);
  return plan;
}

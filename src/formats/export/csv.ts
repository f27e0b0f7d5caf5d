import { bodyOf } from "../../domain/note";
import type { Plan } from "../../domain/plan/plan";
import { EDITABLE_PROPERTIES, textsOf } from "../../domain/properties/plain-properties";

const PROPERTIES = EDITABLE_PROPERTIES.filter(({ label }) => label);
const COLUMNS = [
  ..."ID,Title,Type,Status,Priority,Release,Parent,Path,Depends on".split(","),
  ...PROPERTIES.map(({ label }) => label),
  "Description",
];

/** A row for each node. A cell that a spreadsheet would run as a formula starts with an apostrophe. */
export async function toCsv(plan: Plan): Promise<string> {
  const { default: papa } = await import("papaparse");
  const rows = plan.nodes.map((node) => [
    node.id,
    node.title,
    node.level,
    node.status,
    node.priority,
    node.release?.title,
    node.parent?.id,
    node.ancestors
      .map(({ title }) => title)
      .reverse()
      .join(" / "),
    node.dependsOn.map(({ id }) => id).join(", "),
    ...PROPERTIES.map((property) => textsOf(node.note, property).join(", ")),
    bodyOf(node.note).trim(),
  ]);
  // Without the byte order mark, Excel reads the file in a legacy code page.
  return `\uFEFF${papa.unparse([COLUMNS, ...rows], { escapeFormulae: /^\s*[=+\-@]/ })}\r\n`;
}

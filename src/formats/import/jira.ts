import type { Status } from "../../domain/vocabulary";
import { emptyImportedPlan, importedNode, type ImportedPlan } from "../imported-plan";
import { inVersionOrder } from "../version-order";
import { addIssues } from "./csv-issues";
import { commaSeparated, readTable, type Row } from "./csv-table";
import type { Format } from "./format";
import { fromJiraMarkup } from "./jira-markup";
import { inBacklogOrder } from "./jira-order";
import { BUILT_IN } from "./languages/translator";
import { closestStatus, mapStatus, tagsFrom } from "./map-values";

const KEY = ["Issue key", "Work item key", "Key"];
const ID = ["Issue id", "Work item id"];
const PARENT = ["Parent key", "Parent", "Parent id", "Epic Link", "Parent Link"];
/** Jira Server calls the link "Blocker". */
const blockColumns = (way: string): string[] =>
  ["issue link (Blocks)", "issue link (Blocker)", "work item link (Blocks)"].map((link) => `${way} ${link}`);

/** A link's type stays English in most languages, but only the rest of the column's name tells its direction. */
function reportUnknownLinks(row: Row, item: string, plan: ImportedPlan): void {
  for (const [name] of row.rest().filter(([each]) => /\(Block(?:s|er)\)$/.test(each)))
    plan.warnings.push({ what: `"${name}" gave no dependency. Map it to Inward or Outward issue link (Blocks)`, item });
}

export const jira: Format = {
  name: "a Jira export",
  id: "jira",
  async read([file, ...others], translator = BUILT_IN) {
    if (!file || others.length > 0) return undefined;
    const table = await readTable(file, [["Summary"], [...KEY, ...ID, "Issue Type", "Work type"]], translator);
    if (!table) return undefined;
    const plan = emptyImportedPlan();

    // A parent is named by its key, by its numeric id or, in Epic Link, by its epic name.
    const keys = new Map<string, string>();
    for (const row of table.rows) {
      const key = row.one(...KEY, ...ID) || row.one("Summary");
      for (const name of [key, ...row.all(...ID).map(plainNumber), ...row.all("Epic Name")])
        if (!keys.has(name)) keys.set(name, key);
    }
    const keyOf = (name: string) => keys.get(name) ?? keys.get(plainNumber(name)) ?? name;
    const linked = (row: Row, ...columns: string[]) => commaSeparated(row.all(...columns)).map(keyOf);
    // A sprint's export has the stories, and of their epics only the titles.
    const absentParents = new Map<string, string>();
    // Each link is in the rows at both of its ends, so one known direction is enough.
    const hasBlockColumn = table.has(...blockColumns("Inward"), ...blockColumns("Outward"));

    addIssues(
      plan,
      { ...table, rows: inBacklogOrder(table.rows, KEY) },
      {
        idColumns: [...KEY, ...ID],
        titleColumn: "Summary",
        blocks: (row) => linked(row, ...blockColumns("Outward")),
        toMarkdown: fromJiraMarkup,
        complete(node, row, item) {
          const [release, ...laterReleases] = inVersionOrder(row.all("Fix versions", "Fix version"));
          if (laterReleases.length > 0)
            plan.warnings.push({ what: "Has several fix versions; took the earliest", item });
          plan.title ??= row.one("Project name") || undefined;
          node.release = release;
          node.status = statusOf(row, item, plan);
          node.parent = keyOf(row.one(...PARENT)) || undefined;
          node.tags = tagsFrom([...node.tags, ...row.all("Components")]);
          if (node.parent && !keys.has(node.parent) && row.one("Parent summary")) {
            plan.warnings.push({ what: "Its parent is missing, and was made from its summary", item });
            node.parent = `parent/${node.parent}`;
            absentParents.set(node.parent, row.one("Parent summary"));
          }
          node.dependsOn = linked(row, ...blockColumns("Inward"), "Blocked by");
          if (!hasBlockColumn) reportUnknownLinks(row, item, plan);
          return [
            ["Issue id", row.one(...KEY) && row.one(...ID)],
            ["Rank", row.one("Rank")],
            ["Epic Name", row.one("Epic Name")],
            ["Project name", row.one("Project name")],
            ["Resolution", row.one("Resolution")],
            ["Other fix versions", laterReleases],
          ];
        },
      },
    );
    for (const [key, title] of absentParents) plan.nodes.push(importedNode({ key, title, isGroup: true }));
    if (!table.has(...PARENT) && plan.nodes.some(({ level = "" }) => /^(?:epic|sub-?task)$/.test(level)))
      plan.warnings.push({
        what: "No such column was found, so epics and subtasks stand alone. Export all fields",
        item: "Parent",
      });
    if (plan.nodes.some(({ level }) => level === "initiative")) plan.scheme = "safe";
    return plan;
  },
};

/** Ids are whole numbers, which a spreadsheet may save as `10,101`, `10101.0` or `1.0101E+04`. */
function plainNumber(typed: string): string {
  const text = typed.normalize("NFKC");
  const digits = /^\d{1,3}(?:[.,' ]\d{3})+$/.test(text) ? text.replace(/\D/g, "") : text.replace(",", ".");
  return digits && Number.isInteger(Number(digits)) ? String(Number(digits)) : typed;
}

/** Teams name their own statuses, so the category and the resolution say more than the name. */
function statusOf(row: Row, item: string, plan: ImportedPlan): Status {
  const [typed, resolution] = [row.word("Status"), row.word("Resolution").replace(/^unresolved$/i, "")];
  const category = closestStatus(row.word("Status Category"));
  const status = mapStatus(typed, item, plan, category ?? (resolution ? "done" : "draft"));
  if (status === "cancelled" || (status !== "done" && category !== "done")) return status;
  const meant = resolution ? closestStatus(resolution) : "done";
  if (!meant) plan.warnings.push({ what: `Resolution "${resolution}" was read as done`, item });
  const closed = meant === "cancelled" || meant === "draft" ? meant : "done";
  if (closed !== status) plan.warnings.push({ what: `Is ${closed} by its resolution or status category`, item });
  return closed;
}

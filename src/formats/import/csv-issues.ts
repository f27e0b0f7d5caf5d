import { importedNode, uniqueKeys, type ImportedNode, type ImportedPlan } from "../imported-plan";
import { criteriaSection, otherFieldsSection, paragraphs, section, type OtherField } from "../note-text";
import { commaSeparated, type Row, type Table } from "./csv-table";
import { mapPriority, tagsFrom } from "./map-values";

/** How one tracker's export differs from another's. */
export interface Tracker {
  readonly idColumns: string[];
  readonly titleColumn: string;
  /** The keys of the issues that a row's issue blocks. */
  readonly blocks: (row: Row) => string[];
  readonly toMarkdown?: (text: string) => string;
  /** Fills in what only this tracker has, and returns values that it read but had no place for. */
  readonly complete: (node: ImportedNode, row: Row, item: string) => OtherField[];
}

const FOOTER = /^(?:(?:grand )?total:?$|sum:?$|generated at |```)/i;

/** Adds a node for each row of an issue tracker's export. */
export function addIssues(plan: ImportedPlan, table: Table, tracker: Tracker): void {
  const { idColumns, titleColumn, complete, blocks, toMarkdown = (text) => text } = tracker;
  const links: { blocker: string; blocked: string; item: string }[] = [];
  const unique = uniqueKeys();
  if (!table.has("Status"))
    plan.warnings.push({
      what: "No such column was found, so all work is taken as open. Map one to it",
      item: "Status",
    });
  for (const row of table.rows) {
    const [id, title] = [row.one(...idColumns), row.one(titleColumn)];
    const item = `${id || `row ${row.number}`} ${title}`.trim();
    const description = row.one("Description");
    if (!title && !(id && (description || row.one("Status")))) {
      plan.warnings.push({ what: "Skipped a row with no title", item });
      continue;
    }
    if (FOOTER.test(title) && !description && !row.one("Status")) {
      plan.warnings.push({ what: "Skipped a row that is no issue", item });
      continue;
    }
    const key = unique(id || title);
    if (id && key !== id) plan.warnings.push({ what: "Shares its id with an earlier item", item });
    const type = row.word("Issue Type", "Work type", "Type").toLowerCase();
    const node = importedNode({
      key,
      title,
      level: type,
      priority: mapPriority(row.word("Priority"), item, plan),
      tags: tagsFrom([type, ...commaSeparated(row.all("Labels", "Tags"))]),
      assignee: /^(?:unassigned|)$/i.test(row.word("Assignee")) ? undefined : row.one("Assignee"),
    });
    const unplaced = complete(node, row, item);
    for (const blocked of blocks(row)) links.push({ blocker: key, blocked, item });
    node.body = paragraphs(
      toMarkdown(description),
      criteriaSection(row.all("Acceptance Criteria").join("\n"), node.status === "done"),
      section("Comments", paragraphs(...row.all("Comment", "Comments").map(toMarkdown))),
      otherFieldsSection([...unplaced, ...row.rest()]),
    );
    plan.nodes.push(node);
  }
  const nodes = new Map(plan.nodes.map((node) => [node.key, node]));
  for (const { blocker, blocked, item } of links) {
    if (nodes.has(blocked)) nodes.get(blocked)?.dependsOn.push(blocker);
    else plan.warnings.push({ what: "Blocks an issue that is not in the file", item: `${item} → ${blocked}` });
  }
}

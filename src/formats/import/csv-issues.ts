import { sketchNode, uniqueKeys, type Sketch, type SketchNode } from "../sketch";
import { criteriaSection, otherFieldsSection, paragraphs, section, type OtherField } from "../note-text";
import { commaSeparated, type Row, type Table } from "./csv-table";
import { foreignPriority, tagsFrom } from "./foreign-words";

/** How one tracker's export differs from another's. */
export interface Tracker {
  readonly idColumns: string[];
  readonly titleColumn: string;
  /** Fills in what only this tracker has, and returns values that it read but had no place for. */
  readonly complete: (node: SketchNode, row: Row, item: string) => OtherField[];
}

const FOOTER = /^(?:(?:grand )?total:?$|sum:?$|generated at |```)/i;

/** Adds a node for each row of an issue tracker's export. */
export function addIssues(sketch: Sketch, table: Table, { idColumns, titleColumn, complete }: Tracker): void {
  const unique = uniqueKeys();
  for (const row of table.rows) {
    const [id, title] = [row.one(...idColumns), row.one(titleColumn)];
    const item = `${id || `row ${row.number}`} ${title}`.trim();
    const description = row.one("Description");
    if (!title && !(id && (description || row.one("Status")))) {
      sketch.remarks.push({ what: "Skipped a row with no title", item });
      continue;
    }
    if (FOOTER.test(title) && !description && !row.one("Status")) {
      sketch.remarks.push({ what: "Skipped a row that is no issue", item });
      continue;
    }
    const key = unique(id || title);
    if (id && key !== id) sketch.remarks.push({ what: "Shares its id with an earlier item", item });
    const type = row.one("Issue Type", "Work type", "Type").toLowerCase();
    const node = sketchNode({
      key,
      title,
      level: type,
      priority: foreignPriority(row.one("Priority"), item, sketch),
      tags: tagsFrom([type, ...commaSeparated(row.all("Labels", "Tags"))]),
      assignee: row.one("Assignee").replace(/^unassigned$/i, "") || undefined,
    });
    const unplaced = complete(node, row, item);
    node.body = paragraphs(
      description,
      criteriaSection(row.all("Acceptance Criteria").join("\n"), node.status === "done"),
      section("Comments", paragraphs(...row.all("Comment", "Comments"))),
      otherFieldsSection([...unplaced, ...row.rest()]),
    );
    sketch.nodes.push(node);
  }
}

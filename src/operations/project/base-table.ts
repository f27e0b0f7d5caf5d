import { RESERVED_TYPES } from "../../notes/read-note";

/** An Obsidian Bases table over a project's nodes. */
export function baseTable(folder: string): string {
  const columns = ["file.name", "type", "status", "priority", "release", "assignee", "parent"];
  const view = (name: string, filters: string[]): string[] => [
    "  - type: table",
    `    name: ${name}`,
    ...(filters.length > 0 ? ["    filters:", "      and:", ...filters.map((filter) => `        - ${filter}`)] : []),
    "    order:",
    ...columns.map((column) => `      - ${column}`),
  ];
  return [
    "filters:",
    "  and:",
    `    - ${JSON.stringify(`file.inFolder(${JSON.stringify(folder)})`)}`,
    `    - ${JSON.stringify('file.hasProperty("type") || file.hasProperty("parent")')}`,
    ...RESERVED_TYPES.map((type) => `    - type != "${type}"`),
    "views:",
    ...view("Open work", ['status != "done"', 'status != "cancelled"']),
    ...view("All work", []),
    "",
  ].join("\n");
}

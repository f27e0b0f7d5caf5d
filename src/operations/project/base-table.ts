import { baseNameOf } from "../../domain/paths";
import { RESERVED_TYPES } from "../../notes/read-note";

/** The first two filters as release 0.1.0 wrote them, or as Obsidian saves them again, with fewer quotes. */
const FIXED_FOLDER_FILTER =
  /^( *- )["']?file\.inFolder\(\\?"([^"\\/\n]+)\\?"\)["']?(?=\r?\n *- ["']?file\.hasProperty\(\\?"type\\?"\) \|\|)/m;

/**
 * The notes beside and below the table, wherever their folder is moved. When a table is embedded or in a sidebar, `this`
 * is another file, so the table then finds itself by its name.
 */
function ownFolderFilter(fileName: string): string {
  const byName = `link(${JSON.stringify(fileName)}).asFile().folder`;
  return JSON.stringify(`file.inFolder(if(this.file.ext == "base", this.file.folder, ${byName}))`);
}

/** An Obsidian Bases table over a project's nodes, to be kept in the project's folder. */
export function baseTable(fileName: string): string {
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
    `    - ${ownFolderFilter(fileName)}`,
    `    - ${JSON.stringify('file.hasProperty("type") || file.hasProperty("parent")')}`,
    ...RESERVED_TYPES.map((type) => `    - type != "${type}"`),
    // A custom scheme may have a level of this name, and its nodes have a status.
    `    - ${JSON.stringify('type != "lesson" || file.hasProperty("status")')}`,
    "views:",
    ...view("Open work", ['status != "done"', 'status != "cancelled"']),
    ...view("All work", []),
    "",
  ].join("\n");
}

/** The folder that a table from release 0.1.0 names. Undefined for any other text. */
export function fixedFolderIn(text: string): string | undefined {
  return FIXED_FOLDER_FILTER.exec(text)?.[2];
}

/** Such a table, made to follow its folder. The views and filters that the user added stay. */
export function withoutFixedFolder(text: string, path: string): string {
  const fileName = baseNameOf(path);
  return text.replace(FIXED_FOLDER_FILTER, (_filter, bullet: string) => bullet + ownFolderFilter(fileName));
}

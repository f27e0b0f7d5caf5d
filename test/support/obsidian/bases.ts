import { posix } from "node:path";
import { parse } from "yaml";

interface Files {
  paths(): string[];
  read(path: string): string;
}

/**
 * The notes that pass a table's folder filter, by Obsidian's documentation of Bases. `shownIn` is what `this` means: the
 * table's own file in a tab, the embedding note, or the active file for a sidebar.
 */
export function notesInTable(vault: Files, table: string, shownIn = table) {
  const fileAt = (path: string) => ({
    ext: posix.extname(path).slice(1),
    folder: posix.dirname(path),
    inFolder: (folder: string) => path.startsWith(`${folder}/`),
  });
  const link = (name: string) => ({
    asFile: () => fileAt(vault.paths().find((path) => posix.basename(path) === name) ?? ""),
  });
  const choose = (condition: boolean, yes: unknown, no: unknown) => (condition ? yes : no);
  // But for `if`, the formulas that a table starts with are JavaScript.
  const filter: string = parse(vault.read(table)).filters.and[0];
  const passes = new Function("file", "link", "choose", `return ${filter.replaceAll("if(", "choose(")}`);
  return vault
    .paths()
    .filter((path) => path.endsWith(".md") && passes.call({ file: fileAt(shownIn) }, fileAt(path), link, choose));
}

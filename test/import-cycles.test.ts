import { readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import ts from "typescript";
import { expect, test } from "vitest";

/** The project's modules that a file loads as it starts. `import type` and `import()` load none. */
function valueImportsOf(file: string) {
  const { statements } = ts.createSourceFile(file, readFileSync(file, "utf8"), ts.ScriptTarget.Latest);
  return statements.flatMap((statement) => {
    const isImport = ts.isImportDeclaration(statement) && !statement.importClause?.isTypeOnly;
    const isExport = ts.isExportDeclaration(statement) && !statement.isTypeOnly;
    const from = isImport || isExport ? statement.moduleSpecifier : undefined;
    return from && ts.isStringLiteral(from) && from.text.startsWith(".") ? join(dirname(file), from.text) : [];
  });
}

function cyclesIn(imports: ReadonlyMap<string, string[]>) {
  const cycles: string[] = [];
  const visited = new Set<string>();
  const visit = (module: string, path: string[]) => {
    if (path.includes(module)) cycles.push([...path.slice(path.indexOf(module)), module].join(" → "));
    if (visited.has(module)) return;
    visited.add(module);
    for (const next of imports.get(module) ?? []) visit(next, [...path, module]);
  };
  for (const module of imports.keys()) visit(module, []);
  return cycles;
}

test("no module in src/ imports a value from one that imports it", () => {
  const files = readdirSync("src", { recursive: true, encoding: "utf8" }).filter((name) => /\.tsx?$/.test(name));
  const imports = new Map(
    files.map((name) => [join("src", name.replace(/\.tsx?$/, "")), valueImportsOf(join("src", name))]),
  );
  expect(cyclesIn(imports)).toEqual([]);

  imports.get(join("src", "domain", "paths"))!.push(join("src", "domain", "plan", "plan"));
  expect(cyclesIn(imports), "a cycle that is added on purpose").not.toEqual([]);
});

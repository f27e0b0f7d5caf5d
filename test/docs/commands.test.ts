import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { cli } from "../support/bridge";

const names = (text: string, pattern: RegExp) => [...text.matchAll(pattern)].map(([, name]) => name);

test("docs/commands.md has a row for every command", () => {
  const commands = names(cli(undefined, ["--help"], { cwd: "." }).stdout, /^ {2}([a-z][a-z-]*) /gm);
  const rows = names(readFileSync("docs/commands.md", "utf8"), /^\| `([a-z][a-z-]*)/gm);
  expect(commands).toContain("init");
  expect(commands.filter((name) => name !== "help" && !rows.includes(name))).toEqual([]);
});

import { chmodSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { BRIDGE } from "../support/bridge";
import { checkedShop, rule, WRONG_TOTAL } from "./checked-shop";

const notes = { "Shop/Requirements/No lodash.md": rule({ files: "src/**", forbid: "lodash" }, "It is large.") };

test("check looks at uncommitted, staged, a branch's or all lines, and exits with 1 on a violation", () => {
  const { repository, run } = checkedShop({ notes });
  const places = (...args: string[]) => {
    const { stdout, status } = run(["check", ...args]);
    const found = stdout.split("\n").filter((line) => /^\S+:\d+: /.test(line));
    expect(status).toBe(found.length > 0 ? 1 : 0);
    return found.sort();
  };
  run(["call", "create_project", '{"title": "A second project"}']);
  expect(places()).toEqual([]);
  const base = repository.git("rev-parse", "HEAD");
  repository.commit("One", { "src/a.js": "\nlodash\n", "docs/a.md": "lodash\n" });
  repository.writeAll({ "schema/v1.sql": "" }).git("add", "schema");
  repository.writeAll({ "src/b.js": "lodash\n", ...WRONG_TOTAL });

  const [a, b, schema] = [
    "src/a.js:2: No lodash",
    "src/b.js:1: No lodash",
    "schema/v1.sql:1: Frozen schema (read-only)",
  ];
  expect(places()).toEqual([schema, b]);
  expect(places("--staged")).toEqual([schema]);
  expect(places("--base", base)).toEqual([schema, a, b]);
  expect(places("--all")).toEqual([a, b, "src/legacy.js:1: No lodash"]);
  expect(run(["check", "--base", "nowhere"]).status).toBe(2);
  expect(JSON.parse(run(["check", "--json", "--verify"]).stdout)).toMatchObject({
    outcome: "failed",
    violations: [{ path: "schema/v1.sql" }, { path: "src/b.js", match: { line: 1, pattern: "lodash" } }],
    commands: [{ status: "failed" }],
  });
});

test("as a pre-commit hook it stops a commit, but not one that only moves a line", () => {
  const { repository } = checkedShop({ notes, isTrusted: false });
  repository.write(".git/hooks/pre-commit", `#!/bin/sh\nexec node "${BRIDGE}" check --staged\n`);
  chmodSync(join(repository.path, ".git/hooks/pre-commit"), 0o755);
  repository.git("mv", "src/legacy.js", "src/old.js");
  repository.commit("Move");
  repository.write("src/cart.js", "lodash()\n");
  expect(() => repository.git("commit", "-am", "Import")).toThrow("src/cart.js:1: No lodash");
});

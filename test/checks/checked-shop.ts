import { join } from "node:path";
import { cli, connect } from "../support/bridge";
import { makeRepository } from "../support/repository";
import { link, note, scratchFolder, shop, TestVault } from "../support/vault";

export const TESTS = "node test.js";

const CODE = {
  ".gitignore": "/plan/\nruns.txt\n",
  "src/cart.js": "exports.total = (a, b) => a + b;\n",
  "src/legacy.js": 'require("lodash");\n',
  "schema/v1.sql": "create table cart;\n",
  "test.js": [
    'require("fs").appendFileSync("runs.txt", "x");',
    'require("assert").equal(require("./src/cart").total(1, 2), 3, "the total is wrong");',
  ].join("\n"),
};

export const rule = (properties: Record<string, unknown>, body: string) =>
  note({ type: "requirement", kind: "CON", status: "active", ...properties }, body);

/** A repository with real tests, and a plan with one check of each kind. */
export function checkedShop({ project = {}, notes = {}, isTrusted = true } = {}) {
  const repository = makeRepository(CODE);
  const vault = new TestVault(join(repository.path, "plan"));
  vault.writeAll({
    ...shop(
      { Web: { type: "epic" }, Cart: { type: "task", parent: link("Web") }, Admin: { type: "epic" } },
      { repo: "..", verify: TESTS, ...project },
    ),
    "Shop/Requirements/No lodash.md": rule(
      { applies_to: link("Web"), forbid: `'require\\("lodash'` },
      "It doubles the bundle.",
    ),
    "Shop/Requirements/Frozen schema.md": rule({ files: "schema/**", read_only: true }, "It is in production."),
    ...notes,
  });
  const config = { XDG_CONFIG_HOME: scratchFolder() };
  const run = (args: string[], { env = {}, input = "", cwd = repository.path } = {}) =>
    cli(undefined, args, { cwd, env: { ...config, ...env }, input });
  if (isTrusted) run(["trust", "--yes"]);
  return {
    repository,
    vault,
    run,
    agent: (env = {}, cwd = repository.path) => connect(undefined, { cwd, env: { ...config, ...env } }),
    statusOf: (title: string) => vault.properties(title).status ?? "todo",
    testRuns: () => (repository.has("runs.txt") ? repository.read("runs.txt").length : 0),
  };
}

export const CART = { node: "Cart", summary: "Totals." };
export const WRONG_TOTAL = { "src/cart.js": "exports.total = (a, b) => a - b;\n" };

import fc from "fast-check";
import { expect, test } from "vitest";
import { covers } from "../../../src/domain/globs";
import { pathIndex } from "../../../src/operations/reconcile/path-index";
import { cli, connect } from "../../support/bridge";
import { makeVault, shop } from "../../support/vault";
import { done, project } from "./project";

test("an agent reads each finding with its evidence and its fix", async () => {
  const { repo, vault } = project({ Cart: done({ id: "n-cart", files: ["src/cart.ts"] }) }, { "lib/a.ts": "" });
  const agent = await connect(vault, { args: ["--read-only"] });
  expect((await agent.call("reconcile_project")).replace(repo.path, "CODE")).toMatchInlineSnapshot(`
    "Shop against CODE on main: 2 findings.

    ## Done, but its files are gone (gone: 1)
    - Cart (n-cart): src/cart.ts matches no file
      Fix: update_node(node: "n-cart", status: "todo"), or give it the right files

    ## Source folders that no node covers (unplanned: 1)
    - lib/: 1 source file: a.ts
      Fix: build_hierarchy(outline: "- The lib code {status: done; files: lib/**}"), or add it to a node's files"
  `);
  const { tools } = await agent.client.listTools();
  expect(JSON.stringify(tools.find(({ name }) => name === "reconcile_project")).length).toBeLessThanOrEqual(450);
});

test("the exit status is 0 without findings, 1 with some, and 2 if nothing could be compared", () => {
  const { run } = project({ Cart: done({ files: ["src/cart.ts"] }) });
  expect(run(["reconcile", "--only", "unmerged, stalled"]).status).toBe(0);
  expect(run(["reconcile"]).status).toBe(1);
  expect(run(["reconcile", "--only", "lost"])).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("gone, reverted, unmerged"),
  });
  for (const properties of [{}, { repo: "../nowhere" }])
    expect(cli(makeVault(shop({}, properties)), ["reconcile"])).toMatchObject({
      status: 2,
      stderr: expect.stringContaining("Git can't read"),
    });
});

test("a repository with no commit yet is compared by its files", () => {
  const { repo, titles } = project({}, { "src/a.ts": "" });
  repo.git("update-ref", "-d", "HEAD");
  expect(titles("")).toEqual(["src/"]);
});

test("the path index finds what trying the glob on every path finds", () => {
  const pathOf = (...parts) =>
    fc.array(fc.constantFrom(...parts), { minLength: 1, maxLength: 3 }).map((each) => each.join("/"));
  const names = ["a", "a-b", "ab", "[id]", "(x)"];
  const file = pathOf(...names).map((path) => `${path}.ts`);
  const glob = pathOf(...names, "a.ts", "*", "**", "*.ts", "a*", "{a,ab}");
  fc.assert(
    fc.property(fc.uniqueArray(file, { minLength: 20 }), glob, (files, each) => {
      expect(pathIndex(files)(each)).toEqual(files.filter((path) => covers(each, path)).sort());
    }),
    { seed: 1, numRuns: 500 },
  );
});

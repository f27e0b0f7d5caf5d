import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { cli } from "../support/bridge";
import { makeVault, note, shop } from "../support/vault";

/** One vault for two repositories, and a shell in the shop's. */
function inShopRepository() {
  const vault = makeVault({
    ...shop({ "Login form": { type: "epic" } }, { repo: "../shop" }),
    "Blog/Blog.md": note({ architect: 1, repo: "../blog" }),
    "Blog/Login.md": note({ id: "n-login", type: "epic" }),
  });
  const cwd = join(vault.path, "../shop");
  mkdirSync(cwd);
  const call = (tool: string, input = {}) => cli(vault, ["call", tool, JSON.stringify(input)], { cwd });
  return { vault, call };
}

test.each(["Login", "n-login"])("%s, which only another repository's project has, is refused", (node) => {
  const { vault, call } = inShopRepository();
  const before = vault.snapshot();
  expect(call("delete_node", { node })).toMatchObject({ status: 1, stderr: expect.stringMatching(/in Shop.*Blog/) });
  expect(vault.snapshot()).toEqual(before);
});

test("a change to another project names it, and undo takes back no older change in its place", () => {
  const { vault, call } = inShopRepository();
  expect(call("update_node", { node: "Login form", priority: "P1" }).stdout).not.toContain("In the project");
  expect(call("update_node", { node: "Login", priority: "P1", pid: "Blog" }).stdout).toContain("In the project Blog");
  expect(call("undo_change").stderr).toContain("was in the project Blog");
  expect(call("undo_change", { pid: "Blog" }).status).toBe(0);
  expect(vault.properties("Login form").priority).toBe("P1");
  expect(call("undo_change").status).toBe(0);
  expect(vault.properties("Login form").priority).toBeUndefined();
});

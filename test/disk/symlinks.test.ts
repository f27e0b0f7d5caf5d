import * as fs from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import { DiskStorage } from "../../src/disk/disk-storage";
import { thisMachine } from "../../src/disk/machine";
import { evict } from "../../src/disk/staging";
import { machineFolder } from "../../src/disk/state-folder";
import { sessionOver } from "../support/memory-session";
import { makeVault, shop } from "../support/vault";

function linked(path: string, target: string) {
  const vault = makeVault(shop({ Cart: { type: "epic" } }));
  const outside = makeVault({ "Theirs.md": "About [[Cart]]." });
  fs.mkdirSync(dirname(join(vault.path, path)), { recursive: true });
  fs.symlinkSync(join(outside.path, target), join(vault.path, path));
  return { vault, outside, ...sessionOver(new DiskStorage(vault.path), undefined, thisMachine(vault.path)) };
}

test.each([
  ["Shop/Docs", "", true],
  [".trash", "", true],
  [".architect", "", true],
  [".architect/.origins", "", true],
  [machineFolder(), "", true],
  [`${machineFolder()}/staged`, "", true],
  [`${machineFolder()}/processes`, "", true],
  [`${machineFolder()}/has-origin`, "Missing", false],
  [`${machineFolder()}/journal`, "", true],
  ["Shop/Docs/Design.md", "Theirs.md", false],
  ["Shop/Docs/Design.md", "Missing.md", false],
  ["Linked.md", "Theirs.md", false],
  [".architect/.gitignore", "Missing", false],
  [`${machineFolder()}/journal/0000000001-a.jsonl`, "Theirs.md", false],
])("nothing is written through a link at %s to %j", async (path, target, refuses) => {
  const { outside, attempt } = linked(path, target);
  const replies = [
    await attempt("create_doc", { node: "Cart", title: "Design", text: "Text" }),
    await attempt("update_node", { node: "Cart", title: "Basket" }),
    await attempt("delete_node", { node: "Basket" }),
  ];
  expect(replies.find(({ isError }) => isError)?.text ?? "made").toMatch(
    refuses ? /symbolic link|not a note/ : /^made/,
  );
  expect(fs.readdirSync(outside.path)).toEqual(["Theirs.md"]);
  expect(outside.read("Theirs")).toBe("About [[Cart]].");
});

test("an evicted ticket is not moved through a link", () => {
  const { vault, outside } = linked(`${machineFolder()}/staged`, "");
  const ticket = `${machineFolder()}/lock/0000000001.1_1_a_b_c.a1`;
  vault.write(ticket, "");
  evict(join(vault.path, ticket));
  expect([vault.has(ticket), fs.readdirSync(outside.path)]).toEqual([false, ["Theirs.md"]]);
});

test("a scan doesn't follow a link in circles", async () => {
  const vault = makeVault(shop());
  fs.symlinkSync(vault.path, join(vault.path, "Shop/Again"));
  expect(await new DiskStorage(vault.path).scan()).toEqual(["Shop/Again/", "Shop/Shop.md"]);
});

test("nothing is read through a link", async () => {
  const { vault, outside } = linked("Shop/Docs", "");
  fs.symlinkSync(join(outside.path, "Theirs.md"), join(vault.path, "Shop/Linked.md"));
  const storage = new DiskStorage(vault.path);
  expect(await storage.read("Shop/Docs/Theirs.md")).toBeUndefined();
  expect(await storage.stamp("Shop/Docs/Theirs.md")).toBeUndefined();
  expect(await storage.list("Shop/Docs")).toEqual([]);
  expect((await storage.read("Shop/Linked.md"))?.text).toBe("");
});

test("a path that climbs out of the vault is refused", async () => {
  const storage = new DiskStorage(makeVault().path);
  await expect(storage.stage([{ path: "Shop/../../x.md", text: "" }])).rejects.toThrow("outside the vault");
});

import * as fs from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { DiskStorage } from "../../src/disk/disk-storage";
import { DiskWatcher } from "../../src/disk/disk-watcher";
import { sessionOver } from "../support/memory-session";
import { makeVault, note, scratchFolder, shop } from "../support/vault";

async function watched(files = shop({ Cart: { type: "epic" } })) {
  const vault = makeVault(files);
  const watcher = new DiskWatcher(vault.path);
  onTestFinished(() => watcher.close());
  const { indexSnapshot } = sessionOver(new DiskStorage(vault.path), watcher);
  const titles = async () => (await indexSnapshot()).flatMap(({ nodes }) => nodes.map(({ title }) => title));
  await titles();
  return { vault, watcher, titles, at: (path: string) => join(vault.path, path) };
}

test("the watcher names just the notes that were edited, so that nothing else is read", async () => {
  const { vault, watcher } = await watched();
  expect(await watcher.changedPaths()).toEqual([]);
  vault.edit("Cart", "epic", "story");
  expect(await watcher.changedPaths()).toEqual(["Shop/Nodes/Cart.md"]);
  expect(await watcher.changedPaths()).toEqual([]);
});

test("after a burst of events, everything is compared", async () => {
  const { vault, watcher } = await watched();
  for (let at = 0; at < 2_500; at++) vault.write(`Shop/Nodes/${at}.md`, "text");
  expect(await watcher.changedPaths()).toBe("unknown");
});

test("a vault that is replaced whole is followed", async () => {
  const { vault, titles } = await watched();
  fs.renameSync(vault.path, `${vault.path} old`);
  vault.writeAll(shop({ Search: { type: "epic" } }));
  expect(await titles()).toEqual(["Search"]);
  vault.writeAll(shop({ Till: { type: "epic" } }));
  expect(await titles()).toEqual(["Search", "Till"]);
});

test("a worktree or node_modules inside the vault is not read, even when its notes are edited", async () => {
  const { vault, titles } = await watched();
  const copies = { "Shop/wt/Copy.md": note({ type: "epic" }), "Shop/node_modules/a/Copy.md": note({ type: "epic" }) };
  vault.writeAll(copies);
  expect(await titles()).toEqual(["Cart", "Copy"]);
  vault.write("Shop/wt/.git", "gitdir: /code/.git/worktrees/wt\n");
  expect(await titles()).toEqual(["Cart"]);
  vault.writeAll(copies);
  expect(await titles()).toEqual(["Cart"]);
});

test("a folder that is swapped for a symbolic link is no longer read", async () => {
  const { titles, at } = await watched();
  const outside = join(scratchFolder(), "Nodes");
  fs.renameSync(at("Shop/Nodes"), outside);
  fs.symlinkSync(outside, at("Shop/Nodes"));
  expect(await titles()).toEqual([]);
});

test("a new folder that is named like a note is read and watched", async () => {
  const { vault, titles } = await watched();
  vault.write("Shop/Old.md/Search.md", note({ type: "epic" }));
  expect(await titles()).toEqual(["Cart", "Search"]);
  vault.write("Shop/Old.md/Till.md", note({ type: "epic" }));
  expect(await titles()).toEqual(["Cart", "Search", "Till"]);
});

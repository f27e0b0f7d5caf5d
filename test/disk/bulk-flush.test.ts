import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { flushFileSystem } from "../../src/disk/bulk-flush";
import { DiskStorage } from "../../src/disk/disk-storage";
import { stagingFolder } from "../../src/disk/staging";
import { scratchFolder } from "../support/vault";

const FILES = Array.from({ length: 500 }, (_, at) => ({ path: `Shop/${at}.md`, text: `Note ${at}` }));

test("many files are flushed at once, after all are written and before any is published", async () => {
  const vault = scratchFolder();
  const flushed: string[][] = [];
  const flush = (folder, files) => {
    flushed.push(files.map((file) => readFileSync(file, "utf8")));
    return flushFileSystem.flush(folder, files);
  };
  const staged = await new DiskStorage(vault, { worksIn: () => true, flush }).stage(FILES);
  expect(flushed).toEqual([FILES.map(({ text }) => text)]);
  expect(await staged[7].publish(undefined)).toBe(true);
  expect(readFileSync(join(vault, "Shop/7.md"), "utf8")).toBe("Note 7");
});

test("if that flush fails, no file is published", async () => {
  const vault = scratchFolder();
  const storage = new DiskStorage(vault, { worksIn: () => true, flush: () => Promise.reject(new Error("EIO")) });
  const staged = await storage.stage(FILES);
  await expect(staged[0].publish(undefined)).rejects.toThrow("EIO");
  for (const file of staged) await file.discard();
  expect(existsSync(join(vault, "Shop"))).toBe(false);
  expect(readdirSync(stagingFolder(vault))).toEqual([]);
});

test("where sync fails, each file is flushed, and its error is passed on", async () => {
  const missing = join(scratchFolder(), "missing");
  await expect(flushFileSystem.flush(missing, [`${missing}/a`])).rejects.toThrow(/ENOENT.*missing.a/);
});

import { execFileSync } from "node:child_process";
import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { readFile } from "../../src/disk/read-file";
import { HEAD_BYTES } from "../../src/store/file-text";
import { makeVault } from "../support/vault";

test.each([-HEAD_BYTES + 3, -1, 0, 1, 2, HEAD_BYTES])("a text %i bytes past one read is whole", (more) => {
  const text = `${"a".repeat(HEAD_BYTES + more - 3)}€`;
  const { path } = makeVault({ "A.md": text, "Empty.md": "" });
  expect(readFile(join(path, "A.md"), Infinity)).toEqual({ text });
  expect(readFile(join(path, "Empty.md"), Infinity)).toEqual({ text: "" });
});

test("bytes that are not UTF-8 are told from the character that stands for them", () => {
  const vault = makeVault({ "Sound.md": "caf\uFFFD" });
  vault.write("Latin.md", Buffer.from("café", "latin1"));
  expect(readFile(join(vault.path, "Sound.md"), Infinity)).toEqual({ text: "caf\uFFFD" });
  expect(readFile(join(vault.path, "Latin.md"), Infinity)).toEqual({
    text: "caf\uFFFD",
    unreadable: "is not UTF-8 text",
  });
});

test.skipIf(process.platform === "win32")("a link is not followed, and a named pipe is not waited for", () => {
  const { path } = makeVault({ "A.md": "a" });
  symlinkSync(join(path, "A.md"), join(path, "Link.md"));
  execFileSync("mkfifo", [join(path, "Pipe.md")]);
  expect(readFile(join(path, "Link.md"), Infinity)).toMatchObject({
    text: "",
    unreadable: expect.stringMatching(/symbolic link/),
  });
  expect(readFile(join(path, "Pipe.md"), Infinity)).toBeUndefined();
});

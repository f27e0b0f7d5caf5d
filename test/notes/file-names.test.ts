import fc from "fast-check";
import { expect, test } from "vitest";
import { fileNameFor, titleFrom, withSuffix } from "../../src/notes/file-names";
import { targetsIn } from "../../src/notes/links";
import { runs } from "../support/test-size";
import { INLINE, textOf } from "./typed-text";

const anyTitle = fc.oneof(
  textOf([...INLINE, "..", "NUL", "com1", "%%", "日".repeat(70), "🙂".repeat(49), "x".repeat(97)]),
  fc.string({ unit: "binary", maxLength: 300 }),
);

test("any title gives a name that is legal on Windows, macOS and Linux, and in a link", () => {
  fc.assert(
    fc.property(anyTitle, (title) => {
      const name = fileNameFor(title);
      expect(name).not.toMatch(/^$|[#|^:[\]?<>*"/\\\p{Cc}]|%%|^[.\s]|[.\s]$|\.md$/iu);
      expect(name).not.toMatch(/^(con|prn|aux|nul|com\d|lpt\d) *(\.|$)/i);
      expect(Buffer.byteLength(`${withSuffix(name, "abcdef")}.md`)).toBeLessThanOrEqual(255);
      expect(targetsIn(`[[${name}]]`)).toEqual([name]);
    }),
    runs(3_000),
  );
});

test("a stored title counts while the file keeps its name, in either Unicode form", () => {
  fc.assert(
    fc.property(anyTitle, (title) => {
      const name = fileNameFor(title);
      for (const each of [name, name.normalize("NFD"), withSuffix(name, "ab12")]) {
        expect(titleFrom(each, title)).toBe(title);
      }
      expect(titleFrom("Renamed by hand", title)).toBe("Renamed by hand");
    }),
    runs(1_000),
  );
});

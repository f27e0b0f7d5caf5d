import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { parse } from "yaml";
import { Refusal } from "../../src/domain/refusal";
import { readFrontmatter } from "../../src/notes/properties/frontmatter";
import { patchProperties, writeFrontmatter } from "../../src/notes/properties/patch";
import { readPlainLines } from "../../src/notes/properties/plain-lines";
import { readYamlLines } from "../../src/notes/properties/yaml-lines";
import { runs } from "../support/test-size";
import { BLOCK, INLINE, textOf } from "./typed-text";

const yamlOf = (text: string) => parse(/^\uFEFF?---\r?\n(|[^]*?\n)---/.exec(text)![1]) ?? {};
const newValue = fc.oneof(
  textOf(BLOCK),
  fc.uniqueArray(textOf(BLOCK).filter(Boolean), { maxLength: 3 }),
  fc.integer(),
  fc.boolean(),
);

describe("the plain-line reader", () => {
  const value = fc.oneof(
    fc.tuple(fc.constantFrom("a", "1", "é"), textOf(INLINE, 3)).map((parts) => parts.join("")),
    textOf(INLINE, 3).map((text) => `"${text}"`),
    textOf(INLINE, 3).map((text) => `'${text}'`),
    textOf(INLINE, 3).map((text) => `[[${text}]]`),
    textOf(INLINE, 2),
    fc.constantFrom("[]", "[a](b)", "null", "a b"),
  );
  const lead = fc.constantFrom("a:", "b:", "Depends-On:", "c_d:", "null:", "1-2-a:", "01-:", "-", "  -", "  -");
  const line = fc.tuple(lead, fc.option(value), fc.constantFrom("\n", "\r\n"));

  test("agrees with the YAML library on all that it claims to have read whole", () => {
    let whole = 0;
    fc.assert(
      fc.property(fc.array(line, { minLength: 1, maxLength: 3 }), (lines) => {
        const text = lines.map(([key, typed, eol]) => key + (typed === null ? "" : ` ${typed}`) + eol).join("");
        const span = { start: 0, end: text.length };
        const plain = readPlainLines(text, span);
        if (!plain.whole) return;
        whole++;
        expect(plain.properties).toEqual(readYamlLines(text, span));
      }),
      runs(10_000),
    );
    expect(whole).toBeGreaterThan(500);
  });
});

describe("the writer", () => {
  test("writes any value so that a YAML library and our reader get it back", () => {
    fc.assert(
      fc.property(newValue, (value) => {
        const text = writeFrontmatter({ key: value });
        expect(yamlOf(text)).toEqual({ key: value });
        const typed = typeof value === "object" ? value : String(value);
        expect(readFrontmatter(text)!.properties.get("key")!.value).toEqual(typed);
      }),
      runs(1_000),
    );
  });
});

describe("the patcher", () => {
  const FORMS = [
    ...[" 007", "   spaced   # comment", " 'it''s'", ' "a: b"', "", " # only a comment", " [a, 'b']", " []", " ~"],
    ...["\n  - a # first\n  - 'b'", "\n- a\n\n- b", " |\n  one\n  two", " >-\n  folded", "\n  nested: 1", " a\n  b"],
    ...[" !!str tagged", " {a: 1}", ' "two\n  lines"', "\n  - a\n  -\n  - b", " [a,\n  b]", "\n  - >-\n    long"],
  ];
  const KEYS = ["status", "tags", "mine", "id"];
  const entry = fc.record({
    key: fc.constantFrom(...KEYS),
    form: fc.constantFrom(...FORMS),
    after: fc.constantFrom("", "", "\n", "# between\n"),
  });
  const anyNote = fc.record({
    entries: fc.uniqueArray(entry, { selector: ({ key }) => key }),
    bom: fc.constantFrom("", "\uFEFF"),
    eol: fc.constantFrom("\n", "\r\n"),
    body: textOf(BLOCK),
  });

  test("changes the property that it was asked to, and no byte outside it", () => {
    const change = fc.option(fc.oneof(newValue, fc.subarray(["a", "b", "c"])), { nil: undefined });
    fc.assert(
      fc.property(anyNote, fc.constantFrom(...KEYS), change, ({ entries, bom, eol, body }, key, value) => {
        const lines = (some: typeof entries) => some.map((each) => `${each.key}:${each.form}\n${each.after}`).join("");
        const found = entries.findIndex((each) => each.key === key);
        const at = found >= 0 ? found : key === "id" ? 0 : entries.length;
        const own = found >= 0 ? `${key}:${entries[at].form}\n` : "";
        const [head, middle, tail] = [
          `${bom}---\n${lines(entries.slice(0, at))}`,
          own,
          `${lines(entries.slice(at)).slice(own.length)}---\n`,
        ].map((part) => part.replaceAll("\n", eol));
        const text = head + middle + tail + body;

        const patched = patchProperties(text, { [key]: value });
        expect(patched.slice(0, head.length)).toBe(head);
        expect(patched.slice(-(tail + body).length)).toBe(tail + body);
        const written = patched.slice(head.length, -(tail + body).length);
        expect(written.replaceAll(eol, "")).not.toMatch(/[\r\n]/);
        const { [key]: now, ...others } = yamlOf(patched);
        expect(others).toEqual({ ...yamlOf(text), [key]: undefined });
        if (Array.isArray(value)) expect(now.filter((item) => item !== null).sort()).toEqual([...value].sort());
        else if (patched !== text) expect(now).toEqual(value);
        expect(patchProperties(patched, { [key]: value })).toBe(patched);
      }),
      runs(2_000),
    );
  });

  test("on any properties at all, it keeps the others or refuses", () => {
    const pieces = [...BLOCK, "\nstatus: ", "\nstatus:", "\nb: ", "\n  - ", "&x ", "*x", "? "];
    const others = (text: string) =>
      [...readFrontmatter(text)!.properties].flatMap(([key, { value }]) => (key === "status" ? [] : [key, value]));
    fc.assert(
      fc.property(textOf(pieces), fc.option(newValue, { nil: undefined }), (lines, value) => {
        const text = `---\na: 1${lines}\n---\nBody`;
        try {
          const patched = patchProperties(text, { status: value });
          expect(others(patched)).toEqual(others(text));
          expect(patched.slice(readFrontmatter(patched)!.bodyStart)).toBe(text.slice(readFrontmatter(text)!.bodyStart));
        } catch (error) {
          if (!(error instanceof Refusal)) throw error;
        }
      }),
      runs(2_000),
    );
  });

  test.each([
    ["Status:   To Do   # ask sales\n", { status: "done" }, "Status:   done   # ask sales\n"],
    ["status: todo # ask sales\n", { status: undefined }, "# ask sales\n"],
    ["tags:\n- 'a' # why\n- b\n", { tags: ["a", "c"] }, "tags:\n- 'a' # why\n- c\n"],
    ["parent: [[A]] # why\n", { parent: "[[B]]" }, 'parent: "[[B]]" # why\n'],
  ])("keeps the spelling and comments of %j", (lines, changes, expected) => {
    expect(patchProperties(`---\n${lines}---\n`, changes)).toBe(`---\n${expected}---\n`);
  });

  test("refuses where an anchor would carry the change into another property", () => {
    expect(() => patchProperties("---\nstatus: &s todo\nwas: *s\n---\n", { status: "done" })).toThrow(Refusal);
  });
});

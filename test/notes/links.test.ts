import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { fileNameFor } from "../../src/notes/file-names";
import { rewriteLinks, targetsIn } from "../../src/notes/links";
import { readNote } from "../../src/notes/read-note";
import { runs } from "../support/test-size";
import { BLOCK, INLINE, textOf } from "./typed-text";

const renamed = (text: string, from = "Cart", to = "New cart") =>
  rewriteLinks(text, (target) => (target.replace(/\.md$/, "") === from ? to : undefined));

describe("rewriting links", () => {
  test.each([
    ["[[Cart]] ![[Cart]] [[Carts]]", "[[New cart]] ![[New cart]] [[Carts]]"],
    ["[[Cart#Goal|the cart]] [[Cart#^a1]]", "[[New cart#Goal|the cart]] [[New cart#^a1]]"],
    ["| [[Cart\\|alias]] |", "| [[New cart\\|alias]] |"],
    ["[a](Cart.md#Goal) [b](<Cart.md>)", "[a](New%20cart.md#Goal) [b](<New cart.md>)"],
    ['[a](<Cart.md#Our goal>) [b](Cart.md "Tip")', '[a](<New cart.md#Our goal>) [b](New%20cart.md "Tip")'],
    ["`[[Cart]]` [[Cart]]\r\n```\n[[Cart]]\n```\n", "`[[Cart]]` [[New cart]]\r\n```\n[[Cart]]\n```\n"],
    ["[![a](Cart.md)]( Cart 'Tip' ) \\[[Cart]]", "[![a](New%20cart.md)]( New%20cart 'Tip' ) \\[[Cart]]"],
    [
      '[a]: Cart.md\n\n[^1]: Cart\n\n<a href="Cart.md">',
      '[a]: New%20cart.md\n\n[^1]: Cart\n\n<a href="New%20cart.md">',
    ],
  ])("turns %j into %j", (text, expected) => expect(renamed(text)).toBe(expected));

  test("leaves any text alone if no target changes", () => {
    fc.assert(
      fc.property(textOf(BLOCK, 20), (text) => rewriteLinks(text, () => undefined) === text),
      runs(500),
    );
  });

  test("keeps a property readable, however its link is quoted and whatever the new name is", () => {
    const forms = ['"[[Cart]]"', "'[[Cart]]'", "[[Cart]]", "['[[Cart]]']", "\n  - '[[Cart]]'", "'[a](Cart.md)'"];
    fc.assert(
      fc.property(fc.constantFrom(...forms), textOf([...INLINE, "'", "'"]).map(fileNameFor), (form, name) => {
        const text = `---\nparent: ${form}\n---\nIt's '[[Cart]]'`;
        const moved = renamed(text, "Cart", name);
        const parent = form.includes("(") ? `${name}.md` : name;
        expect(readNote("A.md", { text: moved }, "")).toMatchObject({ parent, faults: [] });
        expect(moved.endsWith(`It's '[[${name}]]'`)).toBe(true);
        expect(renamed(moved, name, "Cart")).toBe(text);
      }),
      runs(1_000),
    );
  });
});

test("a value names each of its links, or else itself", () => {
  expect(targetsIn("[[A|x]], [b](B%20c.md) and [[D#e]]")).toEqual(["A", "B c.md", "D"]);
  expect(targetsIn(" [WIP] Cart ")).toEqual(["[WIP] Cart"]);
  expect(targetsIn("[a](100%.md)")).toEqual(["100%.md"]);
});

import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { Refusal } from "../../../src/domain/refusal";
import { readFields, writeFields } from "../../../src/formats/outline/fields";
import { readItems } from "../../../src/formats/outline/items";
import { outlineToPlan } from "../../../src/formats/outline/outline-to-plan";
import { readSource } from "../../../src/formats/import/read-source";
import { treeOf } from "../imported-plans";

const read = async (markdown) => outlineToPlan(await readItems(markdown));
const only = async (markdown) => {
  const { nodes } = await read(markdown);
  expect(nodes).toHaveLength(1);
  return nodes[0];
};

describe("nesting", () => {
  test.each([
    ["bullets", "- A\n  - B\n    - C\n- D"],
    ["headings", "# A\n## B\n#### C\n# D"],
    ["both", "## A\n- B\n  * C\n## D"],
    ["tabs", "- A\n\t- B\n\t\t- C\n- D"],
    ["too little indentation for numbers", "1. A\n  1. B\n    - C\n2. D"],
    ["too much indentation", "- A\n\n        - B\n                - C\n- D"],
    ["a margin, CRLF and a BOM", "\uFEFF    - A\r\n      - B\r\n        - C\r\n    - D\r\n"],
    ["underlined headings", "A\n===\nB\n---\n- C\n\nD\n==="],
  ])("by %s", async (_name, markdown) => {
    expect(treeOf(await read(markdown))).toEqual(["A", "  B", "    C", "D"]);
  });

  test("is refused past the depth limit", async () => {
    const deep = Array.from({ length: 200 }, (_, depth) => `${"  ".repeat(depth)}- Item`).join("\n");
    await expect(read(deep)).rejects.toThrow(/nested more than 64/);
  });
});

describe("descriptions", () => {
  test("go to the item that they are indented under", async () => {
    const { nodes } = await read("# A\nOne\n- B\n  Two\n  - C\n  lazy\n\n  Three\n\nFour");
    expect(nodes.map(({ body }) => body)).toEqual(["One\nFour", "Two\nlazy\n\nThree", ""]);
  });

  test("keep code, comments and tables as they are", async () => {
    const body = "```md\n# No\n- item\n## Done when\n```\n<!--\n- [ ] off\n-->\n\n| a |\n|---|\n| b |";
    expect((await only(`## A\n${body}`)).body).toBe(body);
  });

  test("keep bullets that are quoted", async () => {
    expect((await only("- A\n  > Steps:\n  >\n  > - one\n  >   - two")).body).toBe("Steps:\n\n- one\n  - two");
  });

  test.each([
    "- A\n  Done when:\n  - [ ] One\n  - [x] Two\n- B",
    "- A\n  - Done when\n    - [ ] One\n    - [x] Two\n- B",
    "- A\n  **Done when:**\n    - [ ] One\n    - [x] Two\n- B",
    "- A\n  ## Done when\n  - [ ] One\n  - [x] Two\n- B",
    "### A\n## Done when\n- [ ] One\n- [x] Two\n### B",
  ])("take the criteria in %j", async (markdown) => {
    const { nodes } = await read(markdown);
    expect(nodes.map(({ title, body }) => [title, body])).toEqual([
      ["A", "## Done when\n- [ ] One\n- [x] Two"],
      ["B", ""],
    ]);
  });

  test("end their criteria at a plain bullet", async () => {
    expect(treeOf(await read("- A\n  Done when:\n  - [ ] One\n  - B"))).toEqual(["A", "  B"]);
  });

  test("may follow a bold title", async () => {
    expect(await only("- **Cart**: holds items {P1}")).toMatchObject({ title: "Cart", body: "holds items" });
  });
});

describe("fields", () => {
  test.each([
    '- Cart {release: MVP; priority: P1; level: story; tags: ui, web; files: src/*.{ts,tsx}; depends_on: A, "B, C"}',
    "- Cart {Release: MVP, P1, type: Story, #ui #web, files: `src/*.{ts,tsx}`, after: [[A]], [[B, C]]}",
    '- Cart {"release": "MVP", "priority": "high", "level": "story", "tags": ["ui", "web"], "files": ["src/*.{ts,tsx}"], "dependsOn": ["A", "B, C"]}',
  ])("are read from %s", async (markdown) => {
    expect(await only(markdown)).toMatchObject({
      title: "Cart",
      release: "MVP",
      priority: "P1",
      level: "story",
      tags: ["ui", "web"],
      files: ["src/*.{ts,tsx}"],
      dependsOn: ["A", "B, C"],
    });
  });

  test.each(["GET /users/{id}", "Route {id}", "C# $& [[x]] 日本語 🎉", "src/**/a and lib/**/b", "<img src=x>"])(
    "leave the title %s alone",
    async (title) => expect((await only(`- ${title}`)).title).toBe(title),
  );

  test("that are unknown, or hold an unknown word, are warned about", async () => {
    const { warnings } = await read("- A {relase: MVP}\n- B {status: soon}");
    expect(warnings.map(({ item }) => item)).toEqual(["line 1: relase: MVP", "line 2: status: soon"]);
  });

  test("give a finished item's children its status, unless they have their own", async () => {
    const { nodes } = await read("- [x] A\n  - B\n  - [ ] C\n- D {in progress}\n  - E");
    expect(nodes.map(({ status }) => status)).toEqual(["done", "done", "todo", "in-progress", undefined]);
  });

  test("read back whatever was written", () => {
    const value = fc.string({ unit: fc.constantFrom(..."ab {}[]\",;:\\<#`'="), minLength: 1 });
    fc.assert(
      fc.property(value, fc.array(value, { minLength: 1 }), (title, files) => {
        expect(readFields(writeFields({ title, files })).fields).toEqual({ title: [title], files });
      }),
      { seed: 1, numRuns: 1000 },
    );
  });
});

test("no word of any outline is lost", async () => {
  const indent = fc.constantFrom("", "", " ", "  ", "    ", "\t", "         ");
  const start = fc.constantFrom(
    "",
    "- ",
    "- ",
    "1. ",
    "# ",
    "### ",
    "> ",
    "- [ ] ",
    "- [x] ",
    "- - ",
    "- **",
    "```",
    "<!-- ",
  );
  const end = fc.constantFrom(
    "",
    "",
    " {P1}",
    " {tags: W}",
    " {W: W}",
    " {status: W}",
    " {release: W; release: W}",
    " {title: W}",
    " {date: W}",
    "**: W",
    " {",
    " -->",
    `${" and so on".repeat(7)}\n  W`,
    ":",
  );
  const worded = fc.tuple(indent, start, end).map(([a, b, c]) => `${a}${b}W${c}`);
  const bare = fc.tuple(
    indent,
    fc.constantFrom("", "", "```", "---", "===", "Done when:", "## Done when", "- Done when", "-"),
  );
  const line = fc.oneof(
    { arbitrary: worded, weight: 2 },
    { arbitrary: bare.map((parts) => parts.join("")), weight: 1 },
  );
  const asPlan = async (text) => (await readSource([{ path: "PLAN.md", text }])).importedPlan;
  await fc.assert(
    fc.asyncProperty(
      fc.array(line, { maxLength: 25, size: "max" }),
      fc.constantFrom(read, asPlan),
      async (lines, reader) => {
        let count = 0;
        const markdown = lines.join("\n").replaceAll("W", () => `w${"q".repeat(++count)}z`);
        const importedPlan = await reader(markdown).catch((error) =>
          error instanceof Refusal ? undefined : Promise.reject(error),
        );
        if (!importedPlan) return;
        const kept = JSON.stringify({ ...importedPlan, warnings: [] });
        for (const word of markdown.match(/wq+z/g) ?? []) expect(kept).toContain(word);
      },
    ),
    { seed: 7, numRuns: 1500 },
  );
});

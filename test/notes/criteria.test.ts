import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { boxesIn } from "../../src/notes/boxes";
import { addCriteria } from "../../src/notes/add-criteria";
import { criteriaIn, tick, unmetCriteriaIn } from "../../src/notes/criteria";
import { runs } from "../support/test-size";
import { BLOCK, textOf } from "./typed-text";

const textsIn = (body: string) => criteriaIn(body).map(({ text }) => text);

describe("boxes", () => {
  test("are found in lists, quotes and callouts, with their marks", () => {
    const text = "- [ ] a\r\n\t1. [/] b %% why %%\r\n\r\n> [!todo]\r\n> * [x] c\r\n\r\n[ ] no\r\n- [no](x)";
    expect(boxesIn(text)).toEqual([
      { text: "a", mark: " ", ticked: false, at: 3 },
      { text: "b", mark: "/", ticked: true, at: text.indexOf("/") },
      { text: "c", mark: "x", ticked: true, at: text.indexOf("x") },
    ]);
  });

  test.each([
    "%%\n- [ ] no\n%%",
    "%% Old:\n\n- [ ] no\n- [ ] no %%",
    "Old: %%\n- [ ] no\n%%",
    "<!--\n- [ ] no\n-->",
    "<!-- - [ ] no -->",
    "  ```\n  - [ ] no\n  ```",
    "    ```\n    - [ ] no\n    ```",
    "> ~~~\n> - [ ] no\n> ~~~",
    "\nCode:\n\n    - [ ] no\n",
  ])("are not found in %j", (hidden) => {
    const body = `## Done when\n- [ ] a\n${hidden}\n- [ ] b\n`;
    expect(boxesIn(body).map(({ text }) => text)).toEqual(["a", "b"]);
    expect(textsIn(body)).toEqual(["a", "b"]);
  });

  test.each([
    ["```", ""],
    ["%%", ""],
    ["<!--", ""],
    ["`%%`", "`%%`"],
    ["Up 5%%", "Down 5%%"],
    ["Strip <!-- and", "also -->"],
    ["%%", "```mermaid\n%% a remark\n```"],
  ])("are not hidden between %j and %j", (before, after) => {
    expect(textsIn(`## Done when\n${before}\n- [ ] a\n\n${after}`)).toEqual(["a"]);
  });
});

describe("criteria", () => {
  test.each([
    "# Done when",
    "###### done when:",
    "Done when\n---",
    "## ✅ Acceptance criteria (MVP)",
    "## 3.1 Acceptance Criteria for checkout",
    "## B. Acceptance criteria",
    "**Done when:**",
    "__Acceptance criteria for the MVP__",
    "Some text.\nDone when:",
    "Done when all of these hold:",
    "- Done when",
    "> [!todo]- Done when",
    "## Done when %% agreed %%",
  ])("follow the label %j", (label) => {
    expect(textsIn(`- [ ] no\n\n${label}\n- [ ] a\n\n# Notes\n- [ ] no`)).toEqual(["a"]);
  });

  test.each([
    "> [!todo] Done when\n> - [ ] a\n\n- [ ] no",
    "- **Done when**\n  - [ ] a\n- Ideas\n  - [ ] no",
    "**Done when**\n- [ ] a\n**Ideas**\n- [ ] no",
    "## Done when\n### Cart\nDone when:\n\n**Web**\n> # Quoted\n- [ ] a",
    "Done when:\n\t- [ ] a",
    "## Done when\n-\u00a0[\u00a0]\u00a0a",
    "# Done when\n- [ ] a\n## Log\n- 2027-01-04 20:10 claude: Later:\n    Done when:\n    - [ ] no",
    "Done when the cart is empty, we stop.\n- [ ] no\n## Rework ideas\n- [ ] no\n## Done when\n- [ ] a",
  ])("are only the first list's own in %j", (body) => expect(textsIn(body)).toEqual(["a"]));

  test("are met only by x or a dash, and ticking changes one character each", () => {
    const body = `## Done when\r\n${[..." ~/?xX-"].map((mark) => `- [${mark}] is ${mark}.\r\n`).join("")}`;
    expect(unmetCriteriaIn(body).map(({ mark }) => mark)).toEqual([..." ~/?"]);
    expect(tick(body, criteriaIn(body).reverse())).toBe(body.replace(/\[[ ~/?]\]/g, "[x]"));
  });

  test("under Rework are marked", () => {
    expect(criteriaIn("## Done when\n- [x] a\n### Rework\n- [ ] b\n### More\n- [ ] c")).toMatchObject([
      { text: "a", isRework: false },
      { text: "b", isRework: true },
      { text: "c", isRework: false },
    ]);
  });
});

describe("a new criterion", () => {
  test.each([
    ["", "## Done when\n- [ ] new\n"],
    ["Text\n\n## Log\n- a\n", "Text\n\n## Done when\n- [ ] new\n\n## Log\n- a\n"],
    ["## Done when\n\n## Notes\n", "## Done when\n\n- [ ] new\n\n## Notes\n"],
    ["Done when:\n1. [x] a\n   - [ ] b\n\nText", "Done when:\n1. [x] a\n   - [ ] b\n2. [ ] new\n\nText"],
    ["> [!todo] Done when\n> * [ ] a", "> [!todo] Done when\n> * [ ] a\n> * [ ] new\n"],
    ["**Done when**\n- [ ] a\n**Ideas**\n", "**Done when**\n- [ ] a\n- [ ] new\n**Ideas**\n"],
    ["Done when\n- [ ] a %%\n- [ ] b\n%%\n", "Done when\n- [ ] a %%\n- [ ] b\n%%\n- [ ] new\n"],
    ["## Rework\n- [ ] a\n", "## Rework\n- [ ] a\n\n## Done when\n- [ ] new\n"],
  ])("is added to %j", (body, added) => {
    expect(addCriteria(body, ["new"], "\n", "criteria")).toBe(added);
    expect(addCriteria(body.replaceAll("\n", "\r\n"), ["new"], "\r\n", "criteria")).toBe(
      added.replaceAll("\n", "\r\n"),
    );
  });

  test("is found in any text, beside those that were there", () => {
    const pieces = [...BLOCK, "\n## Rework\n", "\n> ", "\n  ", "\n%%\n", "<!--", "-->", "\n- [ ] a"];
    fc.assert(
      fc.property(textOf(pieces, 12), fc.constantFrom("criteria", "rework"), (body, kind) => {
        const added = criteriaIn(addCriteria(body, ["brand\nnew"], "\n", kind));
        const isNew = ({ text }: { text: string }) => text === "brand new";
        expect(added.filter(isNew)).toMatchObject([{ isMet: false, isRework: kind === "rework" }]);
        expect(added).toHaveLength(criteriaIn(body).length + 1);
      }),
      runs(2_000),
    );
  });
});

import { expect, test } from "vitest";
import { parseCanvas } from "../../src/formats/canvas";
import { arrow, canvas, card, fileCard, group } from "../support/canvas";

const read = (text) => parseCanvas(text, "Sketch.canvas");

test("a card belongs to the smallest labelled group around its middle, in reading order", () => {
  const { nodes } = read(
    canvas([
      card("c", "Over the edge", 850, 700),
      card("b", "Deep", 120, 120),
      group("i", "Inner", 100, 100, 400),
      group("u", undefined, 110, 110, 300),
      group("o", "Outer", 0, 0, 1000),
      card("a", "Outside", 2000, -50),
    ]),
  );
  expect(nodes.map(({ key, parent }) => `${parent ?? ""}>${key}`)).toEqual([">a", ">o", "o>i", "i>b", "o>c"]);
});

test("two groups drawn on each other don't contain each other", () => {
  expect(read(canvas([group("a", "A", 0, 0, 500), group("b", "B", 0, 0, 500)])).nodes).toHaveLength(2);
});

test.each([
  ["## Cart\r\n\r\nHolds items.", "Cart", "Holds items."],
  ["\n**Cart** \n- [ ] A box", "Cart", "- [ ] A box"],
  ["- [ ] Cart", "Cart", ""],
  ["#1 fan {x}", "#1 fan {x}", ""],
])("the card %j has a title and a text", (text, title, body) => {
  expect(read(canvas([card("a", text)])).nodes[0]).toMatchObject({ title, body });
});

test("the head of an arrow depends on its tail, and other lines are warned about", () => {
  const { nodes, warnings, links } = read(
    canvas(
      [card("a", "A"), card("b", "[[B|the b]]", 0, 100), fileCard("c", "Shop/C.md", 0, 200), card("e", " ")],
      [
        arrow("a", "b"),
        arrow("c", "b", { fromEnd: "arrow", toEnd: "none" }),
        arrow("a", "c", { toEnd: "none" }),
        arrow("c", "a", { fromEnd: "arrow" }),
        arrow("e", "a"),
      ],
    ),
  );
  expect(nodes.map(({ dependsOn }) => dependsOn)).toEqual([[], ["a"], ["b"]]);
  expect(warnings.map(({ item }) => item)).toEqual(["a text card", "A – C", "C – A", "? – A"]);
  expect([...links.values()]).toEqual(["B", "Shop/C.md"]);
});

test("an empty canvas and a byte order mark are read, and a faulty one names the cause", () => {
  expect(read("").nodes).toEqual([]);
  expect(read(`\uFEFF${canvas([card("a", "A")])}`).nodes).toHaveLength(1);
  expect(() => read("{")).toThrow("Sketch.canvas is not a valid JSON Canvas");
  expect(() => read(canvas([{ id: "a", type: "text" }]))).toThrow("nodes.0.x");
  expect(() => read(canvas([card("a", "A"), card("a", "B")]))).toThrow('have the id "a"');
});

test("a callout or a code block is a remark: text of the node that it points at or lies in, or else left out", () => {
  const { nodes, warnings } = read(
    canvas(
      [
        group("g", "Loans", 0, 0, 1000),
        card("a", "> [!todo] Loan form", 100, 100),
        card("b", "> [!NOTE]\n> Due in spring", 2000, 0),
        card("c", "```sql\nselect 1\n```", 100, 400),
        card("d", "> A quote", 3000, 0),
        card("e", "- [x] Loan table", 100, 600),
      ],
      [arrow("b", "a")],
    ),
  );
  expect(nodes).toMatchObject([
    { title: "Loans", body: "```sql\nselect 1\n```" },
    { title: "Loan form", body: "> [!NOTE]\n> Due in spring", dependsOn: [] },
    { title: "Loan table", status: "done" },
  ]);
  expect(warnings.at(-1)).toEqual({ what: "Left out, as it is a remark", item: "> A quote" });
});

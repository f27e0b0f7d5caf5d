import { expect, test } from "vitest";
import { planOf } from "../support/plan";

function statusOf(own: Record<string, unknown>, ...children: string[]) {
  const below = Object.fromEntries(children.map((status, at) => [`Part ${at}`, { parent: "Whole", status }]));
  return planOf({ Whole: { type: "epic", ...own }, ...below }).node("Whole").status;
}

test.each([
  ["todo", ["done", "done"], "done"],
  ["todo", ["done", "cancelled", "draft"], "done"],
  ["done", ["todo", "blocked"], "todo"],
  ["todo", ["todo", "in-review"], "in-progress"],
  ["done", ["todo", "done"], "in-progress"],
  ["blocked", ["done"], "blocked"],
  ["draft", ["in-progress"], "draft"],
  ["cancelled", ["todo"], "cancelled"],
  ["done", ["cancelled"], "done"],
  ["in-progress", ["cancelled", "draft"], "todo"],
  ["in-progress", [], "in-progress"],
  ["in-review", ["done"], "in-review"],
  ["in-review", ["done", "todo"], "in-progress"],
])("a parent stored as %s over %j is %s", (status, children, expected) => {
  expect(statusOf({ status }, ...children)).toBe(expected);
});

test("only a claim keeps a parent open, not an owner", () => {
  expect(statusOf({ status: "in-progress", assignee: "claude", held_to: [] }, "done")).toBe("in-progress");
  expect(statusOf({ status: "in-progress", assignee: "owner" }, "done")).toBe("done");
});

test("a note with invalid YAML is not counted as done", () => {
  const { node } = planOf({ Whole: { type: "epic" }, Part: { parent: "Whole", status: "done", assignee: "@owner" } });
  expect([node("Part").parent?.title, node("Part").status, node("Whole").status]).toEqual(["Whole", "todo", "todo"]);
});

test.each([
  [{ scheme: "agile" }, ["epic", "feature", "story", "task"]],
  [{ scheme: "SAFe" }, ["initiative", "epic", "feature", "story"]],
  [{ scheme: "simple" }, ["category", "item", "item", "item"]],
  [{ scheme: "custom", levels: ["Theme", "Goal", "Step"] }, ["theme", "goal", "step", "step"]],
])("under %j, notes with no type take the next level down", (project, levels) => {
  const { plan } = planOf(
    { A: { type: levels[0] }, B: { parent: "A" }, C: { parent: "B" }, D: { parent: "C" } },
    project,
  );
  expect(plan.nodes.map(({ level }) => level)).toEqual(levels);
});

test("release and priority come from the nearest ancestor, and none stops a release", () => {
  const { node } = planOf({
    MVP: { type: "release" },
    A: { type: "epic", release: "MVP", priority: "p1" },
    B: { parent: "A" },
    C: { parent: "B", release: "None", priority: "P3" },
    D: { parent: "C" },
    E: { type: "epic" },
  });
  expect(["B", "D", "E"].map((title) => [node(title).release?.title, node(title).priority])).toEqual([
    ["MVP", "P1"],
    [undefined, "P3"],
    [undefined, "P2"],
  ]);
});

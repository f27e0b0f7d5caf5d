import { describe, expect, test } from "vitest";
import { flaggedWork } from "../../../src/domain/recheck";
import { mergeReportLines } from "../../../src/store/merge/merge-report";
import { indexOfTexts, memoryClone, mergeVaults, type MemoryClone } from "../../support/memory-clone";
import { faultsIn, OUTLINE } from "../../support/random-edits";

type Work = (clone: MemoryClone) => unknown;
const call =
  (name: string, input: object): Work =>
  (clone) =>
    clone.person(name, input);
const write =
  (path: string, text?: string): Work =>
  (clone) =>
    clone.edit(path, text);
const all =
  (...steps: Work[]): Work =>
  async (clone) => {
    for (const step of steps) await step(clone);
  };
const finish =
  (node: string): Work =>
  async ({ agent }) => {
    await agent("start_task", { node });
    await agent("complete_task", { node, summary: "It works" });
  };

/** Two clones of one plan each do something. The merge has to be valid, and the same whoever makes it. */
async function mergeOf(one: Work, other: Work, before: Work = () => undefined) {
  const local = memoryClone();
  await all(call("create_project", { title: "Shop" }), call("build_hierarchy", { outline: OUTLINE }), before)(local);
  const base = local.files();
  const remote = memoryClone(base);
  await one(local);
  await other(remote);
  const merged = mergeVaults(base, local.files(), remote.files());
  expect(mergeVaults(base, remote.files(), local.files()).files).toEqual(merged.files);
  const index = indexOfTexts(merged.files);
  expect(faultsIn(index)).toEqual([]);
  const plan = index.plans[0]!;
  const node = (title: string) => plan.nodes.find((each) => each.title === title)!;
  const asked = merged.questions.map(({ id }) => plan.nodes.find((each) => each.id === id)!.note);
  return { ...merged, plan, node, reasons: asked.map((each) => each.blockedReason), asked };
}

describe("notes follow their ids", () => {
  test("through a rename, and new links follow them", async () => {
    const { files, node, reasons } = await mergeOf(
      call("update_node", { node: "Cart", title: "Basket" }),
      all(
        call("update_node", { node: "Cart", append: "Holds items." }),
        call("add_node", { title: "Empty it", parent: "Cart" }),
        write("Shop/Nodes/Typed.md", "---\nparent: Cart\n---\nSee [it](Cart.md) and [[Cart#Why|this]].\n"),
        write("Shop/Map.canvas", '{"nodes":[{"id":"a","file":"Shop/Nodes/Cart.md"}]}'),
      ),
    );
    expect(node("Basket").note.text).toContain("Holds items.");
    expect(node("Basket").children.map(({ title }) => title)).toEqual([
      "Add an item",
      "Remove an item",
      "Empty it",
      "Typed",
    ]);
    expect(files["Shop/Nodes/Typed.md"]).toContain("See [it](Basket.md) and [[Basket#Why|this]].");
    expect(files["Shop/Map.canvas"]).toContain("Shop/Nodes/Basket.md");
    expect(reasons).toEqual([]);
  });

  test("when one side ships what the other renames", async () => {
    const { node, reasons } = await mergeOf(
      call("plan_release", { title: "MVP", ship: true }),
      call("update_node", { node: "Refund", title: "Pay back" }),
      all(call("plan_release", { title: "MVP", nodes: ["Refund"] }), finish("Refund")),
    );
    expect(node("Pay back").path).toBe("Shop/Archive/Pay back.md");
    expect(reasons).toEqual([]);
  });

  test("when two names trade places", async () => {
    const rename =
      (from: string, to: string): Work =>
      (clone) => {
        clone.edit(`Shop/Nodes/${to}.md`, clone.files()[`Shop/Nodes/${from}.md`]);
        clone.edit(`Shop/Nodes/${from}.md`);
      };
    const { node } = await mergeOf(
      all(rename("Search", "X"), rename("Refund", "Search"), rename("X", "Refund")),
      call("set_dependencies", { node: "Charge", add: ["Search"] }),
    );
    expect(node("Charge").dependsOn.map(({ parent }) => parent?.title)).toEqual(["Shopping"]);
  });

  test("when the project's folder is renamed", async () => {
    const { files } = await mergeOf(
      (clone) =>
        clone.become(
          Object.fromEntries(
            Object.entries(clone.files()).map(([path, text]) => [path.replace("Shop/", "Store/"), text]),
          ),
        ),
      all(call("add_node", { title: "Tax", parent: "Paying" }), write("Shop/Ideas.md", "Mine")),
    );
    expect(Object.keys(files).filter((path) => !path.startsWith("Store/"))).toEqual([]);
    expect(files["Store/Ideas.md"]).toBe("Mine");
  });

  test("two renames of one note are a question, and neither name is given out again", async () => {
    const { node, reasons } = await mergeOf(
      call("update_node", { node: "Cart", title: "Basket" }),
      call("update_node", { node: "Cart", title: "Trolley" }),
    );
    expect(node("Basket").note.formerNames).toEqual(["Cart", "Trolley"]);
    expect(reasons).toEqual([
      'Basket: Both sides changed title. It is now "Basket", and the other side had "Trolley". What should it be?',
    ]);
  });

  test.each(["Tax", "tax"])("Tax and %s, made on two sides, each keep their children", async (title) => {
    const add = (name: string, parent: string) =>
      all(call("add_node", { title: name, parent }), call("add_node", { title: `In ${parent}`, parent: name }));
    const merged = await mergeOf(add("Tax", "Shopping"), add(title, "Paying"));
    expect(merged.node("In Shopping").ancestors.map((each) => each.title)).toEqual(["Tax", "Shopping"]);
    expect(merged.node("In Paying").ancestors.map((each) => each.title)).toEqual([title, "Paying"]);
    expect(mergeReportLines(merged, "person")).toEqual([
      expect.stringMatching(/its file is now Shop\/Nodes\/tax \(\w{4}\)\.md/i),
    ]);
  });

  test("two projects that were made in one folder become one, with the remote's id", async () => {
    const [local, remote] = [memoryClone(), memoryClone()];
    for (const [clone, title] of [
      [local, "Cart"],
      [remote, "Card"],
    ] as const)
      await all(call("create_project", { title: "Shop" }), call("add_node", { title }))(clone);
    const merged = mergeVaults({}, local.files(), remote.files());
    const [plan] = indexOfTexts(merged.files).plans;
    expect(plan.project.note.text).toBe((await remote.plan()).project.note.text);
    expect(plan.nodes.map(({ title }) => title).sort()).toEqual(["Card", "Cart"]);
  });
});

describe("a deletion", () => {
  const deleteShopping = call("delete_node", { node: "Shopping", subtree: true });

  test("holds against a change that only followed a rename", async () => {
    const { node, reasons } = await mergeOf(
      call("delete_node", { node: "Charge" }),
      call("update_node", { node: "Card", title: "Visa" }),
    );
    expect([node("Charge"), reasons]).toEqual([undefined, []]);
  });

  test("gives way to an edit, and the note comes back in its place, under its rules", async () => {
    const { node, plan, reasons } = await mergeOf(
      deleteShopping,
      call("update_node", { node: "Add an item", append: "At most 99." }),
      all(
        call("add_requirement", {
          kind: "CON",
          title: "No floats",
          text: "Cents.",
          applies_to: ["Cart", "Search"],
          forbid: ["parseFloat"],
        }),
        call("set_dependencies", { node: "Charge", add: ["Cart"] }),
      ),
    );
    expect(node("Add an item").ancestors.map(({ title }) => title)).toEqual(["Cart", "Shopping"]);
    expect([node("Search"), node("Remove an item")]).toEqual([undefined, undefined]);
    expect(node("Charge").dependsOn).toEqual([node("Cart")]);
    expect(plan.requirements[0]).toMatchObject({ note: { status: "active" }, targets: [{ title: "Cart" }] });
    expect(reasons).toEqual([
      "Add an item: One side deleted it, and the other changed it. It was kept. What should it be?",
    ]);
  });

  test.each([
    ["child", call("add_node", { title: "Charge twice", parent: "Search" })],
    ["dependency", call("set_dependencies", { node: "Charge", add: ["Search"] })],
  ])("gives way to a new %s", async (_, other) => {
    const { node, reasons } = await mergeOf(deleteShopping, other);
    expect(node("Search").parent?.title).toBe("Shopping");
    expect(reasons).toEqual([expect.stringContaining('needed by "Charge')]);
  });
});

describe("the tree", () => {
  test("parents are rolled up again, without a question", async () => {
    const { node, reasons } = await mergeOf(finish("Add an item"), finish("Remove an item"));
    expect([node("Cart").note.status, node("Shopping").note.status, reasons]).toEqual(["done", "in-progress", []]);
  });

  test("a parent is not done if the other side gave it a new child", async () => {
    const { node } = await mergeOf(finish("Charge"), call("add_node", { title: "Receipt", parent: "Card" }));
    expect(node("Card").note.status).toBe("in-progress");
  });

  test("of two moves that make a loop, one is taken back", async () => {
    const { node, reasons } = await mergeOf(
      call("move_node", { node: "Search", parent: "Refund", level: "task" }),
      call("move_node", { node: "Refund", parent: "Search", level: "task" }),
    );
    expect(node("Search").ancestors.map(({ title }) => title)).toEqual(["Refund", "Paying"]);
    expect(reasons).toEqual([expect.stringContaining('So "Search" was taken out of its parent')]);
  });

  test.each([
    ["another", call("set_dependencies", { node: "Refund", add: ["Search"] })],
    ["a move", call("move_node", { node: "Search", parent: "Refund", level: "task" })],
  ])("a dependency that makes a loop with %s is asked about", async (_, other) => {
    const { reasons } = await mergeOf(call("set_dependencies", { node: "Search", add: ["Refund"] }), other);
    expect(reasons).toEqual([expect.stringContaining("was taken out of its depends_on")]);
  });

  test("a new child fits below a parent that the other side moved down", async () => {
    const { node } = await mergeOf(
      call("move_node", { node: "Search", parent: "Cart", level: "story" }),
      call("add_node", { title: "Filter", parent: "Search" }),
    );
    expect(node("Filter").level).toBe("task");
  });
});

describe("checks", () => {
  const addRule = call("add_requirement", {
    kind: "CON",
    title: "No floats",
    text: "Cents.",
    applies_to: ["Paying"],
    forbid: ["parseFloat"],
  });
  const retire = call("update_requirement", { requirement: "No floats", status: "retired" });

  test("a rule that got a new check is not retired by the other side", async () => {
    const { plan, reasons } = await mergeOf(
      retire,
      call("update_requirement", { requirement: "No floats", forbid: ["parseFloat", "toFixed"] }),
      addRule,
    );
    expect(plan.requirements[0].note.status).toBe("active");
    expect(reasons).toEqual([expect.stringMatching(/toFixed.*kept active/)]);
  });

  test("a proposal that one side rejects and the other accepts reads accepted, and the question says what is gone", async () => {
    const decide =
      (accept: boolean): Work =>
      async ({ person, plan }) =>
        person("decide_proposal", { proposal: (await plan()).proposals[0].id, accept });
    const propose: Work = ({ agent }) => agent("update_requirement", { requirement: "No floats", forbid: [] });
    const { plan, reasons, files } = await mergeOf(decide(false), decide(true), all(addRule, propose));
    expect(plan.requirements[0].note.forbid).toEqual([]);
    expect(files["Shop/Proposals/Weaker checks for No floats.md"]).toContain("status: accepted");
    expect(reasons).toEqual([expect.stringMatching(/the check is now gone.*parseFloat.*To bring it back/)]);
    const task = plan.nodes.find(({ title }) => title.startsWith("Resolve the merge conflict"))!;
    expect(task.note.text).toContain("No floats: forbid from `parseFloat` to (not set)");
  });

  test("work that one side accepts keeps the flag that the other's new rule put on it", async () => {
    const { plan } = await mergeOf(
      call("add_requirement", { kind: "CON", title: "Licences", text: "MIT only." }),
      call("update_node", { node: "Add an item", status: "done" }),
      all(finish("Remove an item"), ({ agent }) =>
        agent("complete_task", { node: "Add an item", summary: "Built.", review: true }),
      ),
    );
    expect([...flaggedWork(plan).keys()].map(({ title, status }) => [title, status])).toEqual([
      ["Add an item", "done"],
    ]);
  });

  test("one side's own weakening is no question", async () => {
    const { plan, reasons } = await mergeOf(retire, call("move_node", { node: "Search", parent: "Paying" }), addRule);
    expect([plan.requirements[0].note.status, reasons]).toEqual(["retired", []]);
  });

  test("work that one side moves away from the other's new check is asked about", async () => {
    const { reasons } = await mergeOf(addRule, call("move_node", { node: "Refund", parent: "Shopping" }));
    expect(reasons).toEqual([expect.stringContaining("no longer hold in full for Refund")]);
  });
});

test("a conflict is a question of its own with both sides, and its answer becomes a task", async () => {
  const reword =
    (text: string): Work =>
    (clone) =>
      clone.edit("Shop/Nodes/Search.md", clone.files()["Shop/Nodes/Search.md"].replace("By name.", text));
  const { files, asked } = await mergeOf(
    reword("By price."),
    reword("By brand."),
    call("update_node", { node: "Search", append: "By name." }),
  );
  expect(asked[0].text.slice(asked[0].bodyStart)).toMatchInlineSnapshot(`
    "Two clones changed [[Search]] in ways that could not be combined. Change it as the answer says, or mark this task as done if it is right as it is.

    Both sides changed the same text. This was kept:

    \`\`\`
    By brand.
    \`\`\`

    The other side had:

    \`\`\`
    By price.
    \`\`\`
    "
  `);
  const clone = memoryClone(files);
  expect(await clone.agent("get_project_context")).toContain(
    'It now reads "By brand.", and the other side had "By price."',
  );
  await clone.agent("start_task", { node: "Search" });
  await clone.person("update_node", { node: asked[0].id, answer: "By both" });
  expect(await clone.agent("start_task", { agent: "other" })).toMatch(
    /Resolve the merge conflict in Search[^]*By both/,
  );
});

test("a table that both changed in one line is kept in both versions", async () => {
  const table = (text: string) => write("Shop/Mine.base", text);
  const { files, reasons } = await mergeOf(table("limit: 2\n"), table("limit: 3\n"), table("limit: 1\n"));
  expect(Object.entries(files).flatMap(([path, text]) => (path.startsWith("Shop/Mine") ? text : []))).toEqual([
    "limit: 2\n",
    "limit: 3\n",
  ]);
  expect(reasons).toEqual([expect.stringMatching(/version is Shop\/Mine \(\w+\)\.base/)]);
});

import { renameSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { openShop } from "../life-cycle/shop";
import { connect } from "../support/bridge";
import { link, makeVault, note, shop } from "../support/vault";

async function shopWith(extra = {}, files = {}) {
  const vault = makeVault({
    ...shop({
      Checkout: { type: "epic" },
      Account: { type: "epic" },
      Cart: { id: "n-cart0000", type: "feature", parent: link("Checkout"), order: 1, body: "Holds items.\n" },
      Totals: { type: "story", parent: "Cart" },
      Payment: { type: "feature", parent: link("Checkout"), order: 2, depends_on: [link("Cart")] },
      ...extra,
    }),
    ...files,
  });
  const agent = await connect(vault);
  /** Also checks that nothing was written. */
  const refusal = async (tool: string, input: object) => {
    const before = vault.snapshot();
    const text = await agent.refusal(tool, input);
    expect(vault.snapshot()).toEqual(before);
    return text;
  };
  return { vault, call: agent.call, refusal };
}

describe("naming a note", () => {
  test("an id, title, link, path or a reply's own label all find it", async () => {
    const { vault, call } = await shopWith();
    const names = [
      "n-cart0000",
      "cart",
      "[[Cart|the cart]]",
      "Shop/Nodes/Cart.md",
      `${vault.path}/Shop/Nodes/Cart.md`,
      "Cart (n-cart0000)",
    ];
    for (const node of names) expect(await call("get_node", { node })).toMatch(/^# Cart \(n-cart0000\)/);
  });

  test("an ambiguous name lists the candidates, and an unknown one suggests some", async () => {
    const { refusal } = await shopWith({}, { "Shop/Old/Totals.md": note({ parent: "Account" }) });
    expect(await refusal("get_node", { node: "Totals" })).toMatch(/ambiguous[^]*under Cart[^]*under Account/);
    expect(await refusal("get_node", { node: "Payments" })).toMatch(/Did you mean: Payment/);
  });

  test("the whole id that a title begins with finds it, unless a note has that very name", async () => {
    const task = { type: "epic" };
    const { agent, read, person } = await openShop(
      undefined,
      shop({
        "T002 Loan model": task,
        "T0021 Member model": task,
        "T003 Fines": task,
        "T003 Receipts": task,
        "Tests for T003": task,
        "T004 Due date": task,
        T004: task,
        "3 columns": task,
        "SC-001 Fast loans": { type: "requirement" },
        "v1 Launch": { type: "release" },
      }),
    );
    await agent("add_requirement", { kind: "FR", title: "FR-002: Whole cents", text: "No fractions." });
    expect(await agent("update_requirement", { requirement: "fr-002", append: "Only cents." })).toContain(
      "Whole cents",
    );
    expect(await agent("get_doc", { doc: "SC-001" })).toContain("Fast loans");
    expect(await agent("start_task", { node: "t002" })).toContain("# T002 Loan model");
    expect(await agent("complete_task", { node: "T002", summary: "Loans.", checked: ["FR-002"] })).toMatch(/^Done/);
    expect((await read("get_node", { node: "T004" })).title).toBe("T004");

    const listed = (await agent.refusal("start_task", { node: "T003" })).match(/^- .*/gm);
    expect(listed).toEqual(["- T003 Fines", "- T003 Receipts"]);
    for (const node of ["T00", "T02", "002", "T002 Loan", "Tests", "3"])
      expect(await agent.refusal("start_task", { node })).toContain(`No node "${node}"`);
    expect(await agent.refusal("start_task", { node: "FR-002" })).toContain("is a requirement");
    await person("plan_release", { title: "v1" });
    expect(await agent("get_doc", { doc: "v1" })).not.toContain("Launch");
  });
});

describe("update_node", () => {
  test("replacing text needs the revision that was read, and keeps the log", async () => {
    const { vault, call, refusal } = await shopWith();
    const revision = /revision (\w+)/.exec(await call("get_node", { node: "Cart" }))![1];
    await call("log_progress", { node: "Cart", text: "Looked at it." });
    await refusal("update_node", { node: "Cart", text: "Mine." });
    await call("update_node", { node: "Cart", text: "Holds up to 50 items.", revision });
    vault.edit("Cart", "50", "99");
    const refused = await refusal("update_node", { node: "Cart", text: "Mine.", revision });
    expect(refused).toMatch(/edited since you read it[^]*Holds up to 99 items\./);
    await call("update_node", { node: "Cart", append: "And coupons." });
    expect(vault.read("Cart")).toMatch(/99 items\.\n\nAnd coupons\.\n\n## Log\n- .*Looked at it\.\n$/);
  });

  test("a parent's status can block its children, but not contradict them", async () => {
    const { vault, call, refusal } = await shopWith();
    expect(await refusal("update_node", { node: "Cart", status: "done" })).toMatch(/because of its children/);
    await call("update_node", { node: "Checkout", status: "Blocked" });
    await call("update_node", { node: "Totals", status: "done" });
    expect([vault.properties("Cart").status, vault.properties("Checkout").status]).toEqual(["done", "blocked"]);
    await call("update_node", { node: "Checkout", status: "todo" });
    expect(vault.properties("Checkout").status).toBe("in-progress");
  });

  test("a rename follows the title rule, and takes every link in the vault along", async () => {
    const diary = "See [[Cart#Why|it]], [it](Shop/Nodes/Cart.md) and `[[Cart]]`, not [[Cartoon]].\n";
    const { vault, call, refusal } = await shopWith(
      {},
      { "Diary.md": diary, "Map.canvas": '{"nodes":[{"file":"Shop/Nodes/Cart.md"}]}' },
    );
    expect(await refusal("update_node", { node: "Cart", title: "Implement the basket" })).toMatch(
      /a command\. Try "Basket"/,
    );
    await call("update_node", { node: "Cart", title: "Basket: guests" });
    expect(vault.properties("Basket guests")).toMatchObject({ id: "n-cart0000", title: "Basket: guests" });
    expect(vault.properties("Totals").parent).toBe("[[Basket guests]]");
    expect(vault.properties("Payment").depends_on).toEqual(["[[Basket guests]]"]);
    expect(vault.read("Diary")).toBe(
      "See [[Basket guests#Why|it]], [it](Shop/Nodes/Basket%20guests.md) and `[[Cart]]`, not [[Cartoon]].\n",
    );
    expect(vault.read("Map.canvas")).toContain("Shop/Nodes/Basket guests.md");
    expect(await call("validate_project")).toMatch(/no problems/);
  });

  test("a bulk update changes all of its nodes or none", async () => {
    const { vault, call, refusal } = await shopWith();
    await refusal("bulk_update_nodes", { nodes: ["Payment", "Cart"], status: "done" });
    await call("bulk_update_nodes", { nodes: '["Cart", "Totals"]', status: "done", tags: "#quick win" });
    expect(vault.properties("Cart")).toMatchObject({ status: "done", tags: ["quick-win"] });
  });
});

describe("move_node", () => {
  test("both the old and the new parent roll up", async () => {
    const { vault, call } = await shopWith();
    await call("update_node", { node: "Totals", status: "in-progress" });
    await call("move_node", { node: "Totals", parent: "Account" });
    expect(["Cart", "Checkout", "Account"].map((title) => vault.properties(title).status)).toEqual([
      "todo",
      "todo",
      "in-progress",
    ]);
  });

  test("a reorder writes one note", async () => {
    const { vault, call } = await shopWith({ Receipt: { type: "feature", parent: "Checkout", order: 3 } });
    const before = vault.snapshot();
    await call("move_node", { node: "Receipt", before: "Payment" });
    expect(vault.paths().filter((path) => vault.read(path) !== before[path])).toEqual(["Shop/Nodes/Receipt.md"]);
    expect(vault.properties("Receipt")).toMatchObject({ order: 1.5, parent: "Checkout" });
  });

  test.each([
    ["a gap", { A: 1, B: 2 }],
    ["no gap", { A: 1, B: 1 }],
    ["a gap too small for three", { A: 1, B: 1 + 2 * Number.EPSILON }],
    ["no orders", { A: undefined, B: undefined }],
  ])("several nodes arrive in the order given, between siblings with %s", async (_, orders) => {
    const { person, nodes } = await openShop(
      "",
      shop({
        ...Object.fromEntries(["X", "Y", "Z", "Target"].map((title) => [title, { type: "task" }])),
        A: { type: "task", parent: "Target", order: orders.A },
        B: { type: "task", parent: "Target", order: orders.B },
      }),
    );
    await person("move_node", { nodes: ["Z", "X", "Y"], before: "B" });
    expect((await nodes()).map(({ title }) => title)).toEqual(["Target", "A", "Z", "X", "Y", "B"]);
  });

  test("loops and wrong levels are refused; a new level lowers the subtree", async () => {
    const { vault, call, refusal } = await shopWith({ Login: { type: "feature", parent: "Account" } });
    expect(await refusal("move_node", { node: "Checkout", parent: "Totals" })).toMatch(/its own descendant/);
    expect(await refusal("move_node", { node: "Payment", parent: "Cart", level: "story" })).toMatch(/wait on itself/);
    expect(await refusal("move_node", { node: "Cart", parent: "Login" })).toMatch(/Use the level story/);
    await call("move_node", { node: "Cart", parent: "Login", level: "story" });
    expect(vault.properties("Totals").type).toBe("task");
  });
});

test("set_dependencies refuses a loop through an ancestor, and removes one that names nothing", async () => {
  const { vault, call, refusal } = await shopWith({ Login: { parent: "Account", depends_on: "[[Gone]]" } });
  expect(await refusal("set_dependencies", { node: "Totals", add: ["Payment"] })).toMatch(
    /Totals → Cart → Payment → Totals \(each arrow points to the one that waits/,
  );
  await call("set_dependencies", { node: "Login", add: "Cart, Payment", remove: "Gone" });
  expect(vault.properties("Login").depends_on).toEqual(["[[Cart]]", "[[Payment]]"]);
  await call("set_dependencies", { node: "Login", remove: ["n-cart0000"] });
  expect(vault.properties("Login").depends_on).toEqual(["[[Payment]]"]);
});

test("deleting takes notes to the trash, drops dependencies, retires requirements, and can be undone", async () => {
  const { vault, call, refusal } = await shopWith({
    Rounding: { type: "requirement", applies_to: link("Totals") },
    Speed: { type: "requirement", applies_to: [link("Cart"), link("Account")] },
  });
  const before = vault.snapshot();
  expect(await refusal("delete_node", { node: "Cart" })).toMatch(/subtree: true/);
  await call("delete_node", { node: "Cart", subtree: true });
  expect(vault.read(".trash/Shop/Nodes/Cart.md")).toBe(before["Shop/Nodes/Cart.md"]);
  expect(vault.properties("Payment")).not.toHaveProperty("depends_on");
  expect([vault.properties("Rounding").status, vault.properties("Speed").applies_to]).toEqual([
    "retired",
    "[[Account]]",
  ]);
  expect(await call("validate_project")).toMatch(/3 nodes, no problems/);
  await call("undo_change");
  expect(vault.snapshot()).toEqual(before);
});

describe("undo_change", () => {
  test("it is refused once the notes have changed, or others rely on them", async () => {
    const { vault, call, refusal } = await shopWith();
    await call("update_node", { node: "Cart", priority: "P1" });
    vault.edit("Cart", "items", "things");
    expect(await refusal("undo_change", {})).toContain(`${vault.path}/Shop/Nodes/Cart.md has changed since`);
    await call("build_hierarchy", { outline: "- Search" });
    vault.writeAll(shop({ Filters: { parent: link("Search") } }));
    expect(await refusal("undo_change", {})).toMatch(/Filters\.md has come to rely on it/);
  });

  test("it takes back the statuses that a fix stored, and then goes on to earlier changes", async () => {
    const { vault, call } = await shopWith({ Login: { parent: link("Account"), status: "done" } });
    const first = vault.snapshot();
    await call("log_progress", { node: "Payment", text: "Noted." });
    const before = vault.snapshot();
    expect(await call("validate_project", { fix: true })).toContain("Stored the rolled-up status of 1 parent");
    await call("undo_change");
    expect(vault.snapshot()).toEqual(before);
    await call("undo_change");
    expect(vault.snapshot()).toEqual(first);
  });

  test("a parent follows the children that were finished after the change", async () => {
    const { vault, call } = await shopWith();
    await call("build_hierarchy", { outline: "- Search\n  - Filters\n  - Sorting\n  - Paging" });
    await call("update_node", { node: "Filters", status: "done" });
    const [change] = /c-\w+/.exec(await call("get_changes"))!;
    await call("update_node", { node: "Sorting", status: "done" });
    await call("undo_change", { change });
    expect([vault.properties("Filters").status, vault.properties("Search").status]).toEqual(["todo", "in-progress"]);
  });

  test("it walks back change by change, and get_changes shows that", async () => {
    const { vault, call } = await shopWith();
    const before = vault.snapshot();
    await call("complete_task", { node: "Totals", summary: "Sums." });
    await call("update_node", { node: "Cart", title: "Basket" });
    await call("undo_change");
    await call("undo_change");
    expect(vault.snapshot()).toEqual(before);
    expect(await call("get_changes", { node: "Totals" })).toMatch(
      /undid: completed Totals[^]*completed Totals \(c-\w+\) \[undone\]/,
    );
  });
});

test("validate with fix stores roll-ups, renews a copy's id, and follows a rename from a shell", async () => {
  const { vault, call } = await shopWith();
  await call("build_hierarchy", { outline: "- Search\n  - Filters" });
  renameSync(`${vault.path}/Shop/Nodes/Search.md`, `${vault.path}/Shop/Nodes/Finder.md`);
  vault.write("Shop/Nodes/Cart 1.md", vault.read("Cart"));
  vault.writeAll(shop({ Login: { parent: "Account", status: "done" }, Stray: { parent: link("Never there") } }));
  const fresh = await connect(vault);
  expect(await fresh.call("validate_project")).toMatch(/4 problems/);
  expect(await fresh.call("validate_project", { fix: true })).toMatch(
    /1 problem\.\n.*Stray\.md:2: parent names "Never there"/,
  );
  expect(vault.properties("Filters").parent).toBe("[[Finder]]");
  expect(vault.properties("Account").status).toBe("done");
  expect([vault.properties("Cart").id === "n-cart0000", vault.properties("Cart 1").id === "n-cart0000"]).toEqual([
    true,
    false,
  ]);
});

describe("releases", () => {
  test("shipping moves open work on, writes the summaries, and archives what is finished", async () => {
    const { vault, call } = await shopWith();
    await call("plan_release", { title: "MVP", nodes: ["Checkout"], goal: "A first sale.", date: "1 March 2027" });
    await call("plan_release", { title: "1.10" });
    await call("complete_task", { node: "Totals", summary: "Sums with tax." });
    expect(await call("plan_release", { title: "MVP", ship: true })).toMatch(
      /1 finished task[^]*1 open task moved to 1\.10/,
    );

    expect(vault.read("MVP")).toMatch(
      /status: shipped[^]*date: 2027-03-01\n---\nA first sale\.\n\n## Shipped\n- \[\[Totals\]\]: Sums with tax\.\n$/,
    );
    expect(vault.paths().filter((path) => path.includes("Archive"))).toEqual([
      "Shop/Archive/Cart.md",
      "Shop/Archive/Totals.md",
    ]);
    expect(await call("get_story_map")).toMatch(
      /## MVP .* shipped .* 1\/1 done.*\n- Cart > Totals.*\n\n## 1\.10 .* 0\/1 done\n- Checkout > Payment/,
    );
    expect(await call("validate_project")).toMatch(/5 nodes, no problems/);
  });

  test("the story map names work that depends on a later release", async () => {
    const { call, refusal } = await shopWith();
    await call("plan_release", { title: "Later", nodes: ["Totals"] });
    await call("plan_release", { title: "MVP", nodes: ["Payment"], before: "Later" });
    expect(await call("get_story_map")).toMatch(/later release:\n- Payment .* on Cart/);
    await refusal("plan_release", { title: "MVQ", ship: true });
    expect(await refusal("plan_release", { title: "MVP", date: "01/02/2027" })).toMatch(/YYYY-MM-DD/);
  });
});

test("a parent that was once started itself is said to wait, not to be in progress by someone", async () => {
  const { call } = await shopWith({
    Wishes: { type: "epic", held_to: "[]", depends_on: [link("Account")] },
    Lists: { parent: link("Wishes"), status: "done" },
    Sharing: { parent: link("Wishes") },
  });
  expect(await call("get_next_task", { under: "Wishes" })).toMatch(/- Wishes \(.*\): waits on Account/);
});

test("a project whose text would make its note unreadable is refused", async () => {
  const { refusal } = await shopWith();
  const text = "<<<<<<< ours\na\n=======\nb\n>>>>>>> theirs";
  expect(await refusal("create_project", { title: "Depot", text })).toContain("code fence");
});

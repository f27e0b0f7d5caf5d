import { describe, expect, test } from "vitest";
import { LIMITS } from "../../src/domain/limits";
import { idOf, writeVault } from "../bench/generate";
import { connect, nextIn } from "../support/bridge";
import { link, makeVault, shop } from "../support/vault";

async function shopWith(extra = {}) {
  const vault = makeVault(
    shop({
      Account: { type: "epic", priority: "P1" },
      Checkout: { type: "epic" },
      Cart: { type: "story", parent: link("Checkout") },
      Payment: { type: "story", parent: link("Checkout"), depends_on: link("Cart") },
      ...extra,
    }),
  );
  return { vault, ...(await connect(vault)) };
}

const summary = "Built.";

describe("under", () => {
  test("holds for the next task of complete_task, until the subtree is finished", async () => {
    const { call } = await shopWith();
    await call("start_task", { under: "Checkout" });
    expect(nextIn(await call("complete_task", { node: "Cart", summary }))).toBe("Payment");
    await call("start_task", { node: "Payment" });
    expect(await call("complete_task", { node: "Payment", summary })).toMatch(
      /^Next: none\nAll of the work under Checkout .*\nget_next_task without under/m,
    );
  });

  test("holds from get_next_task, and ends when the agent looks at the whole plan", async () => {
    const { call } = await shopWith({ Receipt: { type: "story", parent: link("Checkout") } });
    await call("get_next_task", { under: "Checkout" });
    await call("start_task", { node: "Cart" });
    expect(nextIn(await call("complete_task", { node: "Cart", summary }))).toBe("Payment");
    await call("start_task", { node: "Payment" });
    await call("get_next_task");
    expect(nextIn(await call("complete_task", { node: "Payment", summary }))).toBe("Account");
  });
});

describe("starting", () => {
  test("a picked task comes with its reason, and the advice to break it down", async () => {
    const { call } = await shopWith();
    expect(await call("start_task")).toMatch(/^Started: Account .*\nWhy: .*P1.*\n.*break it down/);
  });

  test("a task started by name says at once what it waits on", async () => {
    const { call } = await shopWith();
    expect(await call("start_task", { node: "Payment" })).toMatch(/^Waits on work that is not done: Cart/m);
  });

  test("work that an agent sets in progress is its own, unless it names someone", async () => {
    const { call, refusal } = await shopWith();
    await call("update_node", { node: "Cart", status: "in-progress" });
    await call("update_node", { node: "Account", status: "in-progress", assignee: "owner" });
    expect(await call("complete_task", { node: "Cart", summary })).toMatch(/^Done/);
    expect(await refusal("complete_task", { node: "Account", summary })).toContain("in progress by owner");
  });

  test("that claim changes only the status line, and outlasts the agent like any other", async () => {
    const { vault, call, kill } = await shopWith({
      Search: { id: "n-search00", type: "epic", status: "todo", body: "Finds." },
    });
    const before = vault.read("Search");
    await call("update_node", { node: "Search", status: "in-progress" });
    expect(vault.read("Search")).toBe(before.replace("todo", "in-progress"));
    await kill();
    expect(await (await connect(vault)).call("start_task")).toMatch(/^Started: Search.*\n.*interrupted/);
  });
});

describe("completing", () => {
  test("ticking the last box does not skip a review that was asked for", async () => {
    const { vault, call } = await shopWith({ Search: { type: "epic", body: "## Done when\n- [ ] It finds" } });
    await call("complete_task", { node: "Search", summary, review: true });
    expect(await call("get_project_context")).toMatch(/Search .*in review\. Unticked: It finds/);
    await call("complete_task", { node: "Search", summary, checked: ["all"] });
    expect(vault.properties("Search").status).toBe("in-review");
  });

  test("work that is still blocked is not called unblocked", async () => {
    const { call } = await shopWith();
    await call("block_task", { node: "Payment", reason: "Which bank?" });
    expect(await call("complete_task", { node: "Cart", summary })).not.toContain("Unblocked");
  });
});

describe("history", () => {
  test("an agent undoes its own latest change, not that of another with its name", async () => {
    const { vault, call, kill } = await shopWith();
    const other = await connect(vault);
    await call("log_progress", { node: "Account", text: "Mine, first." });
    await call("log_progress", { node: "Cart", text: "Mine, second.", agent: "tester" });
    await other.call("log_progress", { node: "Payment", text: "Theirs." });
    expect(await call("undo_change")).toContain("Mine, second.");
    await kill();
    expect(await (await connect(vault)).call("undo_change")).toContain("Mine, first.");
  });

  test("changes since an unknown change are refused", async () => {
    const { call, refusal } = await shopWith();
    await call("log_progress", { node: "Cart", text: "One." });
    expect(await refusal("get_changes", { since: "c-00000000" })).toContain("No change c-00000000");
  });
});

describe("documents", () => {
  const design = (body: string) => shopWith({ Design: { type: "doc", attached_to: link("Cart"), body } });

  test("a section that is sent back with its heading keeps one heading", async () => {
    const { vault, call } = await design("## Data\nOld.\n\n## Risks\nFew.\n");
    const revision = /revision (\w+)/.exec(await call("get_doc", { doc: "Design", section: "Data" }))![1];
    await call("update_doc", { doc: "Design", section: "Data", text: "## Data\nNew.", revision });
    expect(vault.read("Design")).toMatch(/---\n## Data\nNew\.\n\n## Risks\nFew\.\n$/);
  });

  test("a refusal never gives the revision with only part of the text", async () => {
    const { refusal } = await design("A line.\n".repeat(5_000));
    expect(await refusal("update_doc", { doc: "Design", text: "New" })).not.toMatch(/revision "|A line/);
  });

  test("search finds those of a subtree, and refuses a filter that they can't have", async () => {
    const { call, refusal } = await design("Text.");
    expect(await call("search_project", { type: "doc", under: "Checkout" })).toContain("Design");
    expect(await call("search_project", { type: "doc", under: "Account" })).toBe("Nothing matches.");
    expect(await refusal("search_project", { type: "doc", status: "done" })).toContain("Only nodes");
  });
});

test("fields that are listed as bullets are refused, rather than made into tasks", async () => {
  const { call, refusal } = await shopWith();
  const outline = "- Search\n  - Description: finds things\n  - **Priority:** P1\n  - Depends on: Cart";
  expect(await refusal("build_hierarchy", { outline })).toMatch(/\{priority: P1[^]*line 2[^]*line 3[^]*line 4/);
  const things = "- Admin\n  - **Status**: shows the servers\n  - Files: upload and download";
  expect(await call("build_hierarchy", { outline: things })).toContain("Created 3 nodes");
});

test("a release names the work below its nodes that stays in another", async () => {
  const { call } = await shopWith({ Receipt: { type: "story", parent: link("Checkout"), release: "none" } });
  expect(await call("plan_release", { title: "MVP", nodes: ["Checkout"] })).toMatch(/stay there.*: Receipt \(/);
});

test("no requirement of one kind is not said to be none at all", async () => {
  const { call } = await shopWith({ Speed: { type: "requirement", kind: "NFR", body: "Quick." } });
  expect(await call("get_requirements", { node: "Cart", kind: "SAR" })).toBe("No SAR requirement binds Cart.");
});

test("research is handed in under its topic or its folder's name", async () => {
  const { call } = await shopWith();
  await call("start_workflow", { title: "Retries", request: "Retry payments." });
  await call("dispatch_research", { kind: "code", topic: "queue", questions: ["Where?"] });
  expect(await call("submit_research", { kind: "code", topic: "code-queue", summary, detail: "" })).toContain(
    "Saved code-queue",
  );
});

test("a large context shows decisions among many other rules, and fits together with its notices", async () => {
  const vault = makeVault();
  const items = writeVault(vault.path, 2_000, { requirements: 500 });
  const { call } = await connect(vault);
  for (const at of [1_002, 1_003, 1_004]) await call("start_task", { node: idOf(items[at]) });
  for (const at of [1, 2, 3])
    vault.write(`Depot/${"Long name ".repeat(20)}${at}.md`, `---\ntype: requirement\n---\nRule ${at}.`);
  const context = await call("get_project_context");
  expect(context.match(/^Notice: /gm)).toHaveLength(3);
  expect(context.length).toBeLessThanOrEqual(LIMITS.contextChars);
  expect(context).toMatch(/^- SAR [^]*^- FR [^]*more: get_requirements\(kind\)\. In all, .*125 SAR/m);
});

test("retiring or deleting a newer decision says that the older one stands", async () => {
  const { call } = await shopWith({
    Postgres: { type: "requirement", body: "One." },
    SQLite: { type: "requirement", body: "Two.", supersedes: link("Postgres") },
    MySQL: { type: "requirement", body: "Three.", supersedes: link("SQLite") },
  });
  expect(await call("update_requirement", { requirement: "MySQL", status: "retired" })).toContain("not replace SQLite");
  expect(await call("delete_node", { node: "SQLite" })).toMatch(/Binding again.*: Postgres/);
});

test("get_node on another kind of note names the tool that reads it", async () => {
  const { refusal } = await shopWith({ Speed: { type: "requirement", body: "Quick." } });
  expect(await refusal("get_node", { node: "Speed" })).toContain("Read it with get_doc");
});

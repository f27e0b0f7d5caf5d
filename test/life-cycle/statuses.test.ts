import { describe, expect, test } from "vitest";
import { nextIn } from "../support/bridge";
import { link, shop as files } from "../support/vault";
import { finish, openShop, type Shop } from "./shop";

const next = async ({ agent }: Shop, input = {}) => nextIn((await agent.attempt("get_next_task", input)).text);
const BOXES = "\n  Done when\n  - [ ] A purchase works";

describe("a node's own status", () => {
  test.each([
    ["moved away", ({ person }: Shop) => person("move_node", { node: "Spike", parent: "Search" })],
    ["deleted", ({ person }: Shop) => person("delete_node", { node: "Spike" })],
    ["cancelled", ({ person }: Shop) => person("update_node", { node: "Spike", status: "cancelled" })],
    ["made a draft by hand", ({ edit }: Shop) => edit("Spike", "status: done", "status: draft")],
    ["deleted by hand", ({ storage, pathOf }: Shop) => storage.edit(pathOf("Spike"))],
  ])("is back when its last child is %s", async (_how, remove) => {
    const shop = await openShop("- Payments\n  - Spike\n- Search\n- Launch {depends_on: Payments; priority: P1}");
    await finish(shop, "Spike");
    expect(shop.text("Payments")).toMatch(/status: done\n[^]*own_status: todo/);
    await remove(shop);
    expect(await shop.status("Payments")).toBe("todo");
    expect(await next(shop)).not.toBe("Launch");
  });

  test.each([false, true])("outlasts a child that comes and goes (review: %s)", async (review) => {
    const shop = await openShop("- Cart");
    await shop.agent("start_task");
    await shop.agent("complete_task", { node: "Cart", summary: "Built.", review });
    const before = shop.text("Cart");
    expect(await shop.person("add_node", { title: "Typo", parent: "Cart" })).toContain("Now todo: Cart");
    await shop.person("delete_node", { node: "Typo" });
    expect(shop.text("Cart")).toBe(before);
  });

  test("is changed by hand only to draft, blocked or cancelled while own_status is there", async () => {
    const shop = await openShop("- Cart\n  - Totals\n  - Tax");
    await finish(shop, "Tax");
    shop.edit("Cart", "status: in-progress", "status: done");
    for (const child of ["Totals", "Tax"]) shop.storage.edit(shop.pathOf(child));
    expect(await shop.status("Cart")).toBe("todo");
    await shop.person("validate_project", { fix: true });
    expect(shop.text("Cart")).not.toMatch(/own_status|done/);
  });
});

describe("a parent with work of its own", () => {
  test("is offered when its children are done, and blocks what depends on it", async () => {
    const shop = await openShop(`- Checkout${BOXES}\n  - Cart\n- Launch {depends_on: Checkout; priority: P1}`);
    expect(await shop.agent("complete_task", { node: "Cart", summary: "add(item)." })).toContain("Next: Checkout");
    expect(await shop.agent("get_project_context")).toContain("1 of 3 tasks done");
    expect(await shop.agent("start_task")).toContain("What is left is its own");
    await shop.agent("complete_task", { node: "Checkout", summary: "Tried end to end.", checked: "1" });
    expect(await shop.agent("start_task")).toContain("Checkout: done. Tried end to end.; Cart: add(item).");
  });

  test("stays done as it was imported, until new work is finished below it", async () => {
    const done = { type: "task", status: "done" };
    const shop = await openShop(
      "",
      files({ Checkout: { ...done, body: "## Done when\n- [ ] Works" }, Cart: { ...done, parent: link("Checkout") } }),
    );
    await shop.agent("log_progress", { node: "Cart", text: "Looked at it." });
    expect(await shop.status("Checkout")).toBe("done");
    await shop.agent("build_hierarchy", { parent: "Checkout", outline: "- Tax" });
    await finish(shop, "Tax");
    expect(await next(shop)).toBe("Checkout");
  });

  test.each([
    [
      "sent back",
      "in-review",
      ({ agent }: Shop) => agent("complete_task", { node: "Cart", summary: "Built.", review: true }),
    ],
    ["answered", "done", ({ agent }: Shop) => agent("block_task", { node: "Cart", reason: "Which currency?" })],
  ])("comes first when it is %s", async (_how, end, handOver) => {
    const shop = await openShop("- Urgent {priority: P1}\n- Cart");
    await shop.agent("start_task", { node: "Cart" });
    await shop.agent("build_hierarchy", { parent: "Cart", outline: "- Totals" });
    await finish(shop, "Totals");
    await handOver(shop);
    await shop.person("update_node", { node: "Cart", answer: "Use euros." });
    expect([await shop.status("Cart"), await next(shop)]).toEqual(["todo", "Cart"]);
    await finish(shop, "Cart");
    expect(await shop.status("Cart")).toBe(end);
  });
});

describe("an answer", () => {
  test("on a parent puts its parts first, and is in their briefs until they are done", async () => {
    const shop = await openShop("- Urgent {priority: P1}\n- Cart\n  - Totals\n  - Tax");
    await shop.agent("block_task", { node: "Cart", reason: "Which currency?" });
    await shop.person("update_node", { node: "Cart", answer: "Use euros." });
    for (const node of ["Totals", "Tax"]) {
      expect(await shop.agent("start_task")).toMatch(
        new RegExp(`^Started: ${node}[^]*Answered, on Cart: Use euros.\n  The question was: Which currency?`),
      );
      await shop.agent("complete_task", { node, summary: "Built." });
    }
    expect([await shop.status("Cart"), await next(shop)]).toEqual(["done", "Urgent"]);
  });

  test("that comes while a part is under way is told once, and keeps the parent open", async () => {
    const shop = await openShop("- Cart\n  - Totals");
    await shop.agent("start_task");
    await shop.person("block_task", { node: "Cart", reason: "Which currency?" });
    await shop.person("update_node", { node: "Cart", answer: "Use euros." });
    expect(await shop.agent("list_projects")).toContain("Notice: A person has answered");
    expect(await shop.agent("complete_task", { node: "Totals", summary: "Built." })).toMatch(
      /^(?![^]*Notice)[^]*Next: Cart/,
    );
  });

  test("is given to every open question, or by editing the note as it says", async () => {
    const shop = await openShop("- Urgent {priority: P1}\n- Cart");
    for (const reason of ["Which currency?", "With tax?"]) await shop.agent("block_task", { node: "Cart", reason });
    expect(await shop.agent("get_project_context")).toContain("Which currency? With tax?");
    shop.edit("Cart", /write your answer below, and change the status to todo.\n$/, "$&Euros, with tax.\n");
    shop.edit("Cart", "status: blocked", "status: todo");
    expect(await shop.agent("start_task")).toMatch(
      /^Started: Cart[^]*Answered: Euros, with tax.\n.*Which currency\?\s+With tax\?/,
    );
    await shop.agent("complete_task", { node: "Cart", summary: "Built." });
    expect(shop.text("Cart")).not.toContain("blocked_reason");
  });
});

describe("an agent at work", () => {
  test.each([["1", "2"], ["all"]])("can't tick a box that it hasn't seen with %j", async (...checked) => {
    const shop = await openShop(`- Cart${BOXES}\n  - [ ] Totals add up`);
    await shop.agent("start_task");
    shop.edit("Cart", "- [ ] A", "- [ ] Security is reviewed\n- [ ] A");
    const input = { node: "Cart", summary: "Built." };
    expect(await shop.agent.refusal("complete_task", { ...input, checked })).toContain(
      "Unmet now: 1. Security is reviewed; 2. A purchase",
    );
    expect(await shop.agent("complete_task", { ...input, checked: ["2", "3"] })).toContain(
      "Security is reviewed (box 1)",
    );
  });

  test.each(["blocked", "cancelled"])(
    "and the person are both told when a node above its task is %s",
    async (status) => {
      const shop = await openShop("- Cart\n  - Totals");
      await shop.agent("start_task");
      expect(await shop.person("update_node", { node: "Cart", status })).toContain(
        `below what is now ${status}: Totals`,
      );
      expect(await shop.agent("list_projects")).toContain(`Cart, above your task Totals, is now ${status}`);
      expect(await shop.agent("complete_task", { node: "Totals", summary: "Built." })).toContain(
        `part of Cart, which is ${status}`,
      );
    },
  );

  test("gets each answer that was typed into the note with its own question, and a reason that was", async () => {
    const shop = await openShop("- Cart\n- Tax");
    for (const reason of ["Euros?", "With tax?"]) await shop.agent("block_task", { node: "Cart", reason });
    shop.edit("Cart", /(todo.\n)(- [^]*)/, "$1Yes.\n$2- No.\n");
    shop.edit("Cart", "status: blocked", "status: todo");
    expect(await shop.agent("start_task")).toMatch(
      /Answered: Yes.\n.*was: Euros\?\n- Answered: No.\n.*was: With tax\?/,
    );
    await shop.other("complete_task", { node: "Tax", summary: "Built.", review: true });
    shop.edit("Tax", /status: in-review([^]*)/, "status: todo$1- Round down.\n");
    expect(await shop.other("start_task")).toContain("Sent back: Round down.");
  });

  test("unattended, can't cancel or delete what waits on a person", async () => {
    const { unattended, person } = await openShop("- Cart\n  - Totals\n- Search\n- Login\n- Tax {depends_on: Login}");
    await unattended("complete_task", { node: "Totals", summary: "Built.", review: true });
    await unattended("complete_task", { node: "Tax", summary: "Built.", review: true });
    await unattended("block_task", { node: "Search", reason: "Fuzzy?" });
    expect(await person("update_node", { node: "Tax", answer: "Round down." })).toContain(
      "since it waits on Login: Tax",
    );
    for (const node of ["Cart", "Totals", "Search", "Tax"]) {
      expect(await unattended.refusal("update_node", { node, status: "cancelled" })).toContain("a person's decision");
      expect(await unattended.refusal("delete_node", { node, subtree: true })).toContain("a person's decision");
    }
    await unattended("update_node", { node: "Login", status: "cancelled" });
  });
});

describe("the checks before done", () => {
  test.each(["update_node", "bulk_update_nodes"])("are the same for %s", async (tool) => {
    const shop = await openShop(`- Cart${BOXES}\n- Tax\n- Login\n- Search`);
    const setDone = (node: string) =>
      shop.agent.refusal(tool, {
        ...(tool === "update_node" ? { node } : { nodes: ["Search", node] }),
        status: "done",
      });
    await shop.other("block_task", { node: "Tax", reason: "Which rate?" });
    await shop.other("start_task", { node: "Login" });
    expect(await setDone("Cart")).toContain("It has unticked boxes.");
    expect(await setDone("Tax")).toContain("is blocked: Which rate?");
    expect(await setDone("Login")).toContain("is in progress by codex");
    expect(await shop.agent.refusal("complete_task", { node: "Tax", summary: "Built." })).toContain(
      "is blocked: Which rate?",
    );
    expect(await shop.agent.refusal("build_hierarchy", { outline: `- Receipt {status: done}${BOXES}` })).toContain(
      "unticked boxes",
    );
    expect(Object.values(await shop.statuses())).not.toContain("done");
    await shop.person("update_node", { node: "Cart", status: "done" });
  });

  test("let an agent pass on an acceptance, and an unattended one never", async () => {
    const shop = await openShop("- Cart\n- Tax");
    await shop.unattended("complete_task", { node: "Cart", summary: "Built.", review: true });
    await shop.unattended("block_task", { node: "Tax", reason: "Which rate?" });
    for (const input of [
      { node: "Cart", status: "done" },
      { node: "Cart", status: "cancelled" },
      { node: "Cart", answer: "No." },
      { node: "Tax", answer: "20%" },
    ])
      expect(await shop.unattended.refusal("update_node", input)).toContain("a person's decision");
    expect(await shop.agent("update_node", { node: "Cart", status: "done" })).toContain(
      "that an agent passed on: Cart",
    );
    expect(shop.text("Cart")).toContain("claude: accepted (passed on)");
  });
});

describe("review", () => {
  test("sticks after a send-back, whose reason is a box that all never ticks, and summaries add up", async () => {
    const shop = await openShop(`- Cart${BOXES}\n- Payment {depends_on: Cart}`);
    await shop.agent("complete_task", { node: "Cart", summary: "add(item).", checked: "all", review: true });
    await shop.person("update_node", { node: "Cart", answer: "Fix the typo, 100%% <!-- of it" });
    expect(await shop.agent("start_task")).toMatch(/Sent back: Fix the typo[^]*\n- Fix the typo.*\(box 2\)/);
    expect(await shop.agent("complete_task", { node: "Cart", summary: "Typo fixed.", checked: "all" })).toMatch(
      /^In review[^]*rework, box 2/,
    );
    expect(await shop.agent("complete_task", { node: "Cart", summary: "Typo fixed.", checked: "2" })).toMatch(
      /^In review/,
    );
    expect(await shop.agent("get_node", { node: "Payment" })).toContain("add(item). Then: Typo fixed.");
  });

  test.each([
    ["a new box", ({ agent }: Shop) => agent("update_node", { node: "Cart", append: "## Done when\n- [ ] More" })],
    ["a send-back by hand", ({ edit }: Shop) => edit("Cart", "status: in-review", "status: todo")],
    [
      "a spell as a draft",
      async ({ agent }: Shop) => {
        for (const status of ["draft", "todo"]) await agent("update_node", { node: "Cart", status });
      },
    ],
  ])("that was asked for outlasts %s", async (_what, meanwhile) => {
    const shop = await openShop("- Cart");
    await shop.agent("complete_task", { node: "Cart", summary: "Built.", review: true });
    await meanwhile(shop);
    expect(await shop.agent("complete_task", { node: "Cart", summary: "Again.", checked: "all" })).toMatch(
      /^In review/,
    );
  });

  test("that only boxes caused ends when a later completion passes", async () => {
    const shop = await openShop(`- Cart${BOXES}`);
    await shop.agent("complete_task", { node: "Cart", summary: "Built." });
    expect(await shop.agent.refusal("complete_task", { node: "Cart", summary: "Built." })).toContain(
      "A purchase works (box 1)",
    );
    shop.edit("Cart", "[ ]", "[x]");
    expect(await shop.agent("complete_task", { node: "Cart", summary: "Built." })).toMatch(/^Done/);
  });
});

describe("boxes", () => {
  const BODY =
    "## Done when\n- [ ] No order is lost\n- [~] The C++ client builds\n- [ ] The C# client builds\n- [ ] 404 for an unknown `id`\n- [-] Dropped\n";
  const ticks = async (checked: unknown) => {
    const shop = await openShop("", files({ Cart: { type: "task", body: BODY } }));
    const { isError } = await shop.agent.attempt("complete_task", { node: "Cart", summary: "Built.", checked });
    return isError ? "refused" : [...shop.text("Cart").matchAll(/- \[(.)\]/g)].map(([, mark]) => mark).join("");
  };

  test.each([
    ["no", " ~  -"],
    [false, " ~  -"],
    ["0", "refused"],
    ["404", "refused"],
    ["The C", "refused"],
    ["client builds", "refused"],
    ["yes", "refused"],
    ["The C++ client builds", " x  -"],
    ["the c#", " ~x -"],
    [[1, "404 for an unknown id."], "x~ x-"],
    ["1, 2", "xx  -"],
    ["1 and 3", "x~x -"],
    ["1, 9", "refused"],
    ["all", "xxxx-"],
  ])("checked: %j gives %j", async (checked, marks) => {
    expect(await ticks(checked)).toBe(marks);
  });

  test.each([
    ["agent", "in-review"],
    ["person", "done"],
  ])("that the %s removes are named, and the task ends %s", async (who, end) => {
    const shop = await openShop(`- Cart${BOXES}`);
    const { revision } = await shop.read("get_node", { node: "Cart" });
    expect(await shop[who]("update_node", { node: "Cart", text: "Simpler.", revision })).toContain(
      "removed from Cart: A purchase works",
    );
    await finish(shop, "Cart");
    expect(await shop.status("Cart")).toBe(end);
  });

  test("a description that comes back with its log leaves one log", async () => {
    const shop = await openShop("- Cart\n  Holds items.");
    await shop.agent("start_task");
    const { text, revision } = await shop.read("get_doc", { doc: "Cart" });
    await shop.agent("update_node", {
      node: "Cart",
      text: `${text.replace("items", "tools")}\n- One more thing`,
      revision,
    });
    expect(shop.text("Cart")).toMatch(/---\nHolds tools.\n\n## Log\n- .*: started\n- .*: One more thing\n$/);
  });
});

describe("claims and assignees", () => {
  test("an agent has its claim again after an undo, or when the note comes back", async () => {
    const shop = await openShop("- Cart\n- Search");
    const [path, unstarted] = [shop.pathOf("Cart"), shop.text("Cart")];
    await finish(shop, "Cart");
    await shop.agent("undo_change");
    const started = shop.text("Cart");
    shop.storage.edit(path, unstarted);
    await shop.other("start_task", { node: "Search" });
    shop.storage.edit(path, started);
    expect(await shop.other.refusal("complete_task", { node: "Cart", summary: "Mine." })).toContain(
      "claude, a running agent",
    );
    expect(await shop.agent("complete_task", { node: "Cart", summary: "Built." })).toMatch(/^Done/);
  });

  test("a claim doesn't come back for a start that was made elsewhere", async () => {
    const shop = await openShop("- Cart");
    await shop.agent("start_task");
    shop.edit("Cart", /$/, "- 2027-01-04 20:10 claude: paused\n- 2027-01-04 20:11 claude: started\n");
    expect(await next(shop)).toBeUndefined();
  });

  test.each(["owner", "claude"])("an assignee that a person chose stays: %s", async (assignee) => {
    const shop = await openShop("- Cart");
    await shop.agent("start_task");
    await shop.agent("pause_task", { node: "Cart" });
    await shop.person("update_node", { node: "Cart", assignee, status: "blocked" });
    await shop.person("update_node", { node: "Cart", answer: "Go ahead." });
    await shop.agent("start_task", { node: "Cart", agent: assignee });
    await shop.agent("block_task", { node: "Cart", reason: "Sure?" });
    expect(shop.text("Cart")).toContain(`assignee: ${assignee}`);
  });
});

describe("what comes next", () => {
  test("is never said to be finished while drafts or stranded work are left", async () => {
    const shop = await openShop("- Cart\n  - Totals\n  - Coupons {status: draft}\n- Search\n  - Index");
    await shop.person("update_node", { node: "Search", status: "cancelled" });
    expect(await shop.agent("complete_task", { node: "Totals", summary: "Built." })).toMatch(
      /- Coupons: a draft\n- Index: todo, but under Search, which is cancelled/,
    );
  });

  test("is a P1 bug with no release, and one that is filed under the current task doesn't block it", async () => {
    const shop = await openShop("- Cart {release: v1}\n- Search {release: v1}");
    await shop.agent("start_task");
    expect(
      await shop.agent("build_hierarchy", { parent: "Cart", outline: "- Totals are wrong {tags: bug; priority: P1}" }),
    ).toContain("Filed beside Cart");
    await shop.agent("build_hierarchy", { outline: "- Tax is rounded up {found_in: Cart}" });
    expect(await shop.agent("complete_task", { node: "Cart", summary: "Built." })).toMatch(
      /^Done[^]*Next: Totals are wrong/,
    );
    await shop.person("update_node", { node: "Cart", title: "Basket" });
    expect(shop.text("Totals are wrong")).toContain('found_in: "[[Basket]]"');
    expect(await shop.agent("get_node", { node: "Basket" })).toMatch(
      /Bugs found in it.*: Tax is rounded up, Totals are wrong/,
    );
  });
});

describe("an outline", () => {
  test.each(["  - label\n  - assignee", "  1. label\n  2. assignee", "\n    - label\n    - assignee"])(
    "keeps a list that a description introduces: %j",
    async (list) => {
      const shop = await openShop(
        `- Gauge\n  Keys:\n${list}\n  Done when\n  - [ ] It reads\n- Dial\n  Tasks:\n  - Needle`,
      );
      expect(Object.keys(await shop.statuses())).toEqual(["Gauge", "Dial", "Needle"]);
      await shop.agent("build_hierarchy", {
        outline: "- Gauge\n  Better text.\n  Done when\n  - [ ] It reads\n  - [ ] It writes",
      });
      expect(shop.text("Gauge")).toMatch(
        /assignee\n\nBetter text.\n\n## Done when\n- \[ \] It reads\n- \[ \] It writes\n$/,
      );
    },
  );
});

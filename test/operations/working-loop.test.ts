import { describe, expect, test } from "vitest";
import { cli, connect, nextIn } from "../support/bridge";
import { link, makeVault, shop } from "../support/vault";

const checkout = (extra = {}, project = {}) =>
  makeVault(
    shop(
      {
        Checkout: { type: "epic", body: "Paying for a basket." },
        Cart: { type: "story", parent: link("Checkout"), order: 2, body: "Holds items." },
        Payment: { type: "story", parent: link("Checkout"), order: 1, depends_on: [link("Cart")] },
        ...extra,
      },
      project,
    ),
  );

describe("the working loop", () => {
  test("a hand-written plan is worked to the end, and its parents roll up on disk", async () => {
    const vault = checkout();
    const agent = await connect(vault);
    expect(nextIn(await agent.call("get_next_task"))).toBe("Cart");
    expect(await agent.call("start_task")).toMatch(/^Started: Cart \(n-\w{8}\)/);
    expect(vault.properties("Cart")).toMatchObject({ status: "in-progress", assignee: "claude", held_to: [] });
    expect(vault.properties("Checkout").status).toBe("in-progress");

    const reply = await agent.call("complete_task", {
      node: "Cart",
      summary: "Items persist.",
      evidence: "12 tests pass",
    });
    expect(reply).toMatch(/Unblocked: Payment/);
    expect(nextIn(reply)).toBe("Payment");
    expect(vault.read("Cart")).toMatch(
      /Holds items\.\n\n## Log\n.*started\n.*completed: Items persist\.\n {4}Evidence: 12 tests pass\n$/,
    );
    expect(await agent.call("start_task", { node: "[[Payment]]" })).toMatch(/Cart \(.*\): done\. Items persist\./);

    const last = await agent.call("complete_task", { node: "Payment", summary: "Cards work." });
    expect(last).toMatch(/Also finished: Checkout[^]*Next: none\nAll of the work is finished/);
    expect(vault.properties("Checkout").status).toBe("done");
  });

  test("a hand edit shows in the very next call", async () => {
    const vault = checkout();
    const agent = await connect(vault);
    for (let round = 0; round < 20; round++) {
      const done = round % 2 === 0;
      vault.writeAll(shop({ Cart: { parent: "Checkout", Status: done ? "Done" : "To Do" } }));
      expect(nextIn(await agent.call("get_next_task"))).toBe(done ? "Payment" : "Cart");
    }
  });

  test("a killed agent's task is the next one's first offer, with its log", async () => {
    const vault = checkout({ Urgent: { type: "task", parent: link("Checkout"), priority: "p1" } });
    const first = await connect(vault);
    await first.call("start_task", { node: "Cart", agent: "worker" });
    await first.call("log_progress", { node: "Cart", text: "Storage is done; totals remain." });
    const second = await connect(vault);
    expect(nextIn(await second.call("get_next_task"))).toBe("Urgent");
    await first.kill();

    const third = await connect(vault);
    expect(await third.call("get_next_task")).toMatch(
      /^Next: Cart[^]*interrupted[^]*worker: Storage is done; totals remain\./,
    );
    expect(await third.call("start_task")).toMatch(/^Started: Cart[^]*claude: resumed/);
    expect(await second.refusal("start_task", { node: "Cart" })).toMatch(/a running agent\. Take Urgent/);
  });

  test("work in progress by a person or a shell is never handed out, and needs take_over", async () => {
    const vault = checkout({ Receipt: { type: "task", parent: link("Checkout"), status: "In Progress" } });
    expect(cli(vault, ["call", "start_task", '{"node":"Cart"}']).status).toBe(0);
    const agent = await connect(vault);
    expect(await agent.call("get_next_task")).toMatch(/^Next: none[^]*Cart.*from a shell[^]*Payment.*waits on Cart/);
    for (const [tool, more] of Object.entries({
      start_task: {},
      pause_task: {},
      block_task: { reason: "?" },
      complete_task: { summary: "." },
    })) {
      expect(await agent.refusal(tool, { node: "Receipt", ...more })).toMatch(/take_over/);
    }
    await agent.call("start_task", { node: "Receipt", take_over: "true" });
    expect(cli(vault, ["call", "complete_task", '{"node":"Cart","summary":"Done."}']).stdout).toMatch(/^Done: Cart/);
  });

  test("subagents of one process each get their own task", async () => {
    const agent = await connect(checkout({ Receipt: { type: "story", parent: link("Checkout") } }));
    const started = await Promise.all(["a", "b", "a"].map((name) => agent.call("start_task", { agent: name })));
    expect(started.map((reply) => /^Started: (\w+)/.exec(reply)![1])).toEqual(["Cart", "Receipt", "Cart"]);
    await agent.refusal("complete_task", { node: "Cart", summary: ".", agent: "b" });
    await agent.call("complete_task", { node: "Cart", summary: "." });
  });

  test("a claim lapses when someone changes the assignee", async () => {
    const vault = checkout();
    const agent = await connect(vault);
    await agent.call("start_task");
    vault.edit("Cart", "assignee: claude", "assignee: owner");
    expect(await agent.refusal("complete_task", { node: "Cart", summary: "." })).toMatch(/in progress by owner/);
  });

  test("a claimed task that is broken down is not finished by its parts", async () => {
    const vault = checkout({ Urgent: { type: "task", parent: link("Checkout"), priority: "P1" } });
    const agent = await connect(vault);
    await agent.call("start_task", { node: "Cart" });
    vault.writeAll(shop({ Totals: { parent: link("Cart") } }));
    expect(await agent.refusal("complete_task", { node: "Cart", summary: "." })).toMatch(/unfinished below it: Totals/);
    expect(nextIn(await agent.call("get_next_task"))).toBe("Totals");
    expect(nextIn(await agent.call("complete_task", { node: "Totals", summary: "." }))).toBe("Cart");
    expect(vault.properties("Cart").status).toBe("in-progress");
  });

  test("a paused task goes back to anyone, with its log", async () => {
    const vault = checkout();
    const agent = await connect(vault);
    await agent.call("start_task", { agent: "worker" });
    await agent.call("pause_task", { node: "Cart", text: "Totals remain." });
    expect(await agent.call("get_next_task")).toMatch(/^Next: Cart[^]*paused: Totals remain\./);
  });
});

describe("review and questions", () => {
  const withBoxes = {
    Cart: {
      type: "story",
      parent: link("Checkout"),
      body: "## Done when\n- [ ] Totals add up\n- [ ] It survives a reload\n",
    },
  };

  test("unticked boxes end in review, which satisfies no dependency", async () => {
    const vault = checkout(withBoxes);
    const agent = await connect(vault);
    const reply = await agent.call("complete_task", { node: "Cart", summary: ".", checked: ["totals"] });
    expect(reply).toMatch(/^In review: Cart[^]*- It survives a reload[^]*Next: none/);
    expect(vault.read("Cart")).toContain("- [x] Totals add up\n- [ ] It survives");
    expect(await agent.refusal("complete_task", { node: "Cart", summary: ".", checked: "typo" })).toMatch(
      /2\. It survives/,
    );
    expect(nextIn(await agent.call("complete_task", { node: "Cart", summary: ".", checked: "2" }))).toBe("Payment");
  });

  test("a dependant of work in review can be started by name, and is told the branch", async () => {
    const agent = await connect(checkout({ Cart: { parent: link("Checkout"), status: "in review", branch: "cart" } }));
    expect(await agent.call("start_task", { node: "Payment" })).toMatch(/build on branch cart/);
  });

  test("in a project with review an agent can't finish work by itself; sent back, it comes first", async () => {
    const vault = checkout({ Urgent: { type: "task", parent: link("Checkout"), priority: "P1" } }, { review: true });
    const agent = await connect(vault);
    await agent.refusal("update_node", { node: "Cart", status: "done" });
    await agent.call("complete_task", { node: "Cart", summary: "." });
    await agent.refusal("complete_task", { node: "Cart", summary: "." });
    await agent.call("update_node", { node: "Cart", answer: "Totals ignore tax." });
    expect(await agent.call("get_next_task")).toMatch(/^Next: Cart[^]*sent back: Totals ignore tax\./);
  });

  test("an answer logs the question, and reopens the work for any agent", async () => {
    const vault = checkout({ Urgent: { type: "task", parent: link("Checkout"), priority: "P1" } });
    const agent = await connect(vault);
    await agent.call("start_task", { node: "Cart", agent: "worker" });
    await agent.call("block_task", { node: "Cart", reason: "Guests too?\nOr: only members" });
    expect(vault.properties("Cart").blocked_reason).toBe("Guests too?\nOr: only members");
    await agent.call("update_node", { node: "Cart", answer: "Guests too." });
    expect(vault.properties("Cart")).not.toHaveProperty("blocked_reason");
    expect(await agent.call("get_next_task")).toMatch(
      /^Next: Cart[^]*answered: Guests too\.\n +The question was: Guests too\?/,
    );
  });
});

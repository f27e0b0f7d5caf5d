import { renameSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { flaggedWork } from "../../src/domain/recheck";
import { connect } from "../support/bridge";
import { memoryClone } from "../support/memory-clone";
import { link, makeVault, shop } from "../support/vault";

const rule = (body: string, properties = {}) => ({ type: "requirement", kind: "NFR", body, ...properties });

async function shopWith(extra = {}) {
  const vault = makeVault(
    shop({
      Checkout: { type: "epic", files: "src/checkout" },
      Cart: { parent: link("Checkout") },
      Totals: { parent: link("Cart") },
      Tax: { parent: link("Totals"), files: "src/checkout/tax.ts" },
      Payment: { parent: link("Checkout") },
      Account: { type: "epic" },
      Login: { parent: link("Account") },
      Latency: rule("Answers within 200 ms. See [[Payment]].", { applies_to: link("Checkout") }),
      ...extra,
    }),
  );
  const agent = await connect(vault);
  const flagged = async () =>
    [...(await agent.call("search_project", { recheck: true })).matchAll(/^- (\w+) \(/gm)].map(([, title]) => title);
  const finish = (node: string) => agent.call("complete_task", { node, summary: "Built." });
  const binding = async (input: object) =>
    [...(await agent.call("get_requirements", input)).split("## Not binding")[0].matchAll(/^- \w+ (.*?) \(r-/gm)].map(
      ([, title]) => title,
    );
  return { vault, ...agent, flagged, finish, binding };
}

describe("inheritance", () => {
  test("an epic's requirement is in the brief three levels down, and not in a sibling epic's", async () => {
    const { call } = await shopWith();
    expect(await call("get_node", { node: "Tax" })).toMatch(
      /- NFR Latency \(.*\) · on Checkout .*\n {2}Answers within 200 ms/,
    );
    expect(await call("get_node", { node: "Login" })).not.toMatch(/Latency/);
  });

  test("supersedes replaces a chain where it applies, and only while it is active", async () => {
    const { call, refusal, binding } = await shopWith();
    await call("add_requirement", {
      kind: "nfr",
      title: "Latency",
      text: "150 ms.",
      applies_to: "Checkout",
      supersedes: "Latency",
    });
    const [, second] = /Latency \((r-\w+)\).*\n {2}150/.exec(await call("get_requirements"))!;
    await call("add_requirement", {
      kind: "NFR",
      title: "Slow tax",
      text: "2 s.",
      applies_to: "Totals",
      supersedes: second,
      status: "proposed",
    });
    expect(await call("get_node", { node: "Tax" })).toMatch(/Binding requirements \(1\)\n.*\n {2}150 ms/);
    await call("update_requirement", { requirement: "Slow tax", status: "active" });
    expect([await binding({ node: "Tax" }), await binding({ node: "Payment" })]).toEqual([["Slow tax"], ["Latency"]]);
    expect(await binding({})).toEqual(["Latency", "Slow tax"]);
    expect(await refusal("update_requirement", { requirement: second, supersedes: "Slow tax" })).toMatch(
      /superseding itself/,
    );
  });

  test("an applies_to that names nothing binds nothing, and every brief says so", async () => {
    const { call, binding } = await shopWith({ Lost: rule("Lost.", { applies_to: link("Gone") }) });
    expect(await binding({ node: "Login" })).toEqual([]);
    expect(await call("get_node", { node: "Login" })).toMatch(/Lost\.md:4: applies_to names "Gone"/);
  });

  test("a source file is bound through the globs of nodes and of requirements", async () => {
    const { vault, binding } = await shopWith({
      Everywhere: rule("No secrets."),
      Migrations: rule("Reversible.", { applies_to: link("Account"), files: '"*.sql"' }),
      "Slow tax": rule("2 s.", { applies_to: link("Tax"), supersedes: link("Latency") }),
    });
    expect(await binding({ file: "./src/checkout/cart.ts" })).toEqual(["Latency", "Everywhere"]);
    expect(await binding({ file: vault.path.replace(/plan$/, "src/checkout/tax.ts") })).toEqual([
      "Slow tax",
      "Everywhere",
    ]);
    expect(await binding({ file: "db\\001.sql" })).toEqual(["Everywhere", "Migrations"]);
  });
});

describe("recheck", () => {
  test("a hand edit flags the work that was started under the old wording, and nothing else", async () => {
    const { vault, call, flagged, finish } = await shopWith({ Receipt: { parent: link("Checkout"), status: "done" } });
    await finish("Tax");
    await finish("Login");
    vault.edit("Latency", "Answers within", "Answers\n  within ");
    await call("update_node", { node: "Payment", title: "Card payment" });
    expect(vault.read("Latency")).toContain("[[Card payment]]");
    renameSync(`${vault.path}/Shop/Nodes/Latency.md`, `${vault.path}/Shop/Latency.md`);
    expect(await flagged()).toEqual([]);
    vault.edit("Latency", "200", "100");
    expect(await flagged()).toEqual(["Tax"]);
    expect(await call("get_project_context")).toMatch(/Work to recheck.*\n- Latency .*: 1 node/);
    await call("update_node", { node: "Tax", recheck: "confirm" });
    expect(await flagged()).toEqual([]);
  });

  test("the agent that has claimed a task is told once, in its next reply", async () => {
    const { vault, call } = await shopWith();
    await call("start_task", { node: "Tax" });
    vault.edit("Latency", "200", "100");
    expect(await call("list_projects")).toMatch(
      /Notice: Requirements changed under your task Tax .*Latency .* was changed/,
    );
    expect(await call("list_projects")).not.toMatch(/Notice/);
    expect(await call("complete_task", { node: "Tax", summary: "Built.", checked: "Latency" })).not.toMatch(
      /Changed or added/,
    );
    expect(vault.read("Tax")).toMatch(/Checked: Latency/);
  });

  test("new requirements flag only what they may concern, and shipped work never", async () => {
    const { call, flagged, finish } = await shopWith();
    await finish("Tax");
    await finish("Payment");
    await call("start_task", { node: "Login" });
    await call("add_requirement", { kind: "CON", title: "Licences", text: "MIT only." });
    expect(await flagged()).toEqual(["Login"]);
    await call("add_requirement", {
      kind: "SAR",
      title: "Card data",
      text: "Never stored.",
      applies_to: "Checkout",
      files: "src/checkout/card/**",
    });
    expect(await flagged()).toEqual(["Login", "Payment"]);
    await call("plan_release", { title: "MVP", nodes: ["Payment"], ship: true });
    await call("update_node", { node: "Payment", recheck: "confirm" });
    await call("update_requirement", { requirement: "Card data", append: "Not even in logs." });
    expect(await flagged()).toEqual(["Login"]);
  });

  test("a new project-wide rule's flag outlasts finishing and accepting, until a verdict", async () => {
    const { agent, person, plan, files } = memoryClone(
      shop({ Cart: { type: "epic" }, Tax: { type: "epic" }, Old: { type: "epic" } }),
    );
    const flagged = async () => [...flaggedWork(await plan()).keys()].map(({ title }) => title).sort();
    await agent("complete_task", { node: "Old", summary: "Built." });
    await agent("complete_task", { node: "Cart", summary: "Built.", review: true });
    await agent("start_task", { node: "Tax" });
    await person("add_requirement", { kind: "CON", title: "Licences", text: "MIT only." });

    expect(await agent("update_node", { node: "Cart", status: "done" })).toMatch(/Still to recheck.*: Cart/);
    const completed = await agent("complete_task", { node: "Tax", summary: "Built." });
    expect(completed).toMatch(/^Done(?![^]*Still to recheck)[^]*added since it was started: Licences/);
    expect(await flagged()).toEqual(["Cart", "Tax"]);
    await person("update_node", { node: "Cart", recheck: "confirm" });
    await person("update_node", { node: "Tax", recheck: "reopen" });
    expect(await flagged()).toEqual([]);
    expect(JSON.stringify(files())).not.toContain("open_rechecks");
  });

  test("all that a requirement flagged can be reopened at once", async () => {
    const { vault, call, flagged, finish } = await shopWith();
    await finish("Tax");
    await finish("Payment");
    expect(await call("update_requirement", { requirement: "Latency", append: "Also on phones." })).toMatch(
      /2 nodes to recheck/,
    );
    await call("update_requirement", { requirement: "Latency", recheck: "reopen" });
    expect(await flagged()).toEqual([]);
    expect(["Tax", "Payment", "Checkout"].map((title) => vault.properties(title).status)).toEqual([
      "todo",
      "todo",
      "todo",
    ]);
  });
});

describe("documents", () => {
  test("documents and diagrams reach the briefs below their node only", async () => {
    const { call, refusal } = await shopWith();
    await call("create_doc", { node: "Checkout", title: "Money", text: "Amounts are whole cents." });
    await call("create_diagram", { node: "Cart", title: "Flow", text: "flowchart LR\n  A --> B" });
    expect(await call("get_node", { node: "Tax" })).toMatch(
      /Flow .* on Cart\n```mermaid\nflowchart LR[^]*Money .* on Checkout\nAmounts are whole cents/,
    );
    expect(await call("get_node", { node: "Login" })).not.toMatch(/Document/);
    expect(await refusal("create_diagram", { node: "Cart", title: "Boxes", text: "A --> B" })).toMatch(/not Mermaid/);
    expect(await refusal("create_doc", { node: "Checkout", title: "Money", text: "Again." })).toMatch(/update_doc/);
  });

  test("a long one is read and changed by section, with a revision check", async () => {
    const { vault, call, refusal } = await shopWith();
    const text = `## Rates\n${"A rate.\n".repeat(5_000)}\n## Rounding\nHalf up.\n\n## Refunds\nIn full.`;
    await call("create_doc", { node: "Cart", title: "Money", text });
    expect(await call("get_node", { node: "Tax" })).toMatch(
      /too long for the brief: get_doc.*Rates; Rounding; Refunds/,
    );
    expect(await call("get_doc", { doc: "Money" })).toMatch(
      /\[Page 1 of 2\. Read on: call get_doc again with page: 2\.\]$/,
    );
    const [, revision] = /revision (\w+)[^]*\n## Rounding\nHalf up\.$/.exec(
      await call("get_doc", { doc: "Money", section: "rounding" }),
    )!;
    await call("update_doc", { doc: "Money", section: "Rounding", text: "Half even.", revision });
    await refusal("update_doc", { doc: "Money", text: "Stale.", revision });
    await call("update_doc", { doc: "Money", append: "Within a week." });
    expect(vault.read("Money")).toMatch(
      /A rate\.\n\n## Rounding\nHalf even\.\n\n## Refunds\nIn full\.\n\nWithin a week\.\n$/,
    );
  });
});

test("a blank among its nodes does not widen a requirement to the whole project", async () => {
  const { vault, call } = await shopWith();
  await call("add_requirement", { kind: "FR", title: "Rounding", text: "Half up.", applies_to: ["Cart", " "] });
  expect(vault.properties("Rounding").applies_to).toBe("[[Cart]]");
});

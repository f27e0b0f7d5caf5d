import { describe, expect, test } from "vitest";
import { finish, openShop, type Shop } from "./shop";

const rule = ({ person }: Shop, title: string, more = {}) =>
  person("add_requirement", { kind: "SAR", title, text: `${title} it is.`, ...more });
const binding = async ({ agent }: Shop, input: object) =>
  (await agent.attempt("get_requirements", input)).data.binding.map(({ title }) => title).sort();

describe("a requirement's wording", () => {
  async function built(text: string, notes: string[] = []) {
    const shop = await openShop("- Orders\n- Postgres setup\n- Mongo setup");
    for (const name of notes) shop.storage.edit(`${name}.md`, "Mine.");
    await rule(shop, "Database", { text });
    await finish(shop, "Orders");
    return shop;
  }

  test.each([
    ["a note that doesn't exist", "Postgres", "MongoDB", []],
    ["another personal note", "Postgres", "MongoDB", ["Postgres", "MongoDB"]],
    ["another node", "Postgres setup", "Mongo setup", []],
  ])("changes with a link to %s", async (_what, from, to, notes) => {
    const shop = await built(`Data lives in [[${from}]].`, notes);
    shop.edit("Database", from, to);
    expect(await shop.flagged()).toEqual(["Orders"]);
    await shop.person("update_node", { node: "Orders", recheck: "confirm" });
    expect(await shop.flagged()).toEqual([]);
  });

  test("changes with its title", async () => {
    const shop = await built("Chosen by the team.");
    expect(await shop.agent("update_requirement", { requirement: "Database", title: "Files" })).toContain(
      "1 node to recheck",
    );
  });

  test("stays when a linked note is renamed or shipped, or a comment is added", async () => {
    const shop = await built("See [[Postgres setup]] and [[Notes]].", ["Notes"]);
    await shop.person("update_node", { node: "Postgres setup", title: "Server setup", status: "done" });
    await shop.person("plan_release", { title: "v1", nodes: ["Server setup"], ship: true });
    shop.storage.edit("Notes.md");
    shop.storage.edit("Research.md", "Mine.");
    shop.edit("Database", "[[Notes]].", "[[Research]]. %% Ask again in May. %%");
    expect(await shop.flagged()).toEqual([]);
  });

  test("is taken from held_to alone once an older bridge has confirmed the work", async () => {
    const shop = await built("Data lives in [[Postgres]].");
    shop.edit("Database", "Data lives in [[Postgres]]", "Orders live in [[MongoDB]]");
    await finish(shop, "Mongo setup");
    const heldTo = /held_to:\n.*\n/;
    shop.edit("Orders", heldTo, heldTo.exec(shop.text("Mongo setup"))![0]);
    expect(await shop.flagged()).toEqual([]);
  });

  test("can't be saved as spaces", async () => {
    const { person, read } = await built("A rule.");
    const { revision } = await read("get_doc", { doc: "Database" });
    expect(await person.refusal("update_requirement", { requirement: "Database", text: "  ", revision })).toContain(
      "can't be empty",
    );
  });
});

describe("a flag", () => {
  async function flagged() {
    const shop = await openShop("- Checkout {release: v1}\n  - Cart\n  - Tax");
    await rule(shop, "Latency", { applies_to: "Checkout" });
    await finish(shop, "Cart");
    await shop.agent("start_task", { node: "Tax" });
    await shop.person("update_requirement", { requirement: "Latency", append: "On phones too." });
    return shop;
  }

  test("outlasts a restart and shipping, and is named when nothing is ready", async () => {
    const shop = await flagged();
    await shop.agent("pause_task", { node: "Tax" });
    await finish(shop, "Tax");
    expect(await shop.person("plan_release", { title: "v1", ship: true })).toContain(
      "with a recheck open, and keep it: Cart, Tax",
    );
    expect(await shop.agent("get_next_task")).toMatch(/No task is open.\nWork needs a recheck.*\n- Latency: Cart, Tax/);
    await rule(shop, "Caching", { applies_to: "Checkout" });
    await shop.person("update_requirement", { requirement: "Latency", recheck: "confirm" });
    expect(await shop.flagged()).toEqual([]);
  });

  test("is never settled by an unattended agent", async () => {
    const shop = await flagged();
    await shop.unattended.refusal("update_node", { node: "Cart", recheck: "confirm" });
    await shop.unattended.refusal("update_requirement", { requirement: "Latency", recheck: "reopen" });
    await shop.unattended.refusal("update_requirement", { requirement: "Latency", status: "retired" });
    await shop.unattended("complete_task", { node: "Tax", summary: "Built.", checked: "Latency", take_over: true });
    expect(await shop.flagged()).toEqual(["Cart", "Tax"]);
  });

  test("that goes with its rule, and comes back with an undo, is named both times", async () => {
    const { person } = await flagged();
    expect(await person("update_requirement", { requirement: "Latency", status: "retired" })).toContain(
      "No longer to recheck: Cart, Tax",
    );
    expect(await person("undo_change")).toContain("Now to recheck against its requirements: Cart, Tax");
  });

  test("comes only for work whose files the rule still binds", async () => {
    const shop = await openShop("- JSON output {files: out/json.js}\n- CSV output {files: out/csv.js}");
    await rule(shop, "Sync");
    await rule(shop, "Streams", { supersedes: "Sync", files: ["out/**", "!out/csv.js"] });
    await finish(shop, "JSON output", "CSV output");
    await shop.person("update_requirement", { requirement: "Sync", append: "Always." });
    expect(await shop.flagged()).toEqual(["CSV output"]);
  });

  test("that is reopened adds a box to the work", async () => {
    const shop = await flagged();
    expect(await shop.person("update_node", { node: "Cart", recheck: "reopen" })).toContain("Now todo: Cart");
    await finish(shop, "Cart");
    expect(await shop.status("Cart")).toBe("in-review");
    expect(await shop.agent("complete_task", { node: "Cart", summary: "Faster.", checked: "1" })).toMatch(/^Done/);
  });

  test.each([
    ["retired", ({ person }: Shop) => person("update_requirement", { requirement: "Mongo", status: "retired" })],
    ["deleted", ({ person }: Shop) => person("delete_node", { node: "Mongo" })],
    ["moved", ({ person }: Shop) => person("update_requirement", { requirement: "Mongo", applies_to: "Search" })],
  ])("comes when the override that work was built on is %s", async (_how, end) => {
    const shop = await openShop("- Cart\n- Search");
    await rule(shop, "Postgres");
    await rule(shop, "Mongo", { applies_to: "Cart", supersedes: "Postgres" });
    await finish(shop, "Cart");
    expect(await end(shop)).toMatch(/Binding again.*: Postgres\nNow to recheck.*: Cart/);
    expect(await shop.flagged()).toEqual(["Cart"]);
    await shop.person("update_node", { node: "Cart", recheck: "confirm" });
    expect(await shop.flagged()).toEqual([]);
  });
});

describe("an override", () => {
  test("with files replaces the rule for those files only, and every list says so", async () => {
    const shop = await openShop("- Cart");
    await rule(shop, "Postgres");
    await rule(shop, "Redis", { applies_to: "Cart", supersedes: "Postgres", files: "src/cache/**" });
    expect(await binding(shop, { node: "Cart" })).toEqual(["Postgres", "Redis"]);
    expect(await binding(shop, { file: "src/cache/a.ts" })).toEqual(["Redis"]);
    expect(await binding(shop, { file: "src/orders.ts" })).toEqual(["Postgres"]);
    expect(await shop.agent("get_node", { node: "Cart" })).toContain(
      "replaced for src/cache/** by Redis\n  Postgres it is.",
    );
    for (const [tool, input] of [
      ["get_requirements"],
      ["get_project_context"],
      ["get_doc", { doc: "Postgres" }],
      ["search_project", { query: "postgres" }],
    ])
      expect(await shop.agent(tool, input), tool).toMatch(/replaced .*by Redis/);
  });

  test("that is nearer wins, in whichever order they were made", async () => {
    const shop = await openShop("- Checkout\n  - Cart\n  - Tax");
    await rule(shop, "Postgres");
    await rule(shop, "Redis", { applies_to: "Cart", supersedes: "Postgres" });
    await rule(shop, "Mongo", { applies_to: "Checkout", supersedes: "Postgres" });
    expect([await binding(shop, { node: "Cart" }), await binding(shop, { node: "Tax" })]).toEqual([
      ["Redis"],
      ["Mongo"],
    ]);
    expect(await shop.agent("validate_project")).toContain("no problems");
  });

  test("with a conflicting override on its scope is a problem, unless their files differ", async () => {
    const shop = await openShop("- Cart");
    await rule(shop, "Postgres");
    await rule(shop, "Redis", { applies_to: "Cart", supersedes: "Postgres", files: "cache/**" });
    expect(await rule(shop, "Mongo", { applies_to: "Cart", supersedes: "Postgres" })).toContain(
      "Problem: it overrides the same rule",
    );
    expect(await shop.agent("get_node", { node: "Cart" })).toContain("2 problems");
    await shop.person("update_requirement", { requirement: "Mongo", files: "orders/**" });
    expect(await shop.agent("validate_project")).toContain("no problems");
  });
});

describe("a file", () => {
  test.each(['["src/**", "!src/legacy/**"]', "\n  - !src/legacy/**\n  - src/**", "src/**, !src/legacy"])(
    "is excluded by a ! glob: %j",
    async (list) => {
      const shop = await openShop("- Cart");
      shop.storage.edit("Shop/Strict types.md", `---\ntype: requirement\nfiles: ${list}\n---\nNo any.`);
      const bound = async (file: string) => (await binding(shop, { file })).length > 0;
      expect([await bound("src/a.ts"), await bound("src/legacy/a.ts"), await bound("README.md")]).toEqual([
        true,
        false,
        false,
      ]);
    },
  );

  test("is also bound by the requirements of the current task", async () => {
    const shop = await openShop("- Cart");
    await rule(shop, "Postgres", { applies_to: "Cart" });
    expect(await binding(shop, { file: "a.ts" })).toEqual([]);
    await shop.agent("start_task");
    expect(await binding(shop, { file: "a.ts" })).toEqual(["Postgres"]);
  });
});

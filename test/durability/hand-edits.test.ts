import * as fs from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import { cli, connect, nextIn } from "../support/bridge";
import { IS_LONG } from "../support/test-size";
import { link, makeVault, note, shop } from "../support/vault";
import { VAULT } from "./changes";

test("a status change keeps unknown properties, comments, own sections, CRLF, a BOM and no final newline", async () => {
  const typed =
    "\uFEFF---\r\n# mine\r\nid: n-1\r\nType: epic\r\nagent: 007\r\nStatus:  To Do # soon\r\nx: {a: 'b'}\r\n---\r\n## Mine\r\n\r\nText  ";
  const vault = makeVault({ ...shop(), "Shop/Cart.md": typed });
  await (await connect(vault)).call("update_node", { node: "Cart", status: "draft" });
  expect(vault.read("Cart")).toBe(typed.replace("To Do", "draft"));
});

test.each([
  ["invalid YAML", Buffer.from("---\nparent: Checkout\nassignee: @owner\n---\n"), /Cart\.md:3: Invalid YAML/],
  ["Latin-1 bytes", Buffer.from("---\nparent: Checkout\n---\nCafé", "latin1"), /Cart\.md:1: The file is not UTF-8/],
])("a note with %s is a problem, is never written, and the rest works", async (_what, bytes, problem) => {
  const vault = makeVault({
    ...shop({ Checkout: { type: "epic" }, Payment: { parent: "[[Checkout]]" } }),
    "Shop/Cart.md": bytes,
  });
  const agent = await connect(vault);
  expect(await agent.call("validate_project")).toMatch(problem);
  expect(await agent.refusal("start_task", { node: "Cart" })).toMatch(problem);
  expect(await agent.call("start_task")).toMatch(/^Started: Payment/);
  await agent.call("complete_task", { node: "Payment", summary: "It works." });
  await agent.call("update_node", { node: "Checkout", title: "Till" });
  expect(fs.readFileSync(join(vault.path, "Shop/Cart.md"))).toEqual(bytes);
});

test("any title and text come back unchanged, in a legal file inside the project", async () => {
  const titles = [
    ...[
      "Cart: part #1",
      `"Quoted" and buyer's`,
      "$& $1 $(rm x)",
      "---",
      "[[Link",
      "🙂 買い物かご",
      "Long ".repeat(60).trim(),
    ],
    ...["../../x", "<img src=x onerror=alert(1)>", "=SUM(A1)", "CON", "Notes.md", ".hidden", "1.10", "null"],
    ...["Basket", "BASKET", "Café", "Café".normalize("NFD")],
  ];
  const vault = makeVault(shop());
  const agent = await connect(vault);
  const json = (name: string, input: object) =>
    JSON.parse(cli(vault, ["call", name, JSON.stringify(input), "--json"]).stdout);
  await agent.call("build_hierarchy", {
    outline: titles.map((_title, at) => `- Area ${at}\n  - Part ${at}`).join("\n"),
  });
  for (const [at, title] of titles.entries()) {
    const { id } = vault.properties(`Area ${at}`);
    await agent.call("update_node", { node: id, title, append: `${title}\n---\n${title}` });
    const reply = await agent.call("get_node", { node: id });
    expect(reply).toContain(`${title} (${id})`);
    expect(reply).toContain(`${title}\n---\n${title}`);
  }
  expect(json("validate_project", {})).toMatchObject({ nodes: titles.length * 2, problems: { total: 0 } });
  const names = vault.paths().map((path) => path.toLowerCase().normalize());
  expect(new Set(names).size).toBe(titles.length * 2 + 1);
  for (const name of names) expect(name).toMatch(/^shop\/(nodes\/)?[^.][^<>:"/\\|?*]*\.md$/);
  expect(fs.readdirSync(dirname(vault.path))).toEqual(["plan"]);
});

test("a date is the same day in Los Angeles and in Auckland", () => {
  const vault = makeVault({ ...shop(), "Shop/MVP.md": note({ type: "release", date: "2027-03-01" }) });
  for (const TZ of ["America/Los_Angeles", "Pacific/Auckland"]) {
    expect(cli(vault, ["context"], { env: { TZ } }).stdout).toContain("2027-03-01");
  }
});

test("a duplicated note and its original are both visible, and no write lands on the wrong one", async () => {
  const original = note({ id: "n-1", type: "epic" });
  const copy = "Shop/Cart 1.md";
  const vault = makeVault({ ...shop(), "Shop/Cart.md": original, [copy]: original });
  const agent = await connect(vault);
  expect(await agent.call("validate_project")).toMatch(/2 nodes, 2 problems[^]*The id n-1 is also in/);
  expect(await agent.refusal("log_progress", { node: "n-1", text: "Which?" })).toMatch(/ambiguous/);
  await agent.call("log_progress", { node: "Cart", text: "This one." });
  expect(vault.read(copy)).toBe(original);
  await agent.call("build_hierarchy", { parent: "Cart", outline: "- Totals" });
  expect(await agent.call("validate_project", { fix: true })).toMatch(/no problems/);
  expect(vault.properties("Cart").id).toBe("n-1");
});

test("a note that is renamed and moved as Obsidian does it keeps its children and requirements", async () => {
  const vault = makeVault(VAULT);
  const agent = await connect(vault);
  await agent.call("get_next_task");
  fs.mkdirSync(join(vault.path, "Shop/Mine"));
  fs.renameSync(join(vault.path, "Shop/Nodes/Cart.md"), join(vault.path, "Shop/Mine/Basket.md"));
  for (const name of ["Totals", "Payment", "Whole cents", "Design"]) vault.edit(name, "[[Cart]]", "[[Basket]]");
  expect(await agent.call("get_node", { node: "Totals" })).toMatch(/Basket[^]*Money is integers/);
  expect(await agent.call("validate_project")).toMatch(/no problems/);
});

test("a note that is renamed from a shell leaves orphans, which a repair reconnects only when it is certain", async () => {
  const vault = makeVault(VAULT);
  cli(vault, ["call", "log_progress", '{"node": "Cart", "text": "Seen."}']);
  const rename = (from: string, to: string) =>
    fs.renameSync(join(vault.path, `Shop/Nodes/${from}.md`), join(vault.path, `Shop/Nodes/${to}.md`));
  rename("Cart", "Basket");
  rename("Search", "Discovery");
  expect(cli(vault, ["validate"]).stdout).toMatch(/Totals\.md:3: parent names "Cart"/);
  expect(cli(vault, ["validate", "--fix"]).stdout).toMatch(/1 problem\.[^]*parent names "Search"/);
  expect(vault.properties("Totals").parent).toBe("[[Basket]]");
  expect(vault.properties("Whole cents").applies_to).toBe("[[Basket]]");
});

test("a rename through the bridge touches no other note of a large vault, except for links to it", async () => {
  const others: Record<string, string> = {
    "Books/Cart.md": note({ type: "book", parent: link("Shelf") }, "Another Cart."),
    "Books/Shelf.md": "The book [[Cart]], and `[[Totals]]` in code.",
    "Templates/Task.md": "---\ntype: task\ncreated: {{date}}\nassignee: @me\n---\n",
  };
  for (let at = 0; at < (IS_LONG ? 50_000 : 500); at++) {
    others[`Notes/${at % 100}/Note ${at}.md`] = note(
      { type: "task", parent: link("Checkout") },
      `See [[Note ${at + 1}]].`,
    );
  }
  const vault = makeVault({ ...VAULT, ...others, "Daily/Tuesday.md": "Did [[Totals#Log|sums]].\r\n" });
  const stamps = () => Object.keys(others).map((path) => fs.statSync(join(vault.path, path)).ctimeMs);
  const before = stamps();
  const agent = await connect(vault);
  expect(await agent.call("validate_project")).toMatch(/7 nodes, no problems/);
  await agent.call("update_node", { node: "Totals", title: "Sums" });
  await agent.call("update_node", { node: "Cart", title: "Basket" });
  expect(nextIn(await agent.call("complete_task", { node: "Sums", summary: "It works." }))).toBe("Payment");
  await agent.call("plan_release", { title: "MVP", ship: true });
  expect(vault.read("Daily/Tuesday.md")).toBe("Did [[Sums#Log|sums]].\r\n");
  expect(vault.read("Board.canvas")).toContain("Shop/Archive/Basket.md");
  expect(stamps()).toEqual(before);
});

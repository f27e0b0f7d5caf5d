import { mkdirSync, renameSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { parse, stringify } from "yaml";
import { connect } from "../support/bridge";
import { notesInTable } from "../support/obsidian/bases";
import type { Obsidian } from "../support/obsidian/launch";
import { link, makeVault, shop } from "../support/vault";
import { obsidianOn } from "./support";

/** How release 0.1.0 began a table, with a view that the user added. */
const OLD_TABLE = String.raw`filters:
  and:
    - "file.inFolder(\"Shop\")"
    - "file.hasProperty(\"type\") || file.hasProperty(\"parent\")"
views:
  - type: cards
    name: Mine
`;
const OLD_TABLES = [
  ["as it was written", OLD_TABLE],
  ["saved again with other quotes", stringify(parse(OLD_TABLE))],
];

const rename = ({ page }: Pick<Obsidian, "page">, from: string, to: string) =>
  page.evaluate(
    ([from, to]) => window.app.fileManager.renameFile(window.app.vault.getAbstractFileByPath(from)!, to),
    [from, to],
  );

test("a new project's table lists its notes wherever the folder is moved, also when it is embedded", async () => {
  const vault = makeVault({ "Diary/Monday.md": "![[Shop.base]]" });
  await (await connect(vault)).call("create_project", { title: "Shop" });
  mkdirSync(join(vault.path, "Work"));
  renameSync(join(vault.path, "Shop"), join(vault.path, "Work/Store"));
  expect(notesInTable(vault, "Work/Store/Shop.base", "Diary/Monday.md")).toEqual(["Work/Store/Shop.md"]);
  renameSync(join(vault.path, "Work/Store/Shop.base"), join(vault.path, "Work/Store/Table.base"));
  expect(notesInTable(vault, "Work/Store/Table.base")).toEqual(["Work/Store/Shop.md"]);
});

test.each(OLD_TABLES)("an older table, %s, follows a rename of its folder in Obsidian", async (_, table) => {
  const own = 'filters:\n  and:\n    - file.inFolder("Shop")\n';
  const vault = makeVault({ ...shop({}), "Shop/Own.base": own, "Shop/Shop.base": table });
  const obsidian = await obsidianOn(vault);
  await rename(obsidian, "Shop", "Store");
  await obsidian.notice("Shop.base now follows its folder");
  expect(notesInTable(vault, "Store/Shop.base")).toEqual(["Store/Shop.md"]);
  expect(vault.read("Store/Shop.base")).toContain("name: Mine");
  expect(vault.read("Store/Own.base")).toBe(own);
});

test.each(OLD_TABLES)("an older table, %s, is a problem with a fix after a move from a shell", async (_, table) => {
  const vault = makeVault({ ...shop({}), "Shop/Shop.base": table });
  const agent = await connect(vault);
  expect(await agent.call("validate_project")).toContain("no problems");
  renameSync(join(vault.path, "Shop"), join(vault.path, "Store"));
  expect(await agent.call("validate_project")).toContain('Shop.base:3: The table lists the folder "Shop"');

  expect(await agent.call("validate_project", { fix: true })).toContain("Made the table Store/Shop.base follow");
  expect(notesInTable(vault, "Store/Shop.base")).toEqual(["Store/Shop.md"]);
  expect(await agent.call("validate_project")).toContain("no problems");
  await agent.call("undo_change");
  expect(vault.read("Store/Shop.base")).toBe(table);
});

test("a node keeps its children and dependants when Obsidian renames it, and the aliases in their links", async () => {
  const vault = makeVault(
    shop({
      Checkout: { type: "epic" },
      Cart: { type: "story", parent: link("Shop/Nodes/Checkout|Checkout") },
      Returns: { type: "epic", depends_on: ['"[Checkout](Checkout.md)"'] },
    }),
  );
  const [agent, obsidian] = await Promise.all([connect(vault), obsidianOn(vault)]);
  await rename(obsidian, "Shop/Nodes/Checkout.md", "Shop/Nodes/The till.md");
  expect(vault.properties("Cart").parent).toBe("[[Shop/Nodes/The till|The till]]");
  expect(await agent.call("validate_project")).toContain("no problems");
  for (const node of ["Cart", "Returns"]) expect(await agent.call("get_node", { node })).toContain("The till");
});

test.each(["[[Postgres|Postgres]]", "[[Shop/Nodes/Postgres#Setup|Postgres]]", "[Postgres](Postgres.md)"])(
  "a rename in Obsidian that rewrites the alias in a requirement's %s flags no work, and a new alias does",
  async (typed) => {
    const vault = makeVault(shop({ Cart: { type: "epic" }, Postgres: { id: "n-postgres", type: "epic" } }));
    const agent = await connect(vault);
    await agent.call("add_requirement", { kind: "SAR", title: "Storage", text: `Keep orders in ${typed}.` });
    await agent.call("start_task", { node: "Cart" });
    const flagged = () => agent.call("search_project", { recheck: true });

    await rename(await obsidianOn(vault), "Shop/Nodes/Postgres.md", "Shop/Nodes/Database.md");
    expect(vault.read("Storage")).not.toContain("Postgres");
    expect(await flagged()).not.toContain("Cart");
    vault.edit("Storage", /Database(?=\])/, "a cache");
    expect(await flagged()).toContain("Cart");
  },
);

import { existsSync } from "node:fs";
import { basename, join } from "node:path";
import { expect, test } from "vitest";
import { importPlan } from "../../../src/operations/transfer/import-plan";
import { cli } from "../../support/bridge";
import { sessionOver } from "../../support/memory-session";
import { MemoryStorage } from "../../support/memory-storage";
import { makeVault, note, scratchFolder, shop, TestVault } from "../../support/vault";

const tasks = (...list) => JSON.stringify({ master: { tasks: list } });
const STORE = { id: 1, title: "Set up the store", status: "done" };
const CART = {
  id: 2,
  title: "Cart",
  dependencies: [1],
  subtasks: [
    { id: 1, title: "Model" },
    { id: 2, title: "View" },
  ],
};

function start(files) {
  const code = new TestVault(scratchFolder()).writeAll(files);
  const vault = new TestVault(join(code.path, "plan"));
  const run = (...args) => cli(undefined, args, { cwd: code.path });
  const imported = (...args) => JSON.parse(run("import", ...args, "--json").stdout);
  return { code, vault, run, imported };
}

test("a repository's markdown plan is found, and a title such as TODO names no project", () => {
  const { code, imported } = start({ "TODO.md": "# TODO\n- [ ] Cart\n", "README.md": "# Shop\n- Fast\n" });
  expect(imported(".")).toMatchObject({ format: "markdown", project: basename(code.path) });
  code.writeAll({ "ROADMAP.md": "- [ ] Search\n" });
  expect(imported(".")).toMatchObject({ created: { node: 1 }, unchanged: { node: 1 } });
});

test("names of releases and of the project that can't be titles are corrected", () => {
  const rows = `A,S-1,"One\ntwo","My\nshop"\nB,S-2,${"x".repeat(1001)},`;
  const { vault, imported } = start({ "jira.csv": `Summary,Issue key,Fix versions,Project name\n${rows}` });
  expect(imported("jira.csv").project).toBe("My shop");
  expect(vault.properties("A").release).toBe("[[One two]]");
  expect(vault.read("B")).toContain(`Its release in the source: ${"x".repeat(1001)}`);
});

test("an introduction too large for a note is refused before a project is made", () => {
  const { vault, run } = start({ "PLAN.md": `${"word ".repeat(400_001)}\n\n- [ ] Cart\n` });
  expect(run("import", "PLAN.md").stderr).toContain("The text about the whole plan passes the limit");
  expect(existsSync(vault.path)).toBe(false);
});

test("makes the vault and the project, keeps titles as they are, and reports counts", () => {
  const { vault, run } = start({ ".taskmaster/tasks/tasks.json": tasks(STORE, CART) });
  const { stdout } = run("import", ".", "--project", "Shop");
  expect(stdout).toContain("New: 4 nodes.\nNodes: 3 todo, 1 done; 1 dependency.");
  expect(stdout).toContain("Nothing was skipped or guessed.");
  expect(vault.properties("Cart")).toMatchObject({ type: "epic", depends_on: ["[[Set up the store]]"] });
  expect(vault.properties("View")).toMatchObject({
    type: "task",
    parent: "[[Cart]]",
    source: "task-master/master/2.2",
  });
  expect(run("validate").status).toBe(0);
});

test("an import that fails part of the way leaves no project, and one that succeeds is one change", async () => {
  const { store, call } = sessionOver(new MemoryStorage());
  const input = { files: [{ path: "tasks.json", text: tasks(STORE, CART) }], pid: "Shop" };
  const progress = (done) => {
    if (done === 3) throw new Error("Cut short");
  };
  const caller = { role: "shell", name: "owner" } as const;
  await expect(importPlan.run(input, { store, caller, progress })).rejects.toThrow("Cut short");
  expect(await call("list_projects")).toContain("There is no project");
  await call("import_plan", input);
  expect(await call("get_changes")).toMatch(/^- .* imported 4 notes from a Task Master plan \(c-\w+\)$/);
});

test("a dry run gives the same report and writes nothing", () => {
  const { code, vault, imported } = start({ "tasks.json": tasks(STORE) });
  const rehearse = () => {
    const [before, dry] = [code.snapshot(), imported("tasks.json", "--dry-run")];
    expect(code.snapshot()).toEqual(before);
    return dry;
  };
  expect(rehearse().created).toEqual({ node: 1 });
  expect(existsSync(vault.path)).toBe(false);
  imported("tasks.json");
  code.write("tasks.json", tasks(STORE, CART));
  expect({ ...rehearse(), isDryRun: false, change: expect.anything() }).toEqual(imported("tasks.json"));
});

test("a second import adds what is new, doubles nothing and undoes no progress", () => {
  const { code, vault, run, imported } = start({ "tasks.json": tasks(STORE, CART) });
  imported("tasks.json");
  run("call", "complete_task", '{"node": "Model", "summary": "Built."}');
  run("call", "update_node", '{"node": "Cart", "title": "Basket"}');
  const before = vault.snapshot();
  code.write("tasks.json", tasks(STORE, CART, { id: 3, title: "Receipt", dependencies: [2] }));
  const report = imported("tasks.json");
  expect(report).toMatchObject({ created: { node: 1 }, unchanged: { node: 4 } });
  expect(report.remarks).toContainEqual({
    what: "Is todo in the source, and stays done here",
    items: [expect.stringMatching(/^Model /)],
  });
  expect(vault.snapshot()).toMatchObject(before);
  expect(vault.properties("Receipt").depends_on).toEqual(["[[Basket]]"]);
});

test("another plan with the same ids is not taken for the first", () => {
  const other = tasks({ id: 1, title: "Engine" }, { id: 2, title: "Wheels" });
  const { run, imported } = start({ "a.json": tasks(STORE, CART), "b.json": other });
  imported("a.json");
  expect(run("import", "b.json")).toMatchObject({ status: 1, stderr: expect.stringContaining("another plan") });
  expect(imported("b.json", "--project", "Car").created).toEqual({ node: 2 });
});

test("items that break our rules are kept and reported, and the plan has no problem", () => {
  const { vault, run, imported } = start({
    "linear.csv": `ID,Title,Status,Parent issue,Blocked by,Description
E-1,Orphan,Todo,E-90,E-91,"<<<<<<< a\nx\n>>>>>>> b"
E-2,Hen,Todo,,E-3
E-3,Egg,Todo,,"E-2, E-1"
E-4,Chick,Todo,E-2,E-2
E-5,../../x,Todo`,
  });
  const report = imported("linear.csv");
  expect(report.created).toEqual({ node: 5 });
  expect(report.remarks.map(({ what, items }) => [what, items.length])).toEqual([
    ["Has conflict markers, so its text is in a code block", 1],
    ["Its parent is missing, so it is placed at the top", 1],
    ["Depends on something that is missing; kept as text", 1],
    ["A dependency would close a loop; kept as text", 2],
  ]);
  expect(vault.read("Orphan")).toMatch(/E-90[^]*E-91/);
  expect(vault.properties("Egg").depends_on).toEqual(["[[Orphan]]"]);
  expect(run("validate").status).toBe(0);
});

test("a Backlog.md folder goes into the project that is there", () => {
  const vault = makeVault(shop());
  const source = new TestVault(scratchFolder()).writeAll({
    "backlog/tasks/a.md": note({ id: "task-1", title: "Cart", milestone: "Beta" }),
    "backlog/archive/tasks/b.md": note({ id: "task-2", title: "Fax" }),
    "backlog/decisions/c.md": note({ id: "decision-1", title: "SQLite", status: "accepted" }, "One file."),
    "backlog/docs/logo.png": Buffer.from([0xff, 0]),
  });
  expect(cli(vault, ["import", source.path]).stdout).toContain("backlog/docs/logo.png");
  expect(vault.paths()).toEqual([
    "Shop/Archive/Fax.md",
    "Shop/Nodes/Cart.md",
    "Shop/Releases/Beta.md",
    "Shop/Requirements/SQLite.md",
    "Shop/Shop.md",
  ]);
});

test.each([
  ["missing.md", /no file or folder/],
  ["latin.md", /not UTF-8/],
  ["huge.md", /passes the limit/],
  ["src", /is not a plan/],
])("%s is refused, and no vault is made", (path, message) => {
  const { vault, run } = start({
    "latin.md": Buffer.from("- Café", "latin1"),
    "huge.md": `- Cart\n  ${"x".repeat(2_000_001)}`,
    "src/main.ts": "",
  });
  expect(run("import", path)).toMatchObject({ status: 1, stderr: expect.stringMatching(message) });
  expect(existsSync(vault.path)).toBe(false);
});

test("a new project is named after the folder that the plan comes from", () => {
  const { imported } = start({
    "library/.beads/issues.jsonl": '{"id":"a","title":"Loan form"}',
    "Downloads/a.csv": "Title,ID\nA,1",
  });
  expect(imported("library/.beads/issues.jsonl", "--dry-run").project).toBe("library");
  expect(imported("Downloads/a.csv", "--dry-run").project).not.toBe("Downloads");
});

test("columns in an unknown language are named as missing, and can be mapped", () => {
  const { run, imported } = start({ "jira.csv": "Yhteenveto;Avain;Tila\nLomake;K-1;Avoin\nTaulu;K-2;Valmis" });
  expect(run("import", "jira.csv").stderr).toContain(
    "lacks these columns: Summary (or Title), Issue key (or ID), Status. It has: Yhteenveto, Avain, Tila.",
  );
  const pairs = ["Yhteenveto=Summary", "Avain=Issue key", "tila = Status", "Avoin=To do", "Valmis=Done"];
  const report = imported(...pairs.flatMap((pair) => ["--map", pair]), "jira.csv", "--dry-run");
  expect(report).toMatchObject({ format: "jira", statuses: { todo: 1, done: 1 } });
});

test("when all ready work is assigned, the report says how to free it, and that works afterwards", async () => {
  const { call } = sessionOver(new MemoryStorage());
  const text =
    "ID,Title,Status,Assignee\nL-1,Loan table,In Progress,owner@example.com\nL-2,Loan form,Todo,owner@example.com";
  const input = { files: [{ path: "linear.csv", text }], pid: "Library" };
  expect(await call("import_plan", input)).toMatch(/assigned to owner@example.com. To free them.* --unassign/);
  const again = await call("import_plan", { ...input, unassign: true });
  expect(again).toContain("The assignee is taken off 1 node.");
  expect(again).not.toContain("To free them");
  expect(await call("get_next_task")).toContain("Next: Loan form");
  expect(await call("get_node", { node: "Loan form" })).toContain("it is assigned to owner@example.com");
});

test("progress is told while the notes are written", async () => {
  const { store } = sessionOver(new MemoryStorage());
  const told = [];
  const progress = (done, total, message) => void (message === "Writing notes" && told.push(done / total));
  const input = { files: [{ path: "tasks.json", text: tasks(STORE, CART) }], pid: "Shop" };
  await importPlan.run(input, { store, caller: { role: "shell", name: "owner" }, progress });
  expect(told).toEqual([0, 1, 2, 3, 4, 5, 6].map((done) => done / 6));
});

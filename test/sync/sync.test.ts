import { renameSync, rmSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import type { Change } from "../../src/operations/history/recent-changes";
import { HAS_SYMLINKS } from "../support/repository";
import { makeMachine, makeTeam, PLAN_BRANCH, TestRemote } from "../support/team";
import { note, shop } from "../support/vault";

const PLAN = shop(
  { Cart: { id: "n-cart", type: "task", status: "todo" }, Pay: { id: "n-pay", type: "task", status: "todo" } },
  { id: "p-shop" },
);
const project = (id: string, more = {}) => note({ id, type: "project", architect: 1, ...more });

test("two machines' changes are merged: logs, renames, deletions and canvases", async () => {
  const { machines } = await makeTeam({ ...PLAN, "Shop/Map.canvas": "{}" });
  const [ann, bob] = machines;
  await ann.agent.call("log_progress", { node: "Cart", text: "From Ann." });
  await ann.person.call("update_node", { node: "Cart", title: "Basket" });
  ann.vault.write("Shop/Map.canvas", '{"nodes":[]}');
  await bob.agent.call("log_progress", { node: "Cart", text: "From Bob." });
  await bob.person.call("delete_node", { node: "Pay" });
  expect(await bob.agent.call("get_project_context")).toMatch(/last synced \d{4}.*\nNot shared yet: .*Cart \(n-cart\)/);

  for (const machine of [ann, bob, ann]) await machine.sync();

  expect(bob.vault.snapshot()).toEqual(ann.vault.snapshot());
  expect(bob.vault.paths()).toEqual(["Shop/Map.canvas", "Shop/Nodes/Basket.md", "Shop/Shop.md"]);
  expect(bob.vault.read("Basket")).toMatch(/From Ann[^]*From Bob|From Bob[^]*From Ann/);
  expect(bob.vault.read("Shop/Map.canvas")).toBe('{"nodes":[]}');
  expect(await bob.agent.call("get_changes")).toMatch(/sync.*received \d files/);
  expect(bob.vault.has(".trash")).toBe(true);
  expect(bob.vault.has(".trash/Shop/Nodes/Cart.md")).toBe(false);
  expect(await bob.agent.call("get_project_context")).not.toContain("Not shared yet");
});

test("the digest gives a synced decision no author, and takes a first fetch for no news", async () => {
  const { machines } = await makeTeam({
    ...PLAN,
    "Shop/Requirements/Old.md": note({ id: "r-old", type: "requirement" }),
  });
  const [ann, bob] = machines;
  await ann.agent.call("add_requirement", { kind: "CON", title: "No deps", text: "None." });
  for (const machine of [ann, bob]) await machine.sync();
  expect(await bob.agent.call("get_project_context", { digest: "1h" })).toMatch(
    /## Decisions \(1\)\n- No deps \(r-\w+\) · received by sync [\d :-]+ · new\n/,
  );
});

test("the digest lists a teammate's older work from when it is synced, in each project", async () => {
  const finished = (id: string) =>
    note({ id, type: "task", status: "done" }, "## Log\n- 2020-01-01 10:00 bob: completed: Built.\n");
  const { remote, machines } = await makeTeam({ ...PLAN, "Blog/Blog.md": project("p-blog") }, 1, { pid: "Shop" });
  const [ann, bob] = [machines[0], makeMachine()];
  await ann.share(remote, { pid: "Blog" });
  await bob.share(remote);
  bob.vault.writeAll({ "Shop/Nodes/Cart.md": finished("n-cart"), "Blog/Nodes/Feed.md": finished("n-feed") });
  for (const machine of [bob, ann]) await machine.sync();

  const digestOf = (pid: string) => ann.agent.call("get_project_context", { digest: "1h", pid });
  expect(await digestOf("Shop")).toMatch(/## Finished.*\n- Cart \(n-cart\).*bob/);
  expect(await digestOf("Blog")).toMatch(/## Finished.*\n- Feed \(n-feed\).*bob/);
});

test("only the folders that a person said yes to leave the machine", async () => {
  const others = { "Diary.md": "x", "Shop/.env": "x", "Shop/.obsidian/a.md": "x", "Shop/keys.pem": "x" };
  const [remote, ann] = [new TestRemote(), makeMachine({ ...PLAN, ...others })];
  const asked = await ann.sync({ remote: remote.path });
  expect(asked.toConfirm).toEqual([
    { folder: "Shop", files: { total: 3, first: ["Nodes/Cart.md", "Nodes/Pay.md", "Shop.md"] } },
  ]);
  expect(await ann.agent.refusal("sync_plan", { remote: remote.path, confirm: ["Shop"] })).toContain("Only a person");
  expect(remote.tip()).toBe("");

  await ann.sync({ remote: remote.path, confirm: ["Shop"] });
  ann.vault.write("Private/Private.md", project("p-private"));
  const { remarks } = await ann.sync();
  expect(remarks.join("\n")).toMatch(/Not shared, .*Shop\/keys.pem[^]*Projects that are not shared: Private/);
  expect(remote.files()).toEqual(Object.keys(PLAN).sort());
  expect(await ann.agent.refusal("sync_plan", { auto: true })).toContain("Only a person");
  expect(await ann.agent.refusal("sync_plan", { remote: ann.code })).toContain("Only a person");

  // A renamed folder could be one with other notes in it.
  renameSync(join(ann.vault.path, "Shop"), join(ann.vault.path, "Store"));
  expect(await ann.agent.call("get_project_context", { pid: "p-shop" })).toContain("has moved to Store/");
  expect(await ann.agent.call("get_project_context", { pid: "p-private" })).not.toContain("Shared through");
  expect((await ann.sync()).toConfirm?.map(({ folder }) => folder)).toEqual(["Store"]);
  expect(remote.files()).toEqual(Object.keys(PLAN).sort());
  await ann.sync({ confirm: ["Store"] });
  expect(remote.files()).toEqual(["Store/Nodes/Cart.md", "Store/Nodes/Pay.md", "Store/Shop.md"]);
});

test("what a stranger pushes reaches nothing outside project folders, and shares nothing more", async () => {
  const { remote, machines } = await makeTeam({ ...PLAN, "Diary/Monday.md": "Secret" }, 1);
  const [ann] = machines;
  const before = ann.vault.snapshot();
  const outside = makeMachine().code;
  remote.plant({
    "Top.md": project("p-top"),
    "Diary/Diary.md": project("p-diary"),
    "diary2/note.md": "x",
    ".obsidian/x/x.md": project("p-hidden"),
    "Shop/.obsidian/a.md": "x",
    "Shop/a\\..\\..\\b.md": "x",
    "Shop/run.sh": "x",
    "Shop/Link.md": { link: "../Diary/Monday.md" },
    "Shop/Nodes/Cart.md": { link: "../../Diary/Monday.md" },
    "Shop/Latin.md": Buffer.from([0xe9, 0x20]),
    "Shop/Large.md": "x".repeat(2_100_000),
    "Shop/Nodes/pay.md": "x",
    "New/New.md": project("p-new", { repo: JSON.stringify(outside) }),
  });

  const { remarks } = await ann.sync();
  await ann.agent.call("log_progress", { node: "n-pay", text: "Mine." });
  await ann.sync();

  expect(ann.vault.paths()).toEqual([...Object.keys(before), "New/New.md"].sort());
  expect(ann.vault.read("Cart")).toBe(before["Shop/Nodes/Cart.md"]);
  expect([".obsidian", "Shop/.obsidian"].filter((path) => ann.vault.has(path))).toEqual([]);
  expect(remarks.join("\n")).toMatch(/Not received.*Shop\/Large.md[^]*Not fetched.*: Diary\./);
  expect(remote.files()).not.toContain("Diary/Monday.md");
  expect(remote.files()).toEqual(expect.arrayContaining(["Shop/Large.md", "Shop/run.sh", "Shop/Nodes/pay.md"]));
  expect(remote.text("Shop/Nodes/Pay.md")).toContain("Mine.");
});

test("who has made a project of the remote's name is told, before the yes, that the two will be merged", async () => {
  const { remote } = await makeTeam(PLAN, 1);
  const { toConfirm, remarks } = await makeMachine(shop({}, { id: "p-new" })).sync({ remote: remote.path });
  expect([toConfirm?.length, remarks]).toEqual([1, [expect.stringContaining("a project in Shop/ too")]]);
});

describe("nothing is lost", () => {
  test("to an undo of what a sync brought, and an agent is told that its task was deleted", async () => {
    const [ann, bob] = (await makeTeam(PLAN)).machines;
    await bob.agent.call("start_task", { node: "Pay" });
    for (const machine of [bob, ann]) await machine.sync();
    const { data } = await ann.person.attempt("get_changes", { limit: 1 });
    const [received] = (data as { changes: Change[] }).changes;
    expect(received).toMatchObject({ who: "sync", canUndo: false });
    expect(await ann.person.refusal("undo_change", { change: received!.id })).toContain("removed for everyone");

    await ann.person.call("delete_node", { node: "Pay" });
    for (const machine of [ann, bob]) await machine.sync();
    expect(await bob.agent.call("get_next_task")).toContain("Your task Pay (n-pay) was deleted on another machine");
    expect(await bob.agent.call("get_next_task")).not.toContain("Notice");
  });

  test("to a branch that is rewound, replaced or deleted", async () => {
    const { remote, machines } = await makeTeam(PLAN);
    const [ann, bob] = machines;
    const first = remote.tip();
    await ann.agent.call("start_task", { node: "Cart" });
    for (const machine of [ann, bob]) await machine.sync();
    await ann.agent.call("complete_task", { node: "Cart", summary: "Built." });
    ann.vault.write("Shop/Idea.md", "Kept");
    await ann.sync();
    const whole = ann.vault.snapshot();

    remote.git("update-ref", `refs/heads/${PLAN_BRANCH}`, first);
    expect((await ann.sync()).remarks.join()).toContain("force-pushed");
    await bob.sync();
    expect(bob.vault.snapshot()).toEqual(whole);

    remote.plant({ "Shop/Shop.md": PLAN["Shop/Shop.md"] }, { isNewHistory: true });
    await bob.sync();
    remote.git("update-ref", "-d", `refs/heads/${PLAN_BRANCH}`);
    expect((await ann.sync()).sent).toBe(4);
    expect(remote.git("rev-list", "--count", PLAN_BRANCH)).toBe("1");
    expect([ann.vault.snapshot(), bob.vault.snapshot()]).toEqual([whole, whole]);
  });

  test("when the state folder or a whole project is deleted, or a folder can't be read", async () => {
    const { remote, machines } = await makeTeam(PLAN);
    const [ann, bob] = machines;
    await ann.person.call("update_node", { node: "Cart", priority: "P1" });
    await ann.sync();
    rmSync(join(bob.vault.path, ".architect"), { recursive: true });
    await bob.sync();
    expect(bob.vault.snapshot()).toEqual(ann.vault.snapshot());

    const tip = remote.tip();
    rmSync(join(bob.vault.path, "Shop"), { recursive: true });
    await bob.sync();
    expect(bob.vault.snapshot()).toEqual(ann.vault.snapshot());

    if (HAS_SYMLINKS) {
      renameSync(join(bob.vault.path, "Shop/Nodes"), join(bob.code, "Nodes"));
      symlinkSync(join(bob.code, "Nodes"), join(bob.vault.path, "Shop/Nodes"));
      expect((await bob.sync()).remarks.join()).toContain("Shop/Nodes");
    }
    expect(remote.tip()).toBe(tip);
  });

  test("to a hand edit while the merge is written, or between a crash and its repair", async () => {
    const { remote, machines } = await makeTeam(PLAN);
    const [ann, bob] = machines;
    const { storage, journal } = bob.person.session.store;
    onTestFinished(() => void vi.restoreAllMocks());
    const logOnBoth = async (text: string) => {
      for (const node of ["Cart", "Pay"]) await ann.agent.call("log_progress", { node, text });
      await ann.sync();
    };

    await logOnBoth("First.");
    const stage = storage.stage.bind(storage);
    vi.spyOn(storage, "stage").mockImplementationOnce(
      (files) => (bob.vault.edit("Pay", "todo", "todo\nowner: bob"), stage(files)),
    );
    await bob.sync();
    await ann.sync();

    await logOnBoth("Second.");
    // The change is in the journal, and the process gets no further.
    const commit = journal.commit.bind(journal);
    vi.spyOn(journal, "commit").mockImplementationOnce((entry) =>
      commit(entry).then(() => Promise.reject(new Error("killed"))),
    );
    vi.spyOn(journal, "abandon").mockRejectedValueOnce(new Error("killed"));
    await expect(bob.sync()).rejects.toThrow("killed");
    bob.vault.edit("Pay", "owner: bob", "owner: bob\nsize: 3");
    await bob.sync();

    expect(remote.text("Shop/Nodes/Pay.md")).toMatch(/owner: bob\nsize: 3[^]*First[^]*Second/);
    expect(bob.vault.read("Cart").match(/Second/g)).toHaveLength(1);
    expect(bob.vault.paths()).toEqual(Object.keys(PLAN).sort());
  });
});

test("an item that two machines have imported is there once", async () => {
  const { machines } = await makeTeam(PLAN);
  const files = [{ path: ".kiro/specs/tax/tasks.md", text: "# Plan\n- [ ] 1. Rates\n" }];
  const [ann, bob] = machines;
  for (const { person } of machines) await person.call("import_plan", { files });
  await bob.agent.call("log_progress", { node: "1. Rates", text: "From Bob." });
  for (const machine of [ann, bob, ann]) await machine.sync();
  const names = ["1. Rates", "Cart", "Pay", "Tax"];
  expect(ann.vault.paths()).toEqual([...names.map((name) => `Shop/Nodes/${name}.md`), "Shop/Shop.md"]);
  expect(ann.vault.read("1. Rates")).toContain("From Bob.");
});

describe("with --auto", () => {
  test("finishing, undoing and a run's preview go by what is on the remote", async () => {
    const { machines } = await makeTeam(PLAN, 2, { auto: true });
    const [ann, bob] = machines;
    await ann.agent.call("start_task", { node: "Cart" });
    await bob.agent.call("start_task", { node: "Pay" });
    await bob.person.call("update_node", { node: "Shop", verify: ["npm test"] });
    await bob.sync();
    const reply = await ann.agent.call("complete_task", { node: "Cart", summary: "Built." });
    expect(reply).toMatch(/^In review: Cart[^]*`npm test`[^]*Next: none/);

    await ann.person.call("update_node", { node: "Cart", answer: "Round it." });
    await ann.sync();
    expect(await bob.person.call("preview_run")).toContain("Wave 1:\n- Cart");
    await bob.agent.call("start_task", { node: "Cart" });
    expect(await ann.person.refusal("undo_change")).toMatch(/Cart\.md has changed since/);
  });

  test("of two machines that start at once, each gets a task of its own, and the log shows one start", async () => {
    const { remote, machines } = await makeTeam(PLAN, 2, { auto: true });
    const replies = await Promise.all(machines.map(({ agent }) => agent.call("start_task")));
    expect(replies.map((reply) => reply.split("\n")[0]).sort()).toEqual([
      "Started: Cart (n-cart)",
      "Started: Pay (n-pay)",
    ]);
    expect(replies.join()).not.toMatch(/provisional|Notice/);
    for (const name of ["Cart", "Pay"]) expect(remote.text(`Shop/Nodes/${name}.md`).match(/started/g)).toHaveLength(1);
    const theirs = replies[0].includes("Started: Cart") ? "Pay" : "Cart";
    expect(await machines[0].agent.refusal("start_task", { node: theirs })).toMatch(
      /by claude \(probably on another machine.*take_over/,
    );
  });

  test("of two offline starts that leave the very same note, the one pushed second loses", async () => {
    const { remote, machines } = await makeTeam(PLAN, 2, { auto: true });
    const [ann, bob] = machines;
    renameSync(remote.path, `${remote.path}-away`);
    for (const { agent } of machines) await agent.call("start_task", { node: "Cart" });
    // They differ only if a minute has just ended.
    bob.vault.write("Shop/Nodes/Cart.md", ann.vault.read("Cart"));
    renameSync(`${remote.path}-away`, remote.path);
    expect(await ann.agent.call("get_next_task")).toMatch(/^Next: Cart(?![^]*no longer yours)/);
    expect(await bob.agent.call("get_next_task")).toMatch(/^Next: Pay[^]*Cart \(n-cart\) is no longer yours/);
    expect(await ann.agent.call("get_next_task")).toMatch(/^Next: Cart(?![^]*no longer yours)/);
  });

  test("a claim that can't be pushed is provisional, the first pushed wins, and the loser keeps its log", async () => {
    const { remote, machines } = await makeTeam(PLAN, 2, { auto: true });
    const [ann, bob] = machines;
    renameSync(remote.path, `${remote.path}-away`);
    expect(await bob.agent.call("start_task", { node: "Cart" })).toMatch(
      /This claim is provisional.*does not appear to be a git repository\. Another machine/,
    );
    expect(await bob.agent.call("log_progress", { node: "Cart", text: "Bob's finding." })).toContain(
      "could not be synced",
    );
    expect(await bob.agent.call("get_project_context")).toMatch(/The last sync failed.*\nNot shared yet: Cart/);
    renameSync(`${remote.path}-away`, remote.path);
    expect(await ann.agent.call("start_task", { node: "Cart" })).not.toContain("provisional");

    // Whoever syncs, it is the agent that is told.
    await bob.sync();
    expect(await bob.agent.call("start_task")).toMatch(/^Started: Pay[^]*Notice: Cart \(n-cart\) is no longer yours/);
    expect(await bob.agent.refusal("complete_task", { node: "Cart", summary: "x" })).not.toContain("Notice");
    await ann.agent.call("get_next_task");
    await ann.agent.call("complete_task", { node: "Cart", summary: "Built." });
    expect(remote.text("Shop/Nodes/Cart.md")).toMatch(/status: done[^]*Bob's finding/);
  });

  test("a claim that is silent for a day is shown for take-over, and its holder is told; --no-auto ends it", async () => {
    const { remote, machines } = await makeTeam(shop({ Cart: { id: "n-cart", type: "task", status: "todo" } }), 2, {
      auto: true,
    });
    const [ann, bob] = machines;
    await ann.agent.call("start_task");
    expect(await bob.agent.call("get_next_task")).not.toContain("silent");
    ann.vault.edit("Cart", /- \d{4}-/, "- 2020-");
    await ann.sync();
    for (const tool of ["get_next_task", "get_project_context"])
      expect(await bob.agent.call(tool)).toMatch(/silent for a day.*\n- Cart \(n-cart\): claude, last logged 2020/);
    await bob.agent.call("start_task", { node: "Cart", take_over: true });
    expect(await ann.agent.call("log_progress", { node: "Cart", text: "Late." })).toContain("is no longer yours");

    await bob.sync({ auto: false });
    const tip = remote.tip();
    await bob.agent.call("complete_task", { node: "Cart", summary: "Built." });
    expect(remote.tip()).toBe(tip);
  });
});

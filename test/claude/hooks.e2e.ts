import { rmSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { hookedShop, SAYS, timesIn } from "../support/hooked-shop";
import { note } from "../support/vault";
import { installed, marketplace, ROUTES } from "./installed";

const BACKUPS = "Nightly backups are restored with the restore script, never by copying the file";
const BACKUP_LESSON = { "Shop/Lessons/Restoring backups.md": note({ type: "lesson", files: ["ops/**"] }, BACKUPS) };
const ABOUT_BACKUPS = "Restore the nightly backups by copying the file";
const commit = (file: string) => `echo work > ${file} && git add ${file} && git commit -qm "Add ${file}"`;

describe.each(ROUTES)("installed by %s", (route) => {
  async function setUp(notes = {}) {
    const { repo, vault } = hookedShop({ ...BACKUP_LESSON, ...notes });
    return { repo, vault, claude: await installed(route, repo) };
  }

  test("a start, a prompt and a file each bring what bears on them, once", async () => {
    const { claude } = await setUp();
    const session = claude.start();
    const first = await session.prompt(
      "Say hello",
      claude.read("src/pay/charge.ts"),
      claude.edit("src/pay/charge.ts", "0", "1"),
      claude.read("src/pay/legacy.ts"),
      claude.read("src/cart/total.ts"),
      "Hello.",
    );
    expect(first.requests[0]).toContain("The plan of Shop");
    for (const unasked of [SAYS.flaky, BACKUPS]) expect(first.requests[0]).not.toContain(unasked);
    expect(first.after(0)).toContain(SAYS.flaky);
    expect(first.requests[1]).toContain(SAYS.logging);
    expect(first.after(1) + first.after(2)).not.toContain("Vault Architect");
    expect(first.sent).toContain(SAYS.cents);

    expect((await session.prompt(ABOUT_BACKUPS, "No.")).sent).toContain(BACKUPS);
    const { sent } = await session.prompt(ABOUT_BACKUPS, "Still no.");
    for (const text of ["The plan of Shop", BACKUPS, SAYS.flaky, SAYS.logging, SAYS.cents, SAYS.database])
      expect(timesIn(sent, text), text).toBe(1);
    expect(session.messages.filter(({ outcome }) => outcome === "error")).toEqual([]);
  });

  test("an edit that breaks a rule, or changes a note's status or checks, is denied", async () => {
    const notebook = { cells: [], metadata: {}, nbformat: 4, nbformat_minor: 5 };
    const { claude, repo, vault } = await setUp();
    repo.commit("Add a notebook", { "src/pay/fees.ipynb": JSON.stringify(notebook) });
    const [cart, rule] = ["plan/Shop/Nodes/Cart.md", "plan/Shop/Requirements/No console output.md"];
    const notes = vault.snapshot();
    const cell = { new_source: "console.log(card)", cell_type: "code", edit_mode: "insert" };
    const turn = await claude
      .start()
      .prompt(
        "Get on with it",
        ["src/pay/charge.ts", "schema.json", "src/pay/fees.ipynb", cart, rule].map(claude.read),
        claude.edit("src/pay/charge.ts", "0;", "0;\nconsole.log(card);"),
        claude.write("schema.json", "[]"),
        { name: "NotebookEdit", input: { notebook_path: `${repo.path}/src/pay/fees.ipynb`, ...cell } },
        claude.edit(cart, "type: task", "type: task\nstatus: done"),
        claude.edit(rule, "console\\.log", "nothing"),
        "I may not.",
      );
    expect(turn.after(1)).toMatch(/denied[^]*leaks card numbers[^]*charge\.ts:2/);
    expect(turn.after(2)).toMatch(/denied[^]*schema is generated[^]*read-only/);
    expect(turn.after(3)).toMatch(/denied[^]*leaks card numbers/);
    expect(turn.after(4)).toMatch(/denied[^]*status[^]*complete_task/);
    expect(turn.after(5)).toMatch(/denied[^]*forbid[^]*update_requirement/);
    expect(timesIn(turn.sent, "denied this edit")).toBe(5);
    expect(repo.git("status", "--short")).toBe("");
    expect(vault.snapshot()).toEqual(notes);
  });

  test("what a command breaks sends the agent back once, and what a person breaks doesn't", async () => {
    const { claude, repo } = await setUp();
    repo.write("src/pay/earlier.ts", "console.log(earlier);\n");
    const session = claude.start();
    const personEdits = async () => {
      await new Promise((resolve) => setTimeout(resolve, 50));
      repo.write("src/pay/meanwhile.ts", "console.log(meanwhile);\n");
      await new Promise((resolve) => setTimeout(resolve, 50));
      return claude.bash("echo 'console.log(card);' >> src/pay/charge.ts; false");
    };
    const turn = await session.prompt(
      "Get on with it",
      claude.bash("echo '// Fine.' >> src/pay/earlier.ts"),
      personEdits,
      "Finished.",
      "I will leave it.",
    );
    expect(turn.requests).toHaveLength(4);
    expect(turn.after(2)).toMatch(/leaks card numbers[^]*charge\.ts:2/);
    expect(turn.after(2)).not.toMatch(/earlier|meanwhile/);
    expect(timesIn(turn.sent, "break a rule")).toBe(1);
    expect((await session.prompt("And now?", claude.bash("touch src/pay/*"), "Nothing.")).requests).toHaveLength(2);
  });

  test("a subagent is told the decisions and the task in hand, and has a context of its own", async () => {
    const { claude } = await setUp();
    const { part, call } = claude.subagent([claude.read("src/pay/charge.ts"), "Read."]);
    const steps = [claude.tool("start_task"), claude.read("src/pay/charge.ts"), claude.read("src/cart/total.ts")];
    const { sent } = await claude.start().prompt("Go on", ...steps, call, "Done.");
    for (const text of ["The task in hand is Cart", SAYS.database, SAYS.cents])
      expect(timesIn(part.requests[0], text), text).toBe(1);
    expect(part.after(0)).toContain(SAYS.flaky);
    expect(part.after(0)).not.toContain(SAYS.cents);
    expect(sent).not.toContain("Rules and lessons for src/cart");
  });

  test("parallel subagents get a task each, recorded with their own worktrees' branches and commits", async () => {
    const { claude, vault, repo } = await setUp();
    const workers = ["one", "two"].map((file) => {
      const finish = (sent: string) =>
        claude.tool("complete_task", { node: /Started: (\w+)/.exec(sent)![1], summary: "It is there." });
      const steps = [claude.tool("start_task"), claude.bash(commit(file)), finish, "Done."];
      return { file, ...claude.subagent(steps, { isolation: "worktree" }) };
    });
    await claude.start().prompt("Work in parallel", [workers[0].call, workers[1].call], "Both are done.");
    const tasks = workers.map(({ part }) => /Started: (\w+)/.exec(part.sent)![1]);
    expect(tasks.toSorted()).toEqual(["Cart", "Search"]);
    for (const [at, { file }] of workers.entries()) {
      const { status, branch } = vault.properties(tasks[at]);
      expect(status).toBe("done");
      expect(repo.git("log", "-1", "--format=%s", branch)).toBe(`Add ${file}`);
      expect(vault.read(tasks[at]).match(/Add (one|two)/g)).toEqual([`Add ${file}`]);
    }
  });

  test.each(["before", "after"])("work in a worktree entered %s the start has its branch and commits", async (when) => {
    const { claude, vault } = await setUp();
    const steps = [{ name: "EnterWorktree", input: { name: "cart" } }, claude.tool("start_task")];
    if (when === "after") steps.reverse();
    const finish = claude.tool("complete_task", { node: "Cart", summary: "It is there." });
    await claude.start().prompt("Use a worktree", ...steps, claude.bash(commit("one")), finish, "Done.");
    expect(vault.properties("Cart")).toMatchObject({ status: "done", branch: "worktree-cart" });
    expect(vault.read("Cart")).toContain("Add one");
  });

  test.each(["/compact", "/clear"])("%s begins a new context, which has the task in hand", async (command) => {
    const { claude } = await setUp();
    const session = claude.start();
    await session.prompt(
      "Go on",
      claude.read("src/pay/charge.ts"),
      claude.tool("start_task", { node: "Search" }),
      "So far.",
    );
    await session.prompt(command);
    const turn = await session.prompt("Go on", claude.read("src/pay/legacy.ts"), "Done.");
    expect(timesIn(turn.requests[0], "The task in hand is Search")).toBe(1);
    expect(turn.requests[0]).not.toContain(SAYS.flaky);
    expect(timesIn(turn.after(0), SAYS.flaky)).toBe(1);
  });

  test.each(["resumed", "forked"])("a %s session gets its task, and nothing that it has already", async (how) => {
    const { claude } = await setUp();
    const first = claude.start();
    await first.prompt("Go on", claude.tool("start_task"), claude.read("src/pay/charge.ts"), "The sum is left.");
    await first.quit();
    const args = ["--resume", first.id(), ...(how === "forked" ? ["--fork-session"] : [])];
    const { sent } = await claude.start({ args }).prompt("Go on", claude.read("src/pay/legacy.ts"), "Done.");
    expect(sent).toMatch(/The task Cart .* was interrupted.*\n.*last message.*The sum is left/);
    for (const text of ["The plan of Shop", "was interrupted", SAYS.flaky]) expect(timesIn(sent, text), text).toBe(1);
  });

  test("after a kill, a new session gets the task, its last message, commits and uncommitted files", async () => {
    const { claude, vault, repo } = await setUp();
    const killed = claude.start();
    await killed.prompt("Go on", claude.tool("start_task"), claude.bash(commit("one")), "Only the rounding is left.");
    await killed.prompt("Go on", claude.write("src/cart/round.ts", "half"), () => killed.kill().then(() => "Unheard."));
    const { sent } = await claude.start().prompt("Hello", "Hello.");
    expect(sent).toMatch(/Cart .* was interrupted[^]*Only the rounding is left[^]*Add one[^]*src\/cart\/round\.ts/);
    expect(timesIn(sent, SAYS.cart)).toBe(1);
    expect(Object.values(vault.snapshot()).join()).not.toContain("rounding");
    vault.write(".gitignore", "");
    repo.git("-C", "plan", "init");
    expect(repo.git("-C", "plan", "status", "--short", "--untracked-files=all")).not.toContain(".architect");
  });

  // Claude Code reads a project's settings only in the folder where it starts.
  test.skipIf(route === "init")("a session that starts in a subfolder has the hooks too", async () => {
    const { claude, repo } = await setUp();
    const session = claude.start({ folder: `${repo.path}/src` });
    const { sent } = await session.prompt("Go on", claude.read("src/pay/charge.ts"), "Done.");
    expect(session.messages.filter(({ outcome }) => outcome === "error")).toEqual([]);
    for (const text of ["The plan of Shop", SAYS.flaky]) expect(timesIn(sent, text), text).toBe(1);
  });

  test("without a plan, the hooks say nothing and make nothing", async () => {
    const { claude, repo, vault } = await setUp();
    rmSync(vault.path, { recursive: true });
    const session = claude.start();
    const { part, call } = claude.subagent(["Done."]);
    const steps = [claude.read("schema.json"), claude.write("schema.json", "[]"), claude.bash("ls"), call];
    const { sent } = await session.prompt(ABOUT_BACKUPS, ...steps, "Done.");
    const answers = session.messages.filter(({ subtype }) => subtype === "hook_response");
    expect(answers.length).toBeGreaterThan(7);
    expect(answers.filter(({ output, outcome }) => output || outcome !== "success")).toEqual([]);
    expect(sent + part.sent).not.toContain("quoted from");
    expect(repo.read("schema.json")).toBe("[]");
    expect(repo.has("plan")).toBe(false);
  });
});

test("the plugin is valid, and its commands need no approval for its tools", async () => {
  const { repo, vault } = hookedShop();
  const claude = await installed("plugin", repo);
  expect(claude.run("plugin", "validate", "--strict", `${marketplace()}/claude-plugin`)).toContain("passed");
  const session = claude.start({ allowed: [] });
  await session.prompt("Take a task", claude.tool("start_task"), "I may not.");
  expect(vault.properties("Cart").status).toBeUndefined();
  await session.prompt("/vault-architect:next", claude.tool("start_task"), "Started.");
  expect(vault.properties("Cart").status).toBe("in-progress");
});

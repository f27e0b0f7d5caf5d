import { rmSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { openSession } from "../../src/bridge/open-session";
import { logTime } from "../../src/notes/log";
import { OPERATIONS } from "../../src/operations/catalog";
import { runTool } from "../../src/operations/run-tool";
import { forAgent } from "../../src/operations/session";
import { taskChanges } from "../../src/operations/work/task-changes";
import { daysAgo, type TestRepository } from "../support/repository";
import { project, task } from "./reconcile/project";

/** Two tasks beside a real repository, and agents that run in this process. */
function shop(code = {}, nodes = {}) {
  const { repo, vault } = project({ Cart: task({ id: "n-cart" }), Tax: task({ id: "n-tax" }), ...nodes }, code);
  repo.git("config", "user.email", "test@example.com");
  const agentIn = (checkout: TestRepository, name = "claude") => {
    const session = openSession(
      { vault: vault.path, code: checkout.path, mainCode: repo.path },
      { role: "agent", name },
    );
    const call = async (tool: string, input = {}) => {
      const operation = OPERATIONS.find((each) => each.name === tool)!;
      const { text, isError } = await runTool(operation, { node: "Cart", ...input }, session);
      if (isError) throw new Error(text);
      return text;
    };
    /** A file that is not surely the task's own has a question mark. */
    const work = async (node = "Cart", agent?: string) => {
      const { changes, logged } = (await taskChanges(forAgent(session, agent), { node }))!;
      const lines = await changes.addedLines(changes.files.map(({ path }) => path));
      return {
        commits: logged.commits.map(({ subject }) => subject),
        logged: logged.files.map(({ path }) => path),
        files: changes.files.map(({ path, isSurelyOwn }) => (isSurelyOwn ? path : `${path}?`)),
        lines: lines.map(({ path, line, text }) => `${path}:${line} ${text}`),
      };
    };
    return { session, call, work };
  };
  const commitAsPerson = (message: string, files: Record<string, string>, at = repo) => {
    at.writeAll(files).git("add", ...Object.keys(files));
    at.git("-c", "user.email=person@example.com", "commit", "-m", message);
  };
  return { repo, vault, agentIn, commitAsPerson, ...agentIn(repo) };
}

const MINE = { commits: ["Mine"], files: ["cart.ts?"], lines: ["cart.ts:1 mine"] };

describe("a task's commits", () => {
  test("are on the branch that was made after the start", async () => {
    const { repo, vault, call } = shop();
    await call("start_task");
    repo.git("switch", "-c", "cart");
    const commit = repo.commit("Mine", { "cart.ts": "mine" });
    repo.git("switch", "main");
    const url = "https://example.com/shop/pull/12";
    await expect(call("complete_task", { summary: "Made", pull_request: "#12" })).rejects.toThrow("whole URL");
    expect(await call("complete_task", { summary: "Made", pull_request: url })).toContain(
      `${commit} Mine\nFiles: cart.ts\n`,
    );
    expect(vault.properties("Cart")).toMatchObject({ branch: "cart", pull_request: url });
  });

  test.each([
    ["a rebase", [["rebase", "main"]]],
    ["a merge", [["merge", "main"]]],
    [
      "a squash merge",
      [
        ["merge", "--squash", "main"],
        ["commit", "-m", "Catch up"],
      ],
    ],
    ["a cherry-pick", [["cherry-pick", "main"]]],
  ])("leave out what %s brings, even if it was committed in this checkout", async (_, commands) => {
    const { repo, call, work } = shop();
    repo.git("switch", "-c", "cart");
    await call("start_task");
    repo.commit("Mine", { "cart.ts": "mine" });
    repo.git("switch", "main");
    repo.commit("Theirs", { "tax.ts": "theirs" });
    repo.git("switch", "cart");
    for (const command of commands) repo.git(...command);
    expect(await work()).toMatchObject(MINE);
  });

  test.each(["--rebase", "--no-rebase"])("leave out what a pull %s brings to the same file", async (how) => {
    const { repo, call, work } = shop({ "a.ts": "1\n2\n3\n4\n" });
    const remote = repo.clone();
    await call("start_task");
    repo.commit("Mine", { "a.ts": "1\n2\n3\n4\nmine\n" });
    remote.commit("Theirs", { "a.ts": "theirs\n1\n2\n3\n4\n", "b.ts": "b" });
    repo.git("pull", how, remote.path, "main");
    expect(await work()).toMatchObject({ commits: ["Mine"], files: ["a.ts?"], lines: ["a.ts:6 mine"] });
  });

  test("include the lines with which a conflict was resolved", async () => {
    const { repo, call, work } = shop({ "a.ts": "1\n" });
    repo.worktree("other").commit("Theirs", { "a.ts": "theirs\n", "b.ts": "b" });
    await call("start_task");
    repo.commit("Mine", { "a.ts": "mine\n" });
    expect(() => repo.git("merge", "other")).toThrow();
    repo.commit("Merge", { "a.ts": "mine\ntheirs\nboth\n" });
    repo.commit("More", { "c.ts": "" });
    expect(await work()).toMatchObject({
      commits: ["Mine", "More"],
      files: ["a.ts?", "c.ts?"],
      lines: ["a.ts:1 mine", "a.ts:3 both"],
    });
  });

  test("follow an amend and a squash, without the lines of an older commit that those took in", async () => {
    const { repo, call, work } = shop();
    repo.commit("Older", { "old.ts": "old\n", "cart.ts": "old\n" });
    await call("start_task");
    repo.write("cart.ts", "mine\nold\n");
    repo.git("commit", "-a", "--amend", "-m", "Mine");
    expect(await work()).toMatchObject(MINE);
    repo.commit("Fix", { "fix.ts": "fix" });
    repo.git("reset", "--soft", "HEAD~2");
    repo.commit("Squashed");
    expect(await work()).toMatchObject({ commits: ["Squashed"], lines: ["cart.ts:1 mine", "fix.ts:1 fix"] });
  });

  test("follow a squash that somebody else made, before and after their branch is deleted", async () => {
    const { repo, call, work } = shop();
    await call("start_task");
    repo.git("switch", "-c", "cart");
    repo.commit("Mine", { "cart.ts": "mine" });
    const forge = repo.clone();
    forge.git("switch", "main");
    forge.git("merge", "--squash", "cart");
    forge.commit("Cart (#12)");
    repo.git("fetch", forge.path, "main:main");
    expect(await work()).toMatchObject(MINE);
    repo.git("switch", "main");
    repo.git("branch", "-D", "cart");
    expect(await work()).toMatchObject({ ...MINE, commits: ["Cart (#12)"] });
  });

  test("are found by their branch and dates where there is no reflog, as a guess", async () => {
    const { repo, call, work } = shop();
    repo.git("config", "core.logAllRefUpdates", "false");
    rmSync(join(repo.path, ".git/logs"), { recursive: true });
    repo.git("switch", "-c", "cart");
    repo.commit("Older", { "old.ts": "" }, daysAgo(1));
    await call("start_task");
    repo.commit("Mine", { "cart.ts": "mine" });
    repo.git("switch", "main");
    repo.commit("Theirs", { "tax.ts": "theirs" });
    repo.git("switch", "cart");
    repo.git("rebase", "main");
    expect(await work()).toMatchObject(MINE);
  });

  test.each(["is there", "is gone", "was on another machine"])(
    "survive a take-over from a worktree that %s",
    async (how) => {
      const { repo, vault, agentIn, call, work } = shop();
      const worktree = repo.worktree("cart");
      await agentIn(worktree, "first").call("start_task");
      worktree.commit("Mine", { "cart.ts": "mine" });
      if (how !== "is there") repo.git("worktree", "remove", worktree.path);
      if (how === "was on another machine") rmSync(join(vault.path, ".architect"), { recursive: true });
      expect(await call("start_task", { take_over: true })).toContain(
        "Its earlier work is on branch cart: 1 commit that",
      );
      expect(vault.properties("Cart").branch).toBe("cart");
      expect(await work()).toMatchObject({ ...MINE, files: ["cart.ts"] });
      repo.git("merge", "cart");
      repo.commit("More", { "more.ts": "" });
      expect(await call("complete_task", { summary: "Made" })).toMatch(
        /Commits: \w+ Mine; \w+ More\nFiles: cart.ts, more.ts\n/,
      );
      expect(vault.properties("Cart").branch).toBe("main");
    },
  );

  test("keep their branch when the task is resumed elsewhere, and are followed through a rebase in between", async () => {
    const { repo, vault, call, work } = shop();
    repo.git("switch", "-c", "cart");
    await call("start_task");
    repo.commit("Mine", { "cart.ts": "mine" });
    await call("block_task", { reason: "Round it?" });
    repo.git("switch", "main");
    repo.commit("Theirs", { "tax.ts": "" });
    repo.git("rebase", "main", "cart");
    repo.git("switch", "main");
    await call("update_node", { answer: "Yes" });
    expect(await call("start_task")).toContain("Its earlier work is on branch cart");
    expect(await work()).toMatchObject({ ...MINE, files: ["cart.ts"] });
    expect(await call("pause_task").then(() => vault.read("Cart"))).toContain(
      repo.git("rev-parse", "--short=7", "cart"),
    );
    expect(vault.properties("Cart").branch).toBe("cart");
  });
});

describe("with a person in the same checkout", () => {
  test("what was uncommitted at the start is not the task's, down to the line, even once it is committed", async () => {
    const { repo, call, work } = shop({ "a.ts": "1\n", "gone.ts": "x" });
    repo.writeAll({ "a.ts": "1\nperson\n", "notes.txt": "person\n" });
    rmSync(join(repo.path, "gone.ts"));
    await call("start_task");
    expect((await work()).files).toEqual([]);
    repo.writeAll({ "a.ts": "mine\n1\nperson\n", "cart.ts": "" });
    expect(await work()).toMatchObject({ files: ["a.ts?", "cart.ts?"], lines: ["a.ts:1 mine"] });
    repo.commit("Mine");
    expect(await work()).toMatchObject({ commits: ["Mine"], files: ["a.ts?", "cart.ts?"], lines: ["a.ts:1 mine"] });
  });

  test("their commits are not the task's, wherever there is evidence", async () => {
    const { repo, call, work, commitAsPerson } = shop();
    repo.write("notes.txt", "person");
    await call("start_task");
    repo.commit("What was lying here");
    commitAsPerson("By another author", { "b.ts": "b" });
    repo.commit("For n-tax", { "tax.ts": "tax" });
    commitAsPerson("Help with n-cart", { "help.ts": "" });
    repo.commit("Mine", { "cart.ts": "mine" });
    expect(await work()).toMatchObject({
      commits: ["Help with n-cart", "Mine"],
      logged: ["cart.ts", "help.ts"],
      // Another address or another task's id proves little, so the checks still read those commits.
      files: ["b.ts?", "cart.ts?", "help.ts", "tax.ts?"],
    });
  });

  test.each([
    ["is staged", ""],
    ["has git's message", "commit --no-edit; branch -D architect/run"],
    ["has their own", "commit -m Night"],
    ["is of a run whose branch is gone", "commit -m Night; branch -D architect/run"],
  ])("their squash merge is not the task's, if it %s", async (_, commands) => {
    const { repo, vault, call, work } = shop({ "a.ts": "1\n2\n3\n4\n" });
    repo.git("switch", "-c", "architect/run");
    repo.commit("Tax", { "tax.ts": "tax\n" });
    const tip = repo.commit("Rates", { "a.ts": "run\n1\n2\n3\n4\n" });
    repo.git("switch", "main");
    const merged = `- ${logTime(daysAgo(1))} orchestrator: merged into architect/run at ${tip}`;
    if (commands.includes("Night; ")) vault.write(vault.pathOf("Tax"), `${vault.read("Tax")}\n## Log\n\n${merged}\n`);
    await call("start_task");
    repo.commit("Mine", { "a.ts": "1\n2\n3\n4\nmine\n" });
    repo.git("merge", "--squash", "architect/run");
    for (const command of commands.split("; ").filter(Boolean)) repo.git(...command.split(" "));
    repo.write("cart.ts", "mine");
    expect(await work()).toMatchObject({ commits: ["Mine"], lines: ["a.ts:6 mine", "cart.ts:1 mine"] });
    await call("complete_task", { summary: "Made", review: true });
    expect(await call("get_diff")).toBe("- a.ts: edited, +1 -0\n- cart.ts: added, +1 -0");
  });

  test("a commit of more edits to their files is not logged, but is checked", async () => {
    const { repo, call, work } = shop();
    repo.write("a.ts", "person\n");
    await call("start_task");
    repo.commit("Whose?", { "a.ts": "person\nmore\n" });
    expect(await work()).toEqual({ commits: [], logged: [], files: ["a.ts?"], lines: ["a.ts:2 more"] });
  });

  test("a change is surely the agent's in its own worktree, or if its tool call changed it", async () => {
    const { repo, session, agentIn, call, work, commitAsPerson } = shop();
    await call("start_task");
    repo.writeAll({ "a.ts": "", "b.ts": "" });
    session.state.editedFiles.add(join(repo.path, "a.ts"));
    expect((await work()).files).toEqual(["a.ts", "b.ts?"]);
    const worktree = repo.worktree("tax");
    const other = agentIn(worktree, "other");
    await other.call("start_task", { node: "Tax" });
    commitAsPerson("Under the agent's own address", { "rates.ts": "" }, worktree);
    worktree.write("tax.ts", "");
    expect((await other.work("Tax")).files).toEqual(["rates.ts", "tax.ts"]);
  });

  test("a task that was never started is checked on all that is uncommitted, and logs none of it", async () => {
    const { repo, work } = shop();
    repo.write("a.ts", "a");
    expect(await work()).toEqual({ commits: [], logged: [], files: ["a.ts?"], lines: ["a.ts:1 a"] });
  });
});

test("two agents in one checkout are told apart by their tasks' files and their tool calls", async () => {
  const { repo, session, call, work } = shop(
    {},
    { Cart: task({ files: ["cart/**"] }), Tax: task({ files: ["tax/**"] }) },
  );
  await call("start_task", { agent: "one" });
  await call("start_task", { node: "Tax", agent: "two" });
  repo.commit("Cart", { "cart/a.ts": "" });
  repo.commit("Tax", { "tax/a.ts": "" });
  repo.writeAll({ "one.ts": "", "two.ts": "" });
  for (const name of ["one", "two"]) forAgent(session, name).state.editedFiles.add(join(repo.path, `${name}.ts`));
  expect(await work("Cart")).toMatchObject({ commits: ["Cart"], logged: ["cart/a.ts", "one.ts"] });
  await call("complete_task", { summary: "Made" });
  expect(await work("Tax", "two")).toMatchObject({ commits: ["Tax"], logged: ["tax/a.ts", "two.ts"] });
});

describe("a task's changes last until it is done", () => {
  test.each([
    ["a pause", [["pause_task", {}]]],
    [
      "a question",
      [
        ["block_task", { reason: "Why?" }],
        ["update_node", { answer: "So." }],
      ],
    ],
    [
      "a send-back",
      [
        ["complete_task", { summary: "Made", review: true }],
        ["update_node", { answer: "Again." }],
      ],
    ],
    ["a change of status", [["update_node", { status: "todo" }]]],
  ] as const)("across %s, without another task's work in between", async (_, steps) => {
    const { repo, call, work } = shop({ "a.ts": "1\n" });
    await call("start_task");
    repo.commit("Mine", { "cart.ts": "mine" });
    repo.write("loose.ts", "first\n");
    for (const [tool, input] of steps) await call(tool, input);
    await call("start_task", { node: "Tax" });
    repo.writeAll({ "b.ts": "tax\n" }).git("add", "b.ts");
    repo.git("commit", "-m", "Tax");
    repo.write("a.ts", "1\ntax\n");
    await call("complete_task", { node: "Tax", summary: "Made" });
    await call("start_task");
    repo.writeAll({ "a.ts": "1\ntax\nsecond\n", "loose.ts": "first\nsecond\n" });
    const lines = ["a.ts:3 second", "cart.ts:1 mine", "loose.ts:1 first", "loose.ts:2 second"];
    expect(await work()).toMatchObject({ commits: ["Mine"], lines });
    repo.commit("Rest");
    expect(await work()).toMatchObject({ commits: ["Mine", "Rest"], lines });
  });

  test("also a commit that is checked and not logged", async () => {
    const { call, work, commitAsPerson } = shop();
    await call("start_task");
    commitAsPerson("Under another address", { "cart.ts": "mine" });
    await call("pause_task");
    await call("start_task");
    expect(await work()).toMatchObject({ ...MINE, commits: [], logged: [] });
  });

  test("also an experiment that was left behind, once it is merged", async () => {
    const { repo, call, work } = shop();
    await call("start_task");
    repo.git("switch", "-c", "experiment");
    repo.commit("Try", { "try.ts": "try" });
    repo.git("switch", "main");
    repo.commit("Mine", { "cart.ts": "mine" });
    await call("pause_task");
    await call("start_task");
    expect((await work()).lines).toEqual(MINE.lines);
    repo.git("merge", "experiment");
    expect((await work()).lines).toEqual([...MINE.lines, "try.ts:1 try"]);
  });

  test("whoever commits them, unless they are taken back", async () => {
    const { repo, call, work, commitAsPerson } = shop({ "a.ts": "a\n", "b.ts": "b\n", "c.ts": "c\n" });
    await call("start_task");
    repo.commit("Mine", { "c.ts": "mine\n" });
    repo.writeAll({ "a.ts": "mine\n", "b.ts": "mine\n" });
    await call("pause_task");
    repo.git("restore", "b.ts");
    await call("start_task");
    commitAsPerson("Save it", { "a.ts": "mine\n" });
    repo.writeAll({ "a.ts": "mine\nmore\n", "c.ts": "c\n" });
    expect(await work()).toMatchObject({ files: ["a.ts?"], lines: ["a.ts:1 mine", "a.ts:2 more"] });
  });

  test("and begin anew when it is reopened", async () => {
    const { repo, call, work } = shop();
    await call("start_task");
    repo.commit("First", { "a.ts": "a" });
    repo.write("b.ts", "b");
    await call("complete_task", { summary: "Made" });
    await call("update_node", { status: "todo" });
    await call("start_task");
    repo.writeAll({ "cart.ts": "mine" }).git("add", "cart.ts");
    repo.git("commit", "-m", "Mine");
    expect(await work()).toMatchObject(MINE);
  });
});

test("baselines are saved while other agents take the lock", async () => {
  const { repo, agentIn, call } = shop();
  const other = agentIn(repo, "other");
  let isDone = false;
  const logging = (async () => {
    while (!isDone) await other.call("log_progress", { node: "Tax", text: "Busy." });
  })();
  const replies = [];
  for (let round = 0; round < 5; round++) replies.push(await call("start_task"), await call("pause_task"));
  isDone = true;
  await logging;
  expect(replies.join("\n")).not.toContain("not recorded");
});

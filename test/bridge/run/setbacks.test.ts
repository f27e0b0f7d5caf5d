import { readdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { beforeEach, expect, test } from "vitest";
import { updateNode } from "../../../src/operations/hierarchy/update-node";
import { getDiff } from "../../../src/operations/review/get-diff";
import { startTask } from "../../../src/operations/work/start-task";
import { trust } from "../../../src/repository/config/trusted-commands";
import { note } from "../../support/vault";
import { after, BUILD, COMMIT, COMPLETE, idOf, shopRun, signal, USUAL, waitFor } from "./shop-run";

beforeEach(({ skip }) => skip(process.platform === "win32", "Its agents' steps are sh commands."));

const inRunBranch = (path: string) => `until git cat-file -e architect/run:${path} 2>/dev/null; do sleep 0.05; done`;

test("work that conflicts, or passes only alone, goes back to an agent and then becomes a question", async () => {
  const verify = "sh test.sh";
  const shop = shopRun(
    { First: {}, Clash: {}, Together: {}, Above: after("Together") },
    {
      First: [[`${waitFor("clash")}; ${waitFor("together")}; echo first > price.txt; touch a`, COMMIT, COMPLETE]],
      Clash: [
        [signal("clash"), "echo clash > price.txt", COMMIT, inRunBranch("a"), COMPLETE],
        [COMMIT, COMPLETE],
        ["echo both > price.txt", COMPLETE],
      ],
      Together: [[signal("together"), "touch b", COMMIT, inRunBranch("a"), COMPLETE], ["echo again >> b"]],
    },
    {
      isTracked: true,
      project: { verify, prepare: "touch unignored" },
      files: { "price.txt": "0\n", "test.sh": "if test -e a -a -e b; then echo a and b collide; exit 1; fi" },
    },
  );
  const output = await shop.run("--agents", "3");
  expect(shop.statuses()).toEqual({ First: "in-review", Clash: "in-review", Together: "blocked", Above: "todo" });
  expect(shop.prompt("Clash", 1)).toMatch(
    /It conflicts with architect\/run, in price\.txt[^]*Conflicts to resolve first.*\n.*\n- price\.txt/,
  );
  expect(shop.prompt("Clash", 2)).toContain("It still has conflict markers, in price.txt.");
  expect(shop.inRun("price.txt")).toBe("both");
  expect(shop.prompt("Together", 1)).toMatch(/it fails ` sh test\.sh `[^]*a and b collide/);
  expect(shop.vault.read("Together")).not.toContain("collide");
  expect(output).toMatch(/Together .*: blocked: The run gave up after 3 attempts.*\n- Above .*: waits on Together/);
  expect(shop.repo.git("diff", "--name-only", "main", "architect/run", "--", ":!unignored")).toBe("a\nprice.txt");
  // What its agents left uncommitted is on its branch.
  expect(shop.repo.git("show", "architect/n-together:b")).toBe("again\nagain");
  expect(shop.listed("Together").slice(-2)).toEqual(shop.onBranch("Together").slice(-2));
});

test("nothing is built on a question, on failing work or on unverified work, until each is settled", async () => {
  const rule = note({ type: "requirement", forbid: "secret", files: "key.txt" }, "None in the code.");
  const shop = shopRun(
    { Asks: {}, Fails: {}, Unsure: {}, Top: after("Asks", "Unsure"), Other: after("Fails") },
    {
      Asks: [
        ["echo draft > draft.txt", ["block_task", { reason: "Which bank?" }]],
        ["test -e draft.txt", BUILD, COMPLETE],
      ],
      Fails: [["echo secret > key.txt", ["complete_task", { summary: "Sorry.", review: true }]]],
      Unsure: [[["update_node", { verify: ["test -e n-unsure.txt"] }], BUILD, COMPLETE]],
      "*": [[BUILD, COMPLETE]],
    },
    { project: { prepare: "touch unignored" }, notes: { "Shop/Requirements/No secrets.md": rule } },
  );
  const first = await shop.run("--agents", "3");
  expect(first).toMatch(/No task was merged[^]*Asks .*: blocked: Which bank\?/);
  expect(first).toMatch(/- Fails .*: Its agent handed it in with failing checks/);
  expect(first).toMatch(/- Unsure .*: It is not verified\. Not run, since no person has trusted it/);
  expect(first).not.toContain("git merge");
  // What the run commits for an agent is the task's.
  for (const title of ["Asks", "Fails", "Unsure"]) expect(shop.listed(title)).toEqual(shop.onBranch(title));

  await shop.call(updateNode, { node: "Asks", answer: "The usual one." });
  await shop.call(updateNode, { node: "Fails", status: "done" });
  trust(shop.repo.path, "test -e n-unsure.txt");
  const second = await shop.run();
  expect(shop.prompt("Asks", 1)).toContain("Answered: The usual one.");
  expect(shop.inRun("n-top.txt")).toBe("README.md draft.txt n-asks.txt n-unsure.txt unignored");
  expect(shop.repo.git("ls-tree", "--name-only", "architect/run")).not.toMatch(/unignored|key/);
  expect(shop.vault.read("Unsure")).toMatch(/merged into architect\/run at \w+\n\s+Checks: passed/);
  // A person's acceptance stands, but it doesn't put failing work under other tasks.
  expect(second).toMatch(
    /- Fails .*: Merged with architect\/run, it fails rule No secrets[^]*- Other .*: waits on Fails/,
  );
  expect(shop.statuses()).toMatchObject({ Fails: "done", Other: "todo", Top: "in-review" });
  expect(shop.attempts("Unsure")).toBe(1);
});

test("work that a run committed for its agent is the task's, after a send-back, a pause or a cancellation", async () => {
  const rule = note({ type: "requirement", forbid: "secret", files: "key.txt" }, "None in the code.");
  const shop = shopRun(
    { Fails: {}, Pauses: {}, Dropped: {}, Mends: {} },
    {
      Fails: [["echo secret > key.txt", ["complete_task", { summary: "Sorry.", review: true }]]],
      Pauses: [[BUILD, ["pause_task"]]],
      Dropped: [[BUILD, signal("built"), waitFor("cancelled")]],
      Mends: [
        ["echo secret > key.txt; echo kept > kept.txt", ["complete_task", { summary: "Sorry.", review: true }]],
        ["echo none > key.txt", ["complete_task", { summary: "Mended.", checked: ["1"] }]],
      ],
    },
    { notes: { "Shop/Requirements/No secrets.md": rule } },
  );
  const running = shop.start(["--attempts", "1", "--agents", "4"]);
  await expect.poll(() => shop.control.has("built")).toBe(true);
  await shop.call(updateNode, { node: "Dropped", status: "cancelled" });
  shop.control.write("cancelled", "");
  await running.ended();
  expect(shop.listed("Dropped")).toEqual(shop.onBranch("Dropped"));
  for (const title of ["Fails", "Pauses"]) {
    await shop.call(updateNode, { node: title, answer: "Go on." });
    const { text } = await shop.call(startTask, { node: title });
    expect(text).toContain(`Its earlier work is on branch architect/${idOf(title)}: 1 commit that`);
    expect(text).not.toMatch(/left uncommitted|may be part of it|Fetch and merge/);
    expect(shop.vault.properties(title).branch).toBe(`architect/${idOf(title)}`);
  }

  // Its lines count once, whether they are read from this machine's record or from the log.
  await shop.call(updateNode, { node: "Mends", answer: "No secrets." });
  expect(await shop.run()).toContain("Merged 1 task");
  const diff = async (since: boolean) => (await shop.call(getDiff, { node: "Mends", since })).text;
  const expected = ["- kept.txt: added, +1 -0\n- key.txt: added, +1 -0", "- key.txt: edited, +1 -1"];
  expect([await diff(false), await diff(true)]).toEqual(expected);
  const state = join(shop.vault.path, ".architect");
  for (const machine of readdirSync(state, { withFileTypes: true }).filter((each) => each.isDirectory()))
    rmSync(join(state, machine.name, "work"), { recursive: true, force: true });
  expect([await diff(false), await diff(true)]).toEqual(expected);
});

test("agents that fail at once pause the run, and cost no task an attempt", async () => {
  const shop = shopRun({ One: {}, Two: after("One"), Three: after("One") }, { Three: [["exit 1"], USUAL] });
  const wrong = await shop.start([], { command: ["run", "--agent-command", "echo Not logged in; exit 1"] }).ended();
  expect(wrong).toMatchObject({
    status: 1,
    output: expect.stringMatching(/its agents fail at once.*\n.*\n {2}Not logged in/),
  });
  expect(shop.statuses().One).toBe("todo");

  const output = await shop.run("--agents", "1", "--attempts", "1", "--retry-after", "0.005");
  expect(output).toMatch(
    /Three .*before it had finished\n.*Paused[^]*Two .*started[^]*Three .*: started\n[^]*Merged 3 tasks/,
  );
});

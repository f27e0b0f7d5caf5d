import fc from "fast-check";
import { readdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { openSession } from "../../src/bridge/open-session";
import { OPERATIONS } from "../../src/operations/catalog";
import { runTool } from "../../src/operations/run-tool";
import { taskChanges } from "../../src/operations/work/task-changes";
import { runs } from "../support/test-size";
import { project, task } from "./reconcile/project";

const STEPS = [
  ...["write", "commit", "commit", "commit", "amend", "uncommit", "stash", "unstash"],
  ...["branch", "branch", "trunk", "back", "merge", "squash", "rebase", "pick", "pull"],
  ...["pause", "kill", "lose state"],
];

/** Works on one task in a real repository. Each of the agent's edits is a new file `own-N`, and a teammate's is `other-N`. */
async function workOn(steps: readonly string[]) {
  const { repo, vault } = project({ Cart: task() });
  repo.git("config", "user.email", "test@example.com");
  const teammate = repo.clone();
  repo.git("remote", "add", "origin", teammate.path);
  const session = openSession({ vault: vault.path, code: repo.path, mainCode: repo.path }, { role: "agent" });
  const call = async (name: string, input = {}) => {
    const operation = OPERATIONS.find((each) => each.name === name)!;
    const { text, isError } = await runTool(operation, { node: "Cart", ...input }, session);
    if (isError) throw new Error(text);
  };
  const git = (...commands: string[]) => {
    try {
      for (const command of commands) repo.git(...command.split(" "));
    } catch {
      // A step that git refuses is skipped.
    }
  };
  const state = join(vault.path, ".architect");
  let [branch, hasOwnCommit] = ["main", false];
  await call("start_task");

  for (const [at, step] of steps.entries()) {
    const isOnTrunk = repo.git("branch", "--show-current") === "main";
    const other = isOnTrunk ? branch : "main";
    // What is committed on a visit to the trunk counts as a person's.
    const isVisit = isOnTrunk && branch !== "main" && steps.includes("back", at);
    if (isVisit && ["commit", "amend", "squash"].includes(step)) continue;
    if (["write", "commit", "amend"].includes(step)) repo.write(`own-${at}`, `own ${at}\n`);
    if (step === "commit") git("add -A", `commit -m Own-${at}`);
    if (step === "amend" && hasOwnCommit) git("add -A", "commit --amend --no-edit");
    if (step === "uncommit" && hasOwnCommit) git("reset HEAD~");
    if (step === "stash") git("stash -u");
    if (step === "unstash") git("stash pop");
    if (step === "branch") git(`switch -c ${(branch = `cart-${at}`)}`);
    if (step === "trunk") git("switch main");
    if (step === "back") git(`switch ${branch}`);
    if (step === "merge") git(`merge ${other}`);
    if (step === "squash") git(`merge --squash ${other}`, `commit -m Squash-${at}`);
    if (step === "rebase") git(`rebase ${other}`);
    if (step === "pick") git(`cherry-pick ${other}`);
    if (step === "pick") git("cherry-pick --quit");
    if (step === "pull") {
      teammate.writeAll({ [`other-${at}`]: `other ${at}\n` }).git("add", "-A");
      teammate.git("-c", "user.email=teammate@example.com", "commit", "-m", `Other ${at}`);
      git(`pull ${at % 2 ? "--rebase" : "--no-rebase"} origin main`);
    }
    if (step === "pause") await call("pause_task");
    if (step === "kill") {
      const claims = readdirSync(state, { recursive: true }).find((path) => /claims.\w+\.json$/.test(String(path)));
      const path = `.architect/${claims}`;
      vault.write(path, vault.read(path).replace(/"process":"\d+_\d+/, `"process":"${process.pid}_1`));
    }
    if (step === "lose state") rmSync(state, { recursive: true });
    if (["pause", "kill", "lose state"].includes(step)) await call("start_task", { take_over: step === "lose state" });
    hasOwnCommit = step === "commit" || (hasOwnCommit && ["write", "amend", "pause", "kill"].includes(step));
  }
  const { changes, logged } = (await taskChanges(session, { node: "Cart" }))!;
  const lines = await changes.addedLines(changes.files.map(({ path }) => path));
  return {
    own: readdirSync(repo.path).filter((name) => name.startsWith("own-")),
    checked: lines.map(({ path }) => path),
    logged: logged.files.map(({ path }) => path),
  };
}

test("whatever an agent does in git, the checks read all of its work that is here, and the log has no teammate's", async () => {
  await fc.assert(
    fc.asyncProperty(fc.array(fc.constantFrom(...STEPS), { minLength: 6, maxLength: 14 }), async (steps) => {
      const { own, checked, logged } = await workOn(steps);
      expect(checked).toEqual(expect.arrayContaining(own));
      expect(logged.filter((path) => path.startsWith("other-"))).toEqual([]);
    }),
    {
      ...runs(8),
      examples: [[["branch", "commit", "trunk", "commit", "pause", "merge"]], [["commit", "write", "lose state"]]],
    },
  );
});

import { execFileSync } from "node:child_process";
import { chmodSync } from "node:fs";
import { delimiter, join } from "node:path";
import { beforeEach, expect, test } from "vitest";
import { updateNode } from "../../../src/operations/hierarchy/update-node";
import { getRuns } from "../../../src/operations/run/get-runs";
import { IS_LONG } from "../../support/test-size";
import { after, COMMIT, COMPLETE, shopRun, type Step } from "./shop-run";

beforeEach(({ skip }) => skip(process.platform === "win32", "There an agent outlives a run that is killed."));

/** Lists each step of a run. At the one whose words or number are in `stop-at`, it signals the run and goes no further. */
const STEP = `#!/bin/sh
echo "$*" >> "$CONTROL/steps"
read signal pattern < "$CONTROL/stop-at"
case "$pattern" in
  [0-9]*) test $(wc -l < "$CONTROL/steps") -ge "$pattern";;
  *) echo "$*" | grep -q -e "$pattern";;
esac || exit 0
echo "- never" > "$CONTROL/stop-at"
echo $$ >> "$CONTROL/pids"
kill -$signal $(cat "$CONTROL/runner")
case "$1" in git) exit 1;; *) exec sleep 600;; esac`;

/** Each call of the run's own is a step. It writes its notes between two of them. */
const gitWithSteps = (git: string) => `#!/bin/sh
test -z "$CONTROL" || test "$PPID" != "$(cat "$CONTROL/runner")" || step git "$@" || exit 1
exec "${git}" "$@"`;

/** Each attempt adds a line, and says so outside the worktree. */
const WORK = 'echo work >> "$ARCHITECT_NODE.txt"; echo work >> "$CONTROL/$ARCHITECT_NODE.work"';

function stoppableShop() {
  const steps: Step[] = ["step agent started", WORK, "step agent edited", COMMIT, COMPLETE, "step agent completed"];
  const shop = shopRun(
    { Cart: {}, Tax: after("Cart") },
    { Cart: [steps], Tax: [[`test -e n-cart.txt; ${WORK}`, COMPLETE]] },
    { project: { prepare: "step prepare", verify: 'test -z "$CONTROL" || step verify' } },
  );
  const { control } = shop;
  const git = execFileSync("sh", ["-c", "command -v git"], { encoding: "utf8" }).trim();
  control.writeAll({ "bin/step": STEP, "bin/git": gitWithSteps(git), runner: "" });
  for (const name of ["step", "git"]) chmodSync(join(control.path, "bin", name), 0o755);
  const PATH = join(control.path, "bin") + delimiter + process.env.PATH;

  const commitsTo = (path: string) =>
    shop.repo.git("log", "--reverse", "--abbrev=7", "--format=%h", "architect/run", "--", path).split("\n");

  return {
    ...shop,
    commitsTo,
    /** Returns its exit status, which is null if it was killed. */
    async runUntil(pattern: string, signal = "KILL") {
      control.writeAll({ "stop-at": `${signal} ${pattern}\n`, steps: "" });
      const running = shop.start([], { env: { PATH } });
      control.write("runner", String(running.child.pid));
      return (await running.ended()).status;
    },
    expectAllMergedOnce() {
      expect(shop.statuses()).toEqual({ Cart: "in-review", Tax: "in-review" });
      for (const [title, id] of [
        ["Cart", "n-cart"],
        ["Tax", "n-tax"],
      ]) {
        expect(`${shop.inRun(`${id}.txt`)}\n`).toBe(control.read(`${id}.work`));
        expect(shop.listed(title!)).toEqual(commitsTo(`${id}.txt`));
        expect(shop.vault.read(title).match(/completed, for review|merged into/g)).toEqual([
          "completed, for review",
          "merged into",
        ]);
      }
      expect(shop.leftovers()).toEqual(["architect/run"]);
    },
  };
}

test("a run that is killed or interrupted again and again loses no work, and leaves no process", async () => {
  const shop = stoppableShop();
  expect(await shop.runUntil("prepare")).toBe(null);
  expect((await shop.call(getRuns)).data).toMatchObject([{ state: "killed", agents: [] }]);
  expect(await shop.runUntil("agent edited")).toBe(null);
  expect(await shop.runUntil("agent edited", "INT")).toBe(130);
  expect(await shop.runUntil("update-ref")).toBe(null);
  expect(await shop.runUntil("branch --quiet -D")).toBe(null);
  expect(await shop.runUntil("never")).toBe(0);
  shop.expectAllMergedOnce();
  expect(shop.inRun("n-cart.txt")).toBe("work\nwork\nwork");
}, 120_000);

test("the next run lists what a killed one committed or left, also of a task that is blocked or accepted", async () => {
  const shop = stoppableShop();
  shop.setScript({
    Cart: [
      [WORK, ["block_task", { reason: "Which bank?" }]],
      [WORK, COMPLETE, "step agent completed"],
    ],
  });
  // Between making the commit and logging it.
  expect(await shop.runUntil("log.*--date-order.* -c")).toBe(null);
  expect([shop.listed("Cart"), shop.onBranch("Cart").length]).toEqual([[], 1]);
  await shop.runUntil("never");
  expect(shop.listed("Cart")).toEqual(shop.onBranch("Cart"));

  await shop.call(updateNode, { node: "Cart", answer: "The usual one." });
  expect(await shop.runUntil("agent completed")).toBe(null);
  await shop.call(updateNode, { node: "Cart", status: "done" });
  await shop.call(updateNode, { node: "Tax", status: "cancelled" });
  expect(await shop.runUntil("never")).toBe(0);
  expect(shop.listed("Cart")).toEqual(shop.commitsTo("n-cart.txt"));
  expect(shop.vault.read("Cart").match(/committed on/g)).toHaveLength(2);
}, 120_000);

/** A run takes more steps than the first, and fewer than the second. */
const [MIN_STEPS, MAX_STEPS] = [40, 150];
let isPastLastStep = false;

test.for(Array.from({ length: IS_LONG ? MAX_STEPS : 0 }, (_, at) => at + 1))(
  "a run that is killed at step %i is finished by the next",
  async (step, { skip }) => {
    skip(isPastLastStep);
    const shop = stoppableShop();
    isPastLastStep = (await shop.runUntil(String(step))) === 0;
    expect(isPastLastStep ? step > MIN_STEPS : step < MAX_STEPS).toBe(true);
    expect(await shop.runUntil("never")).toBe(0);
    shop.expectAllMergedOnce();
  },
);

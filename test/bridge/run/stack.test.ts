import { chmodSync } from "node:fs";
import { join } from "node:path";
import { beforeEach, expect, test } from "vitest";
import { getNode } from "../../../src/operations/hierarchy/get-node";
import { updateNode } from "../../../src/operations/hierarchy/update-node";
import { getDiff } from "../../../src/operations/review/get-diff";
import { getMergedWork } from "../../../src/operations/review/get-merged-work";
import { sendBack } from "../../../src/operations/review/send-back";
import { link } from "../../support/vault";
import { after, BUILD, COMMIT, COMPLETE, meet, shopRun, USUAL, type Step } from "./shop-run";

beforeEach(({ skip }) => skip(process.platform === "win32", "Its agents' steps are sh commands."));

const QUOTED = `Bob's \`touch pwned\` $(touch pwned)`;

test("a diamond and a chain are built, reworked in the middle, squashed into the trunk, and built on", async () => {
  const shop = shopRun(
    {
      Base: {},
      Sides: {},
      Left: { parent: link("Sides"), ...after("Base") },
      Right: { parent: link("Sides"), ...after("Base") },
      [QUOTED]: { ...after("Sides"), verify: "test -e n-left.txt" },
      Later: { status: "draft", ...after(QUOTED) },
    },
    {
      Base: [
        [
          ["start_task"],
          ["start_task", { node: "Left" }],
          ["complete_task", { node: "Left", summary: "No." }],
          ...USUAL,
        ],
      ],
      Left: [[meet("left", "right"), ...USUAL]],
      // As an agent does whose sandbox keeps it from committing.
      Right: [[meet("right", "left"), BUILD, COMPLETE]],
    },
    { project: { prepare: "touch prepared", verify: "test -e prepared" } },
  );
  const { repo, vault, call, inRun } = shop;
  const brief = async (node: string) => (await call(getNode, { node })).text;
  const diff = async (node: string, since = false) => (await call(getDiff, { node, since })).text;
  // It lets the agents' own commits through, and would stop the run's.
  repo.write(".git/hooks/commit-msg", '#!/bin/sh\ngrep -q "^Work on" "$1"');
  chmodSync(join(repo.path, ".git/hooks/commit-msg"), 0o755);
  repo.write(".git/info/exclude", "prepared\n");

  const preview = await shop.run("--dry-run");
  expect(preview).toMatch(/Wave 1:\n- Base .*\n\nWave 2:\n- Left .*\n- Right .*\n\nWave 3:\n- Bob's/);
  expect(shop.leftovers()).toEqual([]);

  const output = await shop.run();
  expect(output).toMatch(
    /Merged 4 tasks into architect\/run[^]*Later .*: a draft[^]*\n {2}git merge architect\/run\n$/,
  );
  expect(shop.statuses()).toMatchObject({
    Base: "in-review",
    Left: "in-review",
    Right: "in-review",
    [QUOTED]: "in-review",
  });
  expect(inRun("n-left.txt")).toBe("README.md n-base.txt prepared");
  expect(inRun("n-bobstouchpwnedtouchpwned.txt")).toBe("README.md n-base.txt n-left.txt n-right.txt prepared");
  expect(inRun("README.md")).toBe("Shop");
  expect(shop.leftovers()).toEqual(["architect/run"]);
  expect(repo.git("log", "-1", "--format=%s", "architect/run")).toContain(`Merge ${QUOTED}`);
  expect(shop.replies("Base").match(/Left \(n-left\) is not your task/g)).toHaveLength(2);
  await expect(shop.replies("Left").replace(/\b[0-9a-f]{7}\b/, "HASH")).toMatchFileSnapshot("completed.txt");
  await expect(
    shop
      .prompt("Left")
      .replace(vault.path, "VAULT")
      .replace(/\d{4}-\d\d-\d\d \d\d:\d\d/g, "TIME")
      .replace(/\b[0-9a-f]{10}\b/g, "HASH"),
  ).toMatchFileSnapshot("prompt.txt");

  // Each review shows its own work alone.
  expect([await diff("Left"), await diff("Right")]).toEqual([
    "- n-left.txt: added, +1 -0",
    "- n-right.txt: added, +1 -0",
  ]);
  expect((await call(updateNode, { node: "Base", status: "done" })).text).toContain("merge the branch architect/run");
  expect(await brief("Left")).toContain("done. Its work is on branch architect/run, and NOT in this checkout");

  // The trunk moves on, and a fix first breaks what was built on it.
  await call(sendBack, { node: "Left", reason: "Name it better." });
  repo.write("trunk.txt", "New.\n");
  repo.git("add", "trunk.txt");
  repo.git("commit", "--no-verify", "-m", "Move on");
  const oldTip = repo.git("rev-parse", "architect/run");
  const done: Step = ["complete_task", { summary: "Renamed." }];
  shop.setScript({
    Left: [
      [],
      ["git mv n-left.txt better.txt", COMMIT, ["complete_task", { summary: "Renamed.", checked: ["1"] }]],
      ["echo Kept for old callers > n-left.txt", COMMIT, done],
    ],
  });
  expect(await shop.run()).toContain("architect/run goes on, with all of main in it");
  expect(shop.prompt("Left", 1)).toContain("Sent back: Name it better.");
  expect(shop.prompt("Left", 2)).toMatch(/`test -e n-left.txt` exited with status 1\. It is required by Bob's/);
  expect(repo.git("rev-list", "--count", `architect/run..${oldTip}`)).toBe("0");
  expect(repo.git("ls-tree", "--name-only", "architect/run")).toMatch(/better\.txt[^]*n-left\.txt[^]*trunk\.txt/);
  expect(vault.read(QUOTED)).toContain("checked again after the rework of Left (n-left), and passed");
  expect(await diff("Left", true)).toBe("- better.txt: added, +1 -0\n- n-left.txt: edited, +1 -1");
  expect(await diff("Left")).toBe("- better.txt: added, +1 -0\n- n-left.txt: added, +1 -0");

  // The person squashes it, and then edits a line of it.
  repo.git("merge", "--squash", "architect/run");
  repo.git("commit", "--no-verify", "-m", "A night's work");
  const squash = repo.git("rev-parse", "HEAD").slice(0, 10);
  repo.write("unrelated.txt", "Later.\n");
  repo.git("add", "unrelated.txt");
  repo.git("commit", "--no-verify", "-m", "Something else");
  repo.write("n-base.txt", "Reworded.\n");
  repo.git("commit", "--no-verify", "-m", "Reword", "n-base.txt");
  const runTip = repo.git("rev-parse", "architect/run");
  repo.git("branch", "-D", "architect/run");
  expect(await brief("Left")).toContain("done. Its work is in this checkout");
  expect((await call(getMergedWork)).data).toHaveLength(3);
  expect((await call(updateNode, { node: "Right", status: "done" })).text).not.toContain("architect/run");
  // They need not have deleted it.
  repo.git("branch", "architect/run", runTip);

  // What is still in review is built on, and can be sent back.
  await call(updateNode, { node: "Later", status: "todo" });
  await call(sendBack, { node: "Left", reason: "One more." });
  shop.setScript({
    Left: [["echo More >> better.txt", COMMIT, ["complete_task", { summary: "More.", checked: ["2"] }]]],
  });
  expect(await shop.run()).toMatch(
    /main now has the work of 3 tasks[^]*architect\/run starts from main[^]*Merged 2 tasks/,
  );
  expect(repo.git("diff", "--name-only", "main", "architect/run")).toBe("better.txt\nn-later.txt");
  expect(repo.git("rev-list", "--count", "main..architect/run")).toBe("4");
  for (const title of ["Base", "Right"]) expect(vault.read(title)).toContain(`merged into main at ${squash}`);
  expect([vault.properties("Base").branch, vault.properties("Later").branch]).toEqual(["main", "architect/run"]);
  expect(await diff("Left", true)).toBe("- better.txt: edited, +1 -0");
}, 120_000);

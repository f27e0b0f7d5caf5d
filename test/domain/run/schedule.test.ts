import { expect, test } from "vitest";
import { readyInRun, tasksToMerge, wavesOf, type RunSituation } from "../../../src/domain/run/schedule";
import { planOf, titles } from "../../support/plan";
import { link } from "../../support/vault";

const task = (more = {}) => ({ type: "task", ...more });
const after = (...names: string[]) => task({ depends_on: names.map(link) });
const logged = (status: string, ...entries: string[]) => ({
  status,
  body: `## Log\n\n${entries.map((entry) => `- 2027-01-04 22:00 claude: ${entry}\n`).join("")}`,
});
const COMPLETED = "completed, for review: Built.";
const MERGED = logged("in-review", COMPLETED, "merged into architect/run at aaaaaaa");

function situationOf(nodes: Parameters<typeof planOf>[0], taskBranches: string[] = []): RunSituation {
  const branches = { taskBranches: new Set(taskBranches), mergedCommits: new Set(["aaaaaaa"]) };
  return {
    plan: planOf(nodes).plan,
    claims: new Map(),
    scope: [],
    branches,
    missingWork: new Set(),
    workElsewhere: new Set(),
    agent: "claude",
  };
}

test.each([
  ["was merged by a run", MERGED, true],
  ["is in review outside any run", logged("in-review", COMPLETED), false],
  [
    "went into a run's branch that this clone lacks",
    logged("in-review", COMPLETED, "merged into architect/run at bbbbbbb"),
    false,
  ],
  ["failed its checks", logged("in-review", `${COMPLETED}\n    Checks: failed`, "merged into main at aaaaaaa"), false],
  [
    "was completed again since its merge",
    logged("in-review", COMPLETED, "merged into architect/run at aaaaaaa", "sent back", COMPLETED),
    false,
  ],
])("whether a run builds on work that %s", (_name, base, isReady) => {
  const situation = situationOf({ Base: task(base), Top: after("Base") });
  expect(titles(readyInRun(situation))).toEqual(isReady ? ["Top"] : []);
});

test("accepted work is not built on while it is only on its own branch", () => {
  const Base = task({ id: "n-base", ...logged("done", "started on architect/n-base", COMPLETED, "accepted") });
  const situation = situationOf({ Base, Top: after("Base") }, ["architect/n-base"]);
  expect([titles(tasksToMerge(situation)), readyInRun(situation)]).toEqual([["Base"], []]);
  expect(titles(readyInRun(situationOf({ Base, Top: after("Base") })))).toEqual(["Top"]);
});

test("new work waits for a fix further down its stack, and for a parent's own work", () => {
  const situation = situationOf({
    Fixed: task(logged("todo", COMPLETED, "sent back: No.")),
    Middle: { ...after("Fixed"), ...MERGED },
    Top: after("Middle"),
    Feature: task({ verify: "true" }),
    Part: task({ parent: link("Feature"), ...MERGED }),
    Next: after("Feature"),
  });
  expect(titles(readyInRun(situation))).toEqual(["Fixed"]);
});

test("waves put urgent work and long chains first, keep overlapping files apart, and leave others' tasks", () => {
  const situation = situationOf({
    Alone: task({ files: "src/cart/**" }),
    Chain: task({ files: "src/cart/total.ts" }),
    End: after("Chain"),
    Theirs: task({ assignee: "Ann" }),
    Urgent: task({ priority: "P1" }),
    Loop: after("Back"),
    Back: after("Loop"),
  });
  expect(wavesOf(situation, 100).map(titles)).toEqual([
    ["Urgent", "Chain"],
    ["Alone", "End"],
  ]);
  expect(wavesOf(situation, 3).map(titles)).toEqual([["Urgent", "Chain"], ["Alone"]]);
});

import { utimesSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { logTime } from "../../../src/notes/log";
import { daysAgo } from "../../support/repository";
import { project, task } from "./project";

test("open work is found when a commit names its id or is about its title, until its log answers", () => {
  const nodes = { Cart: task({ id: "n-7k3f9q2m" }), "Login form": task(), "Search results": task(), Tests: task() };
  const { repo, call, titles } = project(nodes);
  repo.commit("Sum the lines\n\nPart of n-7k3f9q2m.", { "a.ts": "" }, daysAgo(3));
  repo.commit("feat(ui): add the login form (#4)", { "b.ts": "" }, daysAgo(2));
  repo.commit("Stop the header from covering the search results on phones", { "c.ts": "" }, daysAgo(2));
  repo.commit("Add tests", { "d.ts": "" }, daysAgo(1));
  expect(titles("begun")).toEqual(["Cart", "Login form"]);
  call("log_progress", { node: "Cart", text: "Only the sum is there." });
  expect(titles("begun")).toEqual(["Login form"]);
});

test("open work is found when its own files change, but not for older commits, shared files or other tasks' commits", () => {
  const nodes = {
    Cart: task({ files: ["src/cart/**"] }),
    Old: task({ files: ["src/old.ts"] }),
    First: task({ files: ["src/shared.ts"] }),
    Second: task({ files: ["src/shared.ts"] }),
    Bystander: task({ files: ["src/near.ts"] }),
    Worker: task(),
  };
  const { repo, work, findings } = project(nodes, { "src/old.ts": "" });
  work("Worker", { "src/near.ts": "" });
  repo.commit("Wip", { "src/cart/sum.ts": "", "src/shared.ts": "" });
  expect(findings("begun")).toMatchObject([{ title: "Cart", evidence: expect.stringContaining("src/cart/sum.ts") }]);
});

test("work in review is found once its branch has merged", () => {
  const { repo, work, titles } = project({ Cart: task() });
  repo.git("checkout", "-b", "cart");
  work("Cart", { "cart.ts": "" }, { review: true });
  expect(titles("begun")).toEqual([]);
  repo.git("checkout", "main");
  expect(titles("begun")).toEqual([]);
  repo.git("merge", "cart");
  expect(titles("begun")).toEqual(["Cart"]);
});

test("work is stalled after a week with no log entry and no commit", () => {
  const started = (days, properties = {}) =>
    task({
      status: "in-progress",
      assignee: "codex",
      body: `## Log\n- ${logTime(daysAgo(days))} codex: started\n`,
      ...properties,
    });
  const { repo, vault, run, findings, follow, titles } = project({
    Quiet: started(9, { branch: "main" }),
    Recent: started(2),
    Branch: started(20, { branch: "busy" }),
    Files: started(20, { files: ["src/**"] }),
    Unlogged: task({ status: "in-progress" }),
  });
  utimesSync(join(vault.path, vault.pathOf("Unlogged")), daysAgo(8), daysAgo(8));
  repo.commit("Edit", { "src/a.ts": "" });
  repo.worktree("busy").commit("More", { "b.ts": "" });
  expect(titles("stalled")).toEqual(["Quiet", "Unlogged"]);
  expect(run(["reconcile", "--days", "10"]).status).toBe(0);
  findings("stalled").forEach(follow);
  expect(titles("stalled")).toEqual([]);
});

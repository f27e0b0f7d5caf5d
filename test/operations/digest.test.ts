import { readdirSync, utimesSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { logTime } from "../../src/notes/log";
import type { Digest, DigestEntry } from "../../src/operations/digest/digest";
import { cli, connect } from "../support/bridge";
import { daysAgo, makeRepository, type TestRepository } from "../support/repository";
import { link, makeVault, note, shop, TestVault } from "../support/vault";
import { done, project, task } from "./reconcile/project";

const logged = (when: Date, ...entries: string[]) =>
  `## Log\n${entries.map((entry) => `- ${logTime(when)} ${entry}\n`).join("")}`;
const rule = (text: string, properties = {}) => note({ type: "requirement", ...properties }, `${text}\n`);
const brief = ({ first }: { first: readonly DigestEntry[] }) =>
  first.map(({ title, who, what }) => [title, who, what].filter(Boolean).join(" / ")).sort();

function age(vault: TestVault, days: number) {
  for (const path of vault.paths()) utimesSync(join(vault.path, path), daysAgo(days), daysAgo(days));
}

test("tells a night's work, and nothing that was taken back", async () => {
  const inV1 = { release: link("v1") };
  const { repo, vault, run } = project({
    Old: done({ ...inV1, body: logged(daysAgo(20), "ann: completed: Long ago.") }),
    Undated: done(inV1),
    ...Object.fromEntries(["Cart", "Tax", "Search", "Login", "Logo", "Receipt"].map((title) => [title, task(inV1)])),
    Footer: task(),
  });
  vault.writeAll({
    "Shop/Releases/v1.md": note({ type: "release" }),
    "Shop/Requirements/Cents.md": rule("Whole cents.", { applies_to: link("Logo") }),
    "Shop/Requirements/Cookies.md": rule("No cookies.", { applies_to: link("Logo") }),
    "Shop/Requirements/Fonts.md": rule("One font.", { applies_to: link("Logo") }),
    "Shop/Requirements/No eval.md": rule("Unsafe.", { id: "r-noeval00", forbid: "eval" }),
  });
  age(vault, 10);
  repo.git("config", "user.email", "test@example.com");
  const agent = await connect(vault);
  await agent.call("start_task", { node: "Cart" });
  repo.commit("Write the cart", { "cart.js": "1" });
  await agent.call("complete_task", { node: "Cart", summary: "Lines and totals." });
  await agent.call("complete_task", { node: "Tax", summary: "Taken back." });
  await agent.call("update_node", { node: "Tax", status: "todo" });
  for (const node of ["Search", "Receipt"])
    await agent.call("complete_task", { node, summary: "Built.", review: true });
  await agent.call("update_node", { node: "Search", status: "done" });
  await agent.call("block_task", { node: "Login", reason: "Which provider?\n## Finished" });
  await agent.call("update_node", { node: "Logo", title: "Brand mark" });
  await agent.call("update_requirement", { requirement: "Cookies", status: "retired" });
  await agent.call("remember", { text: "The tax test is flaky at midnight." });
  await agent.call("remember", { text: "Something that was undone." });
  await agent.call("undo_change");
  const proposal = /q-\w+/.exec(await agent.call("update_requirement", { requirement: "No eval", forbid: [] }))![0];
  await agent.call("update_requirement", { requirement: proposal, status: "active" });
  await agent.call("update_requirement", { requirement: "No eval", append: "And slow." });
  await agent.call("add_requirement", {
    kind: "CON",
    title: "No lodash",
    applies_to: ["Brand mark"],
    text: "Large.",
    forbid: ["lodash"],
  });
  run(["call", "update_requirement", '{"requirement": "No lodash", "forbid": []}']);
  vault.edit("Fonts", "One", "Two");
  vault.edit("Footer", "type: task", "type: task\nstatus: done");
  repo.commit("Tweak the banner", { "banner.js": "1" });

  const text = await agent.call("get_project_context", { digest: "2 days ago" });
  const withoutTimes = (digest: string) => digest.replace(/\d{4}-\d\d-\d\d \d\d:\d\d/g, "TIME").trim();
  expect(withoutTimes(run(["digest", "--since", "2 days ago"]).stdout)).toBe(withoutTimes(text));
  const digest: Digest = JSON.parse(run(["digest", "--json", "--since", "2 days ago"]).stdout);
  expect(brief(digest.finished)).toEqual(["Cart / claude", "Search / claude"]);
  expect(brief(digest.perhapsFinished)).toEqual(["Footer / its file changed, but no log says when it was done"]);
  expect(brief(digest.passedOn)).toEqual(["Search / claude", "Weaker checks for No eval / claude / weakens a check"]);
  expect(brief(digest.decisions)).toEqual([
    "Cookies / claude / retired",
    "Fonts / perhaps new or changed, going by its file's time",
    "No eval / claude / reworded, checks changed",
    "No lodash / claude / new, checks changed since",
  ]);
  expect(brief(digest.lessons)).toEqual(["The tax test is flaky at midnight / claude / new"]);
  expect(digest.unlogged!.commits.first.map(({ subject }) => subject)).toEqual(["Tweak the banner"]);
  const [{ points }] = digest.releases;
  expect([points[0].done, points[1].done, points.at(-1)!.done]).toEqual([1, 2, 4]);
  expect(text).toMatch(/^- Cart \(.*\n {2}Lines and totals\.$/m);
  expect(text).toContain("## Releases\n- v1 · 4/8 done · 2 in this period");
  expect(text).toMatch(
    /## Waiting on you \(3\)\n- Question: Login .*\n {2}Which provider\? ## Finished\n- Review: Receipt/,
  );

  const refused = run(["digest", "--since", "whenever"]);
  expect([refused.status, refused.stderr]).toEqual([1, expect.stringContaining("Give a past time")]);
});

test("a fresh clone reports by git, and a teammate's older work counts from when it is pulled", () => {
  const origin = makeRepository();
  const notes = (files: Record<string, string>) =>
    Object.fromEntries(Object.entries(files).map(([path, text]) => [`plan/${path}`, text]));
  const nodes = (changed: Record<string, Record<string, unknown>>) => notes(shop(changed, { repo: ".." }));
  const rules = { "Shop/Cents.md": rule("Whole cents.", { id: "r-cents000" }), "Shop/Gone.md": rule("No tabs.") };
  origin.commit("Plan", { ...nodes({ Old: done(), Cart: task(), Tax: task() }), ...notes(rules) }, daysAgo(20));
  origin.git("mv", "plan/Shop/Cents.md", "plan/Shop/Money.md");
  origin.git("rm", "plan/Shop/Gone.md");
  origin.commit("By hand", nodes({ Tax: done() }), daysAgo(3));
  const clone = origin.clone();
  const digestIn = (repo: TestRepository, since: string): Digest =>
    JSON.parse(cli(undefined, ["digest", "--json", "--since", since], { cwd: repo.path }).stdout);

  const week = digestIn(clone, "7 days");
  expect(brief(week.finished)).toEqual(["Tax / test@example.com / marked as done"]);
  expect(brief(week.decisions)).toEqual(["Gone / test@example.com / deleted", "Money / test@example.com / reworded"]);
  expect(week.perhapsFinished.total).toBe(0);

  origin.commit("Finish", nodes({ Cart: done({ body: logged(daysAgo(2), "ann: completed: Totals.") }) }), daysAgo(2));
  clone.git("pull");
  const day = digestIn(clone, "24h");
  expect([brief(day.finished), day.decisions.total]).toEqual([["Cart / ann / committed or pulled later"], 0]);
});

test("without git, a copy's new file times tell nothing, and the digest starts at the visit before this one", () => {
  const vault = makeVault({
    ...shop({ Old: done(), Cart: done({ body: logged(daysAgo(2), "ann: completed: Totals.") }) }),
    "Shop/Cents.md": rule("Whole cents."),
  });
  const digest = () => cli(vault, ["digest"]).stdout;
  for (const text of [digest(), digest()])
    expect(text.match(/^(?:## |- ).*?(?= \()/gm)).toEqual(["## Finished", "- Cart"]);

  const looks = readdirSync(vault.path, { recursive: true }).find((path) => String(path).endsWith(".looks.jsonl"));
  const yesterday = daysAgo(1);
  vault.write(String(looks), JSON.stringify({ time: yesterday.getTime() }));
  for (const text of [digest(), digest()])
    expect(text).toContain(`since you last looked, ${logTime(yesterday)}\n\nNo finished work`);
});

test("a large import into an older project is not taken for work that was perhaps finished", async () => {
  const vault = makeVault(shop());
  age(vault, 3);
  const outline = Array.from({ length: 12 }, (_, at) => `- [x] Part ${at}\n  ${"Words. ".repeat(7_000)}`).join("\n");
  const { call } = await connect(vault);
  await call("build_hierarchy", { outline });
  expect(await call("get_project_context", { digest: "2 days ago" })).not.toContain("Part 1");
});

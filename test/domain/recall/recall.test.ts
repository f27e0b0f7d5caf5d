import { join } from "node:path";
import { expect, test } from "vitest";
import { recall } from "../../../src/domain/recall/recall";
import { titles } from "../../support/plan";
import { link, note } from "../../support/vault";
import { indexOf, readCorpus } from "./corpus";

const corpus = (name: string) => readCorpus(join(import.meta.dirname, `${name}.txt`));
const rule = (text: string, properties = {}) => note({ type: "requirement", ...properties }, text);

test.each([
  ["that the weights were fitted to", ["shop", "pipeline", "cli", "clinic"]],
  ["that were held out", ["held-out-mobile", "held-out-saas", "held-out-firmware"]],
])("on the prompts %s, 9 in 10 get their note, and 9 in 10 of the others get nothing", async (_, names) => {
  const [found, silent]: boolean[][] = [[], []];
  for (const { notes, related, unrelated } of names.map(corpus)) {
    const [plan] = indexOf(notes).plans;
    for (const { prompt, id } of related) found.push((await recall(plan, prompt)).some((item) => item.id === id));
    for (const prompt of [...unrelated, ...corpus("general").unrelated])
      silent.push((await recall(plan, prompt)).length === 0);
  }
  const share = (results: boolean[]) => results.filter(Boolean).length / results.length;
  expect(share(found)).toBeGreaterThanOrEqual(0.9);
  expect(share(silent)).toBeGreaterThanOrEqual(0.9);
});

test("only what is in force is recalled, and every change shows in the next call", async () => {
  const index = indexOf({ "Shop/Use MySQL.md": rule("For everything.") });
  const recalled = async () => titles(await recall(index.plans[0], "let's store this in Mongo"));
  const write = (title: string, text: string) => index.set(`Shop/${title}.md`, { text });
  expect(await recalled()).toEqual(["Use MySQL"]);
  write("Use Postgres", rule("It has JSONB.", { status: "proposed", supersedes: link("Use MySQL") }));
  expect(await recalled()).toEqual(["Use MySQL"]);
  write("Use Postgres", rule("It has JSONB.", { supersedes: link("Use MySQL") }));
  expect(await recalled()).toEqual(["Use Postgres"]);
  write("Use Postgres", rule("It has JSONB.", { status: "retired" }));
  write("Use MySQL", rule("For everything.", { status: "retired" }));
  expect(await recalled()).toEqual([]);
});

test("a huge prompt is read at its start and its end only", async () => {
  const [plan] = indexOf(corpus("shop").notes).plans;
  const [log, wish] = ["12:00:01 INFO request served in 3ms\n".repeat(50_000), "let's store this in Mongo\n"];
  for (const prompt of [wish + log, log + wish])
    expect(titles(await recall(plan, prompt))).toEqual(["Use Postgres for all persistence"]);
  expect(await recall(plan, log + wish + log)).toEqual([]);
});

test("a product that is only named in pasted output proposes nothing", async () => {
  const [plan] = indexOf(corpus("shop").notes).plans;
  expect(await recall(plan, "what is this?\n```\nnpmlog: loading mongodb driver\n```")).toEqual([]);
});

test("at most three are given, and a language without spaces works", async () => {
  const many = ["Reports", "Users", "Events", "Mail"].map((title) => [`Shop/${title} in Postgres.md`, rule("Yes.")]);
  const [plan] = indexOf({ ...Object.fromEntries(many), "Shop/請求書は変更しない.md": rule("訂正は別に発行する。") }).plans;
  expect(await recall(plan, "switch to MySQL")).toHaveLength(3);
  expect(titles(await recall(plan, "請求書を変更できるようにして"))).toEqual(["請求書は変更しない"]);
  expect(await recall(plan, "続けてください")).toEqual([]);
});

import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { recall } from "../../../src/domain/recall/recall";
import { titles } from "../../support/plan";
import { link, note } from "../../support/vault";
import { indexOf, readCorpus } from "./corpus";

const corpus = (name: string, hasKeywords = false) => readCorpus(join(import.meta.dirname, name), { hasKeywords });
const rule = (text: string, properties = {}) => note({ type: "requirement", ...properties }, text);

const CORPORA = readdirSync(import.meta.dirname).filter((name) => name.endsWith(".txt") && name !== "general.txt");

/** How many prompts of each kind are answered rightly, of how many. */
async function measure(names: string[], hasKeywords = false) {
  const results = { related: [] as boolean[], unrelated: [] as boolean[], general: [] as boolean[] };
  for (const { notes, related, unrelated } of names.map((name) => corpus(name, hasKeywords))) {
    const [plan] = indexOf(notes).plans;
    const ids = async (prompt: string) => (await recall(plan, prompt)).map(({ id }) => id);
    for (const { prompt, id } of related) results.related.push((await ids(prompt)).includes(id));
    for (const prompt of unrelated) results.unrelated.push((await ids(prompt)).length === 0);
    for (const prompt of corpus("general.txt").unrelated) results.general.push((await ids(prompt)).length === 0);
  }
  return Object.values(results).map((each) => `${each.filter(Boolean).length} of ${each.length}`);
}

test("the manual's figures are what recall achieves on the held-out plans", async () => {
  const manual = readFileSync(join(import.meta.dirname, "../../../docs/lessons.md"), "utf8");
  const heldOut = CORPORA.filter((name) => name.startsWith("held-out"));
  expect(manual).toContain(`| With keywords | ${(await measure(heldOut, true)).join(" | ")} |`);
  expect(manual).toContain(`| Without | ${(await measure(heldOut)).join(" | ")} |`);
});

test("a change to the scoring shows in the results for the plans that it is tuned on", async () => {
  expect(
    await measure(
      CORPORA.filter((name) => !name.startsWith("held-out")),
      true,
    ),
  ).toMatchInlineSnapshot(`
    [
      "863 of 976",
      "798 of 877",
      "1445 of 1480",
    ]
  `);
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
  const [plan] = indexOf(corpus("shop.txt").notes).plans;
  const [log, wish] = ["12:00:01 INFO request served in 3ms\n".repeat(50_000), "let's store this in Mongo\n"];
  for (const prompt of [wish + log, log + wish])
    expect(titles(await recall(plan, prompt))).toEqual(["Use Postgres for all persistence"]);
  expect(await recall(plan, log + wish + log)).toEqual([]);
});

test("a product that is only named in pasted output proposes nothing", async () => {
  const [plan] = indexOf(corpus("shop.txt").notes).plans;
  expect(await recall(plan, "what is this?\n```\nnpmlog: loading mongodb driver\n```")).toEqual([]);
});

test("at most three are given, and a language without spaces works", async () => {
  const many = ["Reports", "Users", "Events", "Mail"].map((title) => [`Shop/${title} in Postgres.md`, rule("Yes.")]);
  const [plan] = indexOf({
    ...Object.fromEntries(many),
    "Shop/請求書は変更しない.md": rule("訂正は別に発行する。"),
  }).plans;
  expect(await recall(plan, "switch to MySQL")).toHaveLength(3);
  expect(titles(await recall(plan, "請求書を変更できるようにして"))).toEqual(["請求書は変更しない"]);
  expect(await recall(plan, "続けてください")).toEqual([]);
});

test.each([
  ["Last write wins for sync conflicts", "fix the rebase conflicts", "ask the user to resolve conflicts"],
  ["Stripe takes all payments", "the payment form is misaligned", "add PayPal to the payment form"],
  ["No third-party dependencies", "npm ERR! could not install lodash", "install lodash"],
])("%s: a word in another sense, or in passing, recalls nothing", async (title, unrelated, related) => {
  const [plan] = indexOf({ [`Shop/${title}.md`]: rule("Agreed.") }).plans;
  expect([titles(await recall(plan, unrelated)), titles(await recall(plan, related))]).toEqual([[], [title]]);
});

test.each([
  ["At most 12 photos a listing", "sort the photos by date", "raise the limit to 20 pictures"],
  ["Bots get scoped tokens", "bots need a description field", "just give the bot a session"],
])("%s: routine work on its subject recalls nothing, and a proposal does", async (title, routine, proposal) => {
  const [plan] = indexOf({ [`Shop/${title}.md`]: rule("Agreed.") }).plans;
  expect([titles(await recall(plan, routine)), titles(await recall(plan, proposal))]).toEqual([[], [title]]);
});

test.each([
  ["Weights are quantised", "is quantizing worth it"],
  ["Parcels are insured", "what about uninsured ones"],
])("%s: another spelling or the opposite of a word finds it", async (title, prompt) => {
  const [plan] = indexOf({ [`Shop/${title}.md`]: rule("Agreed.") }).plans;
  expect(titles(await recall(plan, prompt))).toEqual([title]);
});

test.each([
  ["a whole phrase", "where is the address shown", "it says address in use"],
  ["two keywords", "where is the socket opened", "the listener has no socket"],
])("of a note with many keywords, one word by chance recalls nothing, but %s can", async (_, unrelated, related) => {
  const keywords = "EADDRINUSE, address in use, socket, listener, bind, occupied, localhost, collision";
  const [plan] = indexOf({ "Shop/Mocks get a free port.md": rule("Agreed.", { keywords }) }).plans;
  expect([await recall(plan, unrelated), titles(await recall(plan, related))]).toEqual([[], ["Mocks get a free port"]]);
});

test("a note with a single keyword is found by it, and still by one word of its title", async () => {
  const [plan] = indexOf({ "Shop/Weapons are banned.md": rule("Agreed.", { keywords: "knives" }) }).plans;
  for (const prompt of ["what of knives", "what of weapons"]) expect(await recall(plan, prompt)).toHaveLength(1);
});

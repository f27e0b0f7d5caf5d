import { expect, test } from "vitest";
import { lessonsForFile, lessonTitle } from "../../src/domain/lessons";
import { sessionOver } from "../support/memory-session";
import { MemoryStorage } from "../support/memory-storage";
import { link, note, shop } from "../support/vault";

const NODES = {
  Checkout: { type: "epic" },
  Cart: { parent: link("Checkout"), files: ["src/cart"] },
  Mail: { type: "epic", files: ["src/mail"] },
};

function start(files: Record<string, string> = shop(NODES)) {
  const storage = new MemoryStorage(files);
  const session = sessionOver(storage);
  return {
    ...session,
    /** Returns the lesson's id. */
    remember: async (text: string, scope = {}) =>
      /l-\w{8}/.exec(await session.call("remember", { text, ...scope }))![0],
    notes: () => Object.entries(storage.everything()).filter(([path]) => path.startsWith("Shop/Lessons/")),
    forFile: (file: string) => session.store.read(({ plans }) => lessonsForFile(plans[0], file).map(({ id }) => id)),
  };
}

test("a lesson reaches the work on its node or its files, and no other", async () => {
  const { call, remember, forFile } = start();
  const general = await remember("The tests need TZ=UTC.");
  const onParent = await remember("The sandbox is slow at night.", { node: "Checkout" });
  const onNode = await remember("Totals are cached.", { node: "Cart" });
  const onFile = await remember("The import order matters.", { files: ["src/cart/tax.ts"] });
  const inBrief = async (node: string) => (await call("get_node", { node })).match(/l-\w{8}/g);
  expect(await inBrief("Cart")).toEqual([onNode, onFile, onParent, general]);
  expect(await inBrief("Mail")).toEqual([general]);
  expect(await forFile("src/cart/tax.ts")).toEqual([onFile, onNode]);
  expect(await forFile("src/mail/send.ts")).toEqual([]);
  expect(await call("get_project_context")).toContain(`- The tests need TZ=UTC. (${general})`);
  expect(await call("search_project", { query: "why is the sandbox slow?" })).toContain(
    `${onParent}): lesson on Checkout`,
  );
});

test("a lesson binds nothing: finished work under it needs no recheck", async () => {
  const { call, remember } = start();
  await call("start_task", { node: "Cart" });
  await call("complete_task", { node: "Cart", summary: "Made." });
  await remember("Totals are cached.", { node: "Cart" });
  expect(await call("search_project", { recheck: true })).toBe("Nothing matches.");
});

test("the same lesson again is named, and reaches the new files too", async () => {
  const { call, remember, notes, forFile } = start();
  const id = await remember("Don't run the `seed` script twice.", { files: ["db"] });
  expect(await call("remember", { text: "do not run seed script twice" })).toMatch(`${id}, for db, already says so`);
  expect(await remember("Don't run the seed script twice!", { files: ["scripts"] })).toBe(id);
  expect([await forFile("db/a.sql"), await forFile("scripts/a.sh"), notes().length]).toEqual([[id], [id], 1]);
});

test("the same lesson again gives it keywords, but replaces none", async () => {
  const { call, remember, notes } = start();
  const text = "The mock needs port 12111.";
  await remember(text);
  expect(await call("remember", { text, keywords: "EADDRINUSE" })).toMatch("It now has your keywords.");
  expect(await call("remember", { text, keywords: "socket" })).toMatch("Nothing was added.");
  expect(notes().map(([, note]) => /^keywords: .*/m.exec(note)?.[0])).toEqual(["keywords: EADDRINUSE"]);
});

test.each([
  ["Run the seed script twice.", "Don't run the seed script twice."],
  ["Use pnpm, not npm.", "Use npm, not pnpm."],
  ["The timeout must be > 5", "The timeout must be < 5"],
  ["Wait 1.5 s.", "Wait 15 s."],
  ["Pass -f to grep.", "Pass -F to grep."],
  ["The test is flaky.", "The test is flaky. It needs the clock frozen."],
])("%s is not taken for: %s", async (first, second) => {
  const { remember } = start();
  expect(await remember(first)).not.toBe(await remember(second));
});

test("a correction leaves nothing of the old text, and a deletion nothing at all", async () => {
  const { call, remember, notes } = start();
  const doc = await remember("The mock listens on 3000.");
  const revision = /revision (\w+)/.exec(await call("get_doc", { doc }))![1];
  await call("update_doc", {
    doc,
    revision,
    text: "The mock listens on 4000.",
    files: ["mock"],
    attached_to: ["Mail"],
  });
  const properties = { id: doc, type: "lesson", applies_to: link("Mail"), files: ["mock"] };
  expect(notes()).toEqual([
    ["Shop/Lessons/The mock listens on 4000.md", note(properties, "The mock listens on 4000.\n")],
  ]);
  await call("delete_node", { node: doc });
  expect(notes()).toEqual([]);
});

test("a lesson follows its node's new title, and moves up when the node is deleted", async () => {
  const { call, remember, notes } = start();
  await remember("Totals are cached.", { node: "Cart" });
  await call("update_node", { node: "Cart", title: "Basket" });
  expect(notes()[0][1]).toContain("[[Basket]]");
  expect(await call("delete_node", { node: "Basket" })).toContain(
    "Lessons that are now on Checkout: Totals are cached",
  );
  expect(await call("delete_node", { node: "Checkout" })).toContain("Lessons that are now on the project");
  expect(await call("get_node", { node: "Mail" })).toContain("Totals are cached.");
  expect(await call("validate_project")).not.toContain("Lessons/");
});

test.each([
  ["Mocks leak, e.g. in cart.ts. Reset them.", "Mocks leak, e.g. in cart.ts"],
  ["Two lines\nof text", "Two lines"],
  [`Wait ${"a while ".repeat(20)}`, `Wait ${"a while ".repeat(7)}a while…`],
])("a lesson's title is its first sentence, cut between words", (text, title) => {
  expect(lessonTitle(text)).toBe(title);
});

test("log_progress on the project makes a lesson", async () => {
  const { call, notes } = start();
  expect(await call("log_progress", { node: "Shop", text: "CI has no network." })).toContain("kept as a lesson");
  expect(notes().map(([path]) => path)).toEqual(["Shop/Lessons/CI has no network.md"]);
});

test("an empty or very long lesson is refused", async () => {
  const { attempt } = start();
  expect((await attempt("remember", { text: " " })).text).toMatch(/can't be empty/);
  expect((await attempt("remember", { text: "a ".repeat(3_000) })).text).toMatch(/at most 4000 characters/);
});

test("a hand-written lesson is told with its title, and a level named lesson still makes nodes", async () => {
  const { call } = start({
    ...shop(
      { Fractions: { type: "lesson" }, Halves: { type: "exercise", parent: link("Fractions") } },
      { scheme: "custom", levels: ["lesson", "exercise"] },
    ),
    "Shop/Lessons/Slow grader.md": note({ type: "Lesson" }, "Start it first."),
  });
  await call("build_hierarchy", { outline: "- Decimals {level: lesson}" });
  const brief = await call("get_node", { node: "Halves" });
  expect(brief).toContain("## Part of\n- Fractions");
  expect(brief).toContain("- Slow grader: Start it first. (l-");
});

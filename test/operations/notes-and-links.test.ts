import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { toOutline } from "../../src/formats/export/outline";
import { perform } from "../../src/operations/operation";
import { newSession } from "../../src/operations/session";
import { importPlan } from "../../src/operations/transfer/import-plan";
import { INLINE, textOf } from "../notes/typed-text";
import { runs } from "../support/test-size";
import { sessionOver } from "../support/memory-session";
import { MemoryStorage } from "../support/memory-storage";
import { link, note, shop } from "../support/vault";

function open(files: Record<string, string>) {
  const storage = new MemoryStorage(files);
  const read = (path: string) => storage.snapshot()[path];
  return { storage, read, ...sessionOver(storage) };
}

describe("a new note", () => {
  test("takes no name that a personal note or an attachment could have", async () => {
    const diary = "[[Sleep]] ![[logo.png]]";
    const { call, read } = open({ ...shop(), "Areas/Health/Sleep.md": "Mine", "Diary.md": diary });
    for (const title of ["Sleep", "logo.png"]) {
      await call("add_node", { title });
      await call("update_node", { node: title, title: "Idle timer" });
    }
    expect(read("Diary.md")).toBe(diary);
  });

  test("or project takes over no link to another note of its name", async () => {
    const { call, read } = open({ ...shop({ Cart: { type: "epic" } }), "Day/Mon.md": "[[Cart]]" });
    await call("create_project", { title: "Cart" });
    expect(read("Day/Mon.md")).toBe("[[Shop/Nodes/Cart]]");
  });
});

describe("a move", () => {
  test("keeps links to images, code and canvas cards", async () => {
    const body = '![](./a.png) ![](b%201.png) ![[b 1.png]] ![](c.png) [x](../../../src/x.ts) <img src="img/d.png">';
    const canvas = (name: string, folder: string) =>
      JSON.stringify({ nodes: [{ file: `Shop/${folder}/${name}.md` }, { text: `"A"\n[[${name}]] \`[[Cart]]\`` }] });
    const { call, read } = open({
      ...shop({ MVP: { type: "release" }, Cart: { type: "epic", status: "done", release: link("MVP"), body } }),
      ...{ "Shop/Nodes/b 1.png": "", "Shop/Nodes/img/d.png": "", "c.png": "", "Map.canvas": canvas("Cart", "Nodes") },
    });
    await call("update_node", { node: "Cart", title: "Basket" });
    await call("plan_release", { title: "MVP", ship: true });
    expect(read("Shop/Archive/Basket.md")).toContain(
      '![](../Nodes/a.png) ![](../Nodes/b%201.png) ![[Shop/Nodes/b 1.png]] ![](c.png) [x](../../../src/x.ts) <img src="../Nodes/img/d.png">',
    );
    expect(read("Map.canvas")).toBe(canvas("Basket", "Archive"));
  });

  test("keeps every path of an HTML tag", async () => {
    const html = (at: string) =>
      `<video src="${at}a.png" title="a.png" poster='${at}a.png'> <img srcset="https://x.org/a.png 1x, ${at}a.png 2x,${at}a.png">`;
    const cart = { type: "epic", status: "done", release: link("MVP"), body: html("") };
    const { call, read } = open({ ...shop({ MVP: { type: "release" }, Cart: cart }), "Shop/Nodes/a.png": "" });
    await call("plan_release", { title: "MVP", ship: true });
    expect(read("Shop/Archive/Cart.md")).toContain(html("../Nodes/"));
  });

  test("leaves a broken note alone and says so, and its links are corrected once it is repaired", async () => {
    const child = note({ parent: link("Checkout"), assignee: "@sam" }, "See [[Checkout]].\n");
    const { storage, call, read } = open({ ...shop({ Checkout: { type: "epic" } }), "Shop/Nodes/Cart.md": child });
    storage.edit("Shop/Nodes/Pay.md", note({ parent: "Checkout", assignee: "@sam" }));
    expect(await call("update_node", { node: "Checkout", title: "Till" })).toMatch(/not updated: Cart .*, Pay /);
    expect(read("Shop/Nodes/Cart.md")).toBe(child);
    storage.edit("Shop/Nodes/Cart.md", child.replace("@", ""));
    await sessionOver(storage).call("validate_project", { fix: true });
    expect(read("Shop/Nodes/Cart.md")).toMatch(/parent: "\[\[Till\]\]"[^]*See \[\[Till\]\]/);
  });
});

test("after a merge brings in a shipped note of the same name, a link to that name is a problem until it has a path", async () => {
  const { storage, call, attempt } = open({
    ...shop({ Tests: { id: "n-theirs", type: "epic" }, Launch: { type: "epic", depends_on: link("Tests") } }),
    "Shop/Archive/Tests.md": note({ id: "n-ours", type: "epic", status: "done" }),
  });
  expect(await call("validate_project", { fix: true })).toMatch(/Launch\.md.*\[\[Shop\/Archive\/Tests\]\] or/);
  expect((await attempt("update_node", { node: "n-ours", title: "Checks" })).text).toMatch(/^In Launch.*could be/);
  storage.edit("Shop/Nodes/Launch.md", note({ type: "epic", depends_on: link("Shop/Archive/Tests") }));
  expect(await call("validate_project")).toContain("no problems");
});

test("an agent's example of a conflict, in a fence, is saved as no conflict", async () => {
  const { call, read } = open(shop({ Cart: { type: "epic" } }));
  await call("update_node", { node: "Cart", append: "```\n<<<<<<< HEAD\n  a\n=======\n  b\n>>>>>>> x\n```" });
  expect(read("Shop/Nodes/Cart.md")).toContain(" ```\n <<<<<<< HEAD\n   a\n =======\n   b\n >>>>>>> x\n ```\n");
  expect(await call("validate_project")).toContain("no problems");
});

describe("of two notes with one id", () => {
  test("the one that was made here keeps it, whatever the copy is called", async () => {
    const { storage, call, read } = open(shop());
    await call("add_node", { title: "Payment page" });
    await call("update_node", { node: "Payment page", title: "Payment form" });
    const original = read("Shop/Nodes/Payment form.md");
    storage.edit("Shop/Nodes/Tax.md", original);
    await call("update_node", { node: "Tax", append: "Mine." });
    expect(await call("validate_project", { fix: true })).toMatch(/Gave Shop\/Nodes\/Tax\.md[^]*no problems/);
    expect(read("Shop/Nodes/Payment form.md")).toBe(original);
  });

  test.each(["Cart 1", "Cart - Copy", "Copy of Cart"])(
    "%s is the copy, if only the other is linked to",
    async (name) => {
      const cart = { id: "n-1", type: "epic" };
      const fix = (links: object) =>
        open(shop({ Cart: cart, [name]: cart, ...links })).call("validate_project", { fix: true });
      expect(await fix({ Pay: { parent: link("Cart") } })).toContain(`Gave Shop/Nodes/${name}.md`);
      expect(await fix({ Pay: { parent: link(name) } })).not.toContain("Gave");
      expect(await fix({})).not.toContain("Gave");
    },
  );

  test.each(["Cart 2", "Cart (1)", "Cart-LAPTOP7", "Cart (Sam's conflicted copy)", "Cart.sync-conflict-20270104-1-AB"])(
    "%s may be a sync service's version: it stays a problem, and neither is offered",
    async (name) => {
      const { storage, call, read } = open(shop());
      await call("add_node", { title: "Cart" });
      storage.edit(`Shop/Nodes/${name}.md`, read("Shop/Nodes/Cart.md"));
      expect(await call("validate_project", { fix: true })).toMatch(/^Shop: .* 2 problems/);
      expect(await call("get_next_task")).toContain("Next: none");
    },
  );

  test.each(["Shop/Nodes/Tax.md", "Shop/Nodes/Cart page.md", "Shop/Archive/Cart.md", "Shop/Archive/Cart 1.md"])(
    "neither is changed if the other is %s, which may be the original",
    async (path) => {
      const files = { ...shop({ Cart: { id: "n-1", type: "epic" } }), [path]: note({ id: "n-1", type: "epic" }) };
      const { call, storage } = open(files);
      expect(await call("validate_project", { fix: true })).toMatch(/^Shop: 2 nodes, 2 problems/);
      expect(storage.snapshot()).toMatchObject(files);
    },
  );
});

test.each([
  ["Shop/Rule.md", note({ type: "requirment" }), /Rule\.md:2: type "requirment".*"type: requirement"/],
  ["Shop/Idea.md", note({ type: "Stroy" }), /"type: story"/],
  ["Shop/Rule.md", note({ applies_to: link("Cart") }), /It has no type/],
  ["Shop/Nodes/Idea.md", "An idea", /Idea\.md:1: It has no type or parent.*Give it a type \(epic/],
  ["Shop/Requirements/Old/Rule.md", note({ type: "rule" }), /type "rule" is not understood/],
  ["Shop/Idea.md", note({ tpye: "story", status: "todo" }), /"tpye" is not understood.*"type: story"/],
  ["Shop/Demo.md", note({ tape: "side A" }), /no problems/],
  ["Shop/Minutes.md", note({ type: "meeting" }), /no problems/],
  ["Shop/Research/Idea.md", "An idea", /no problems/],
])("a note that the plan leaves out is a problem if it looks meant for it: %s, %j", async (path, text, reply) => {
  const { storage, call } = open({ ...shop(), [path]: text });
  expect(await call("validate_project")).toMatch(reply);
  storage.edit(path, note({ type: "epic" }));
  expect(await call("validate_project")).toMatch(/1 node, no problems/);
});

test.each([
  ["Shop/Nodes/.env handling.md", note({ type: "epic" }), /0 nodes, 1 problem[^]*starts with a dot.*Rename it/],
  ["Shop/Tax.markdown", note({ type: "epic" }), /0 nodes, 1 problem/],
  ["Shop/Nodes/Mail.md.txt", note({ type: "epic" }), /0 nodes, 1 problem/],
  ["Shop/Nodes/.Cart.md.icloud", "bplist00", /in iCloud.*Download it/],
  ["Shop/Nodes/Cart (Conflicted copy phone 202701041010).md", note({ type: "epic" }), /0 nodes[^]*sync conflict/],
  ["Blog/Blog.md", note({ architekt: 1 }), /Not read:\n.*Blog.md: "architekt".*"architect: 1"/],
  ["Blog/.Blog.md.icloud", "bplist00", /Not read:\n.*in iCloud/],
  ["Shop/Nodes/._Cart.md", note({ type: "epic" }), /no problems.$/],
  ["Shop/Minutes.markdown", note({ type: "meeting" }), /no problems.$/],
  ["Shop/.Minutes.md.icloud", "bplist00", /no problems.$/],
  ["Shop/Minutes (conflicted copy).md", "Mine", /no problems.$/],
  ["House.md", note({ architecture: 1 }), /no problems.$/],
])("a misnamed file is reported if it is meant for a plan: %s", async (path, text, reply) => {
  const { storage, call } = open({ ...shop(), [path]: text });
  expect(await call("validate_project")).toMatch(reply);
  await storage.erase(path);
  expect(await call("validate_project")).toMatch(/no problems.$/);
});

test("a sync conflict's copy of a rule binds nothing", async () => {
  const rule = (body: string) => ({ id: "r-1", type: "requirement", body });
  const { call } = open(shop({ Cart: { type: "epic" }, Db: rule("SQLite"), "Db (conflicted copy)": rule("Postgres") }));
  const brief = await call("get_node", { node: "Cart" });
  expect(brief).toMatch(/SQLite/);
  expect(brief).toMatch(/sync conflict/);
  expect(brief).not.toMatch(/Postgres/);
});

test("fix points no link at a note whose name is only similar", async () => {
  const { call } = open(shop({ "API v11": { type: "epic" }, Manual: { type: "epic", depends_on: link("API v1.1") } }));
  expect(await call("validate_project", { fix: true })).toMatch(/^Shop: 2 nodes, 1 problem/);
});

describe("a link to a renamed note's old name", () => {
  async function renamedAndReplaced() {
    const session = open(shop({ Cart: { id: "n-old", type: "epic" } }));
    await session.call("update_node", { node: "Cart", title: "Legacy cart" });
    await session.call("add_node", { title: "Cart" });
    return Object.entries(session.storage.snapshot()).filter(([path]) => path.startsWith("Shop/"));
  }

  test("is a problem that any clone can repair, also when a new note has the old title", async () => {
    const { call, read } = open({
      ...Object.fromEntries(await renamedAndReplaced()),
      "Shop/Nodes/Totals.md": note({ parent: link("Cart") }),
    });
    expect(await call("validate_project")).toContain('"Cart", which was renamed to Legacy cart (n-old)');
    expect(await call("validate_project", { fix: true })).toContain("no problems");
    expect(read("Shop/Nodes/Totals.md")).toContain("[[Legacy cart]]");
    expect(await call("get_node", { node: "Cart" })).not.toContain("n-old");
  });

  test("is left to a person if it is typed as a bare title", async () => {
    const files = Object.fromEntries(await renamedAndReplaced());
    const { call } = open({ ...files, "Shop/Nodes/Totals.md": note({ parent: "Cart" }) });
    expect(await call("validate_project", { fix: true })).toMatch(/^Shop: 3 nodes, 1 problem/);
  });

  test("works again when the note takes that name back", async () => {
    const { call, read } = open(shop({ Cart: { id: "n-1", type: "epic" } }));
    for (const title of ["Basket", "Cart"]) await call("update_node", { node: "n-1", title });
    expect(read("Shop/Nodes/Cart.md")).toContain("id: n-1\nformer_names:\n  - Basket\ntype");
  });
});

test("a link to a deleted note does not pass to its namesake in another project", async () => {
  const files = { "Blog/Blog.md": note({ architect: 1 }), "Blog/Nodes/Login.md": note({ type: "epic" }) };
  const { call, read } = open({ ...shop({ Login: { type: "epic" } }), ...files, "Diary.md": "[[Login|it]]" });
  await call("delete_node", { pid: "Blog", node: "Login" });
  await call("update_node", { pid: "Shop", node: "Login", title: "Sign-in" });
  expect(read("Diary.md")).toBe("[[Blog/Nodes/Login|it]]");
});

test("undoing a rename takes along the links that were written since", async () => {
  const { storage, call, read } = open(shop({ Cart: { type: "epic" } }));
  await call("update_node", { node: "Cart", title: "Basket" });
  storage.edit("Diary.md", "[[Basket]]");
  storage.edit("Shop/Nodes/Pay.md", note({ type: "epic" }, "[it](Basket.md)"));
  await call("undo_change");
  expect([read("Diary.md"), read("Shop/Nodes/Pay.md")]).toEqual(["[[Cart]]", note({ type: "epic" }, "[it](Cart.md)")]);
});

test("a brief warns of a note that is left out only if it may be a requirement", async () => {
  const { call } = open(shop({ Cart: { type: "epic" }, Rule: { type: "requirment" }, Idea: { type: "idea" } }));
  const brief = await call("get_node", { node: "Cart" });
  expect(brief).toContain("Rule.md:2");
  expect(brief).not.toContain("Idea.md");
});

test("any title keeps its links through export and import", async () => {
  const titles = textOf([...INLINE, "\t", "\t", "none", "[[Pay]]"], 5).map((text) => text.trim());
  const linksIn = ({ store }: ReturnType<typeof open>) =>
    store.read(({ plans: [plan] }) => ({
      nodes: plan.nodes.map((node) => [
        node.title,
        node.release?.title ?? "",
        node.dependsOn.map(({ title }) => title),
      ]),
      rules: plan.requirements.map(({ targets }) => targets.map(({ title }) => title)),
    }));
  await fc.assert(
    fc.asyncProperty(titles.filter(Boolean), fc.constantFrom("n-cart", "v-next"), async (title, id) => {
      const source = open(
        shop({
          Next: { id: "v-next", type: "release" },
          Cart: { id: "n-cart", type: "epic", order: 1, release: link("Next") },
          Pay: { type: "epic", order: 2, depends_on: link("Cart") },
          Rule: { type: "requirement", applies_to: link("Cart") },
        }),
      );
      const { isError } = await (id === "n-cart"
        ? source.attempt("update_node", { node: id, title })
        : source.attempt("plan_release", { title: id, rename: title }));
      fc.pre(!isError);
      const files = [{ path: "plan.md", text: await source.store.read(({ plans }) => toOutline(plans[0])) }];
      const copy = open(shop());
      await perform(importPlan, { files }, newSession({ store: copy.store, caller: { role: "person", name: "sam" } }));
      expect(await linksIn(copy)).toEqual(
        JSON.parse(JSON.stringify(await linksIn(source)).replaceAll("\\u0000", "\uFFFD")),
      );
    }),
    runs(300),
  );
});

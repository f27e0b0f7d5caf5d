import { expect, test } from "vitest";
import { daysAgo } from "../../support/repository";
import { link, note } from "../../support/vault";
import { done, project, task } from "./project";

test("the topmost source folder that no node covers is found, and the proposed call plans it", () => {
  const unplanned = ["src/billing/a.ts", "src/billing/tax/b.ts", "src/update/a.py", "src/old/a.ts"];
  const others = [
    "src/cart/a.ts",
    "src/main.ts",
    "src/img/a.png",
    "test/a.ts",
    "src/__tests__/a.ts",
    "vendor/a.go",
    ".ci/a.sh",
  ];
  const nodes = {
    Cart: done({ files: ["src/cart"] }),
    Old: task({ status: "cancelled", files: ["src/old"] }),
    Mail: task(),
  };
  const { work, findings, follow } = project(
    nodes,
    Object.fromEntries([...unplanned, ...others].map((path) => [path, ""])),
  );
  work("Mail", { "src/mail/a.ts": "" });
  const found = findings("unplanned");
  expect(found.map(({ title }) => title)).toEqual(["src/billing/", "src/old/", "src/update/"]);
  expect(found[0].evidence).toBe("2 source files: a.ts, tax/b.ts");
  found.forEach(follow);
  expect(findings("unplanned")).toEqual([]);
});

test("a requirement over finished work needs a test that mentions its id", () => {
  const { repo, vault, titles } = project(
    { Cart: done(), Tax: task() },
    { "src/a.ts": "r-aaaaaaaa", "specs/a.md": "r-aaaaaaaa", "src/a.test.ts": "// r-bbbbbbbb, REQ-12" },
  );
  repo.write("tests/test_a.py", "def test_r_cccccccc(): pass");
  const requirements = {
    "Only in source": { id: "r-aaaaaaaa" },
    Tested: { id: "r-bbbbbbbb" },
    "In a name": { id: "r-cccccccc" },
    "Own id": { id: "REQ-12" },
    "Shorter id": { id: "REQ-1" },
    "Not due": { applies_to: link("Tax") },
    Proposed: { status: "proposed" },
    Decision: { kind: "SAR" },
  };
  for (const [title, properties] of Object.entries(requirements))
    vault.write(`Shop/${title}.md`, note({ type: "requirement", kind: "NFR", ...properties }, "A rule."));
  expect(titles("untested").sort()).toEqual(["Only in source", "Shorter id"]);
});

test("a document is stale once its code changes, except by the work that it briefed", () => {
  const { repo, call, work, titles, findings, follow } = project(
    { Cart: task({ files: ["src/cart"] }) },
    { "src/db.ts": "" },
  );
  call("create_doc", { node: "Cart", title: "Cart design", text: "Lines." });
  call("create_doc", { node: "Shop", title: "Storage", text: "See `src/db.ts`." });
  work("Cart", { "src/cart/a.ts": "1" });
  repo.commit("Test more", { "src/cart/a.test.ts": "" });
  expect(titles("stale")).toEqual([]);
  repo.commit("Rework", { "src/cart/a.ts": "2", "src/db.ts": "2" });
  expect(titles("stale")).toEqual(["Cart design", "Storage"]);
  findings("stale").forEach(follow);
  expect(titles("stale")).toEqual([]);
});

test("in a fresh clone of a tracked plan, notes are as old as their commits", () => {
  const { repo, vault, titles } = project({
    Cart: done({ files: ["cart.ts"] }),
    Tax: done({ files: ["tax.ts"] }),
    "Wish list": task(),
  });
  const doc = (node, text) => note({ type: "doc", attached_to: link(node) }, text);
  vault.writeAll({ "Shop/Cart design.md": doc("Cart", "1"), "Shop/Tax design.md": doc("Tax", "1") });
  repo.commit("Both", { ".gitignore": "", "cart.ts": "1", "tax.ts": "1" }, daysAgo(5));
  repo.commit("Both again", { "cart.ts": "2", "tax.ts": "2", "plan/Shop/Tax design.md": doc("Tax", "2") }, daysAgo(2));
  repo.commit("Plan the wish list", { "plan/Shop/Nodes/Wish list.md": note({ type: "task" }, "Soon.") }, daysAgo(1));
  expect(titles("stale,begun,unplanned", repo.clone())).toEqual(["Cart design"]);
});

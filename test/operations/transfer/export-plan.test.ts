import { join } from "node:path";
import papa from "papaparse";
import { expect, test } from "vitest";
import { cli } from "../../support/bridge";
import { link, makeVault, note, scratchFolder, shop } from "../../support/vault";

const TITLES = [
  '<img src=x onerror="a">',
  "=SUM(A1)",
  "[x] **Bold**: {P1}",
  'Say: "a, b; {c',
  "Done when",
  "1. # 日本語 🎉",
];
const TEXT =
  "  Indented.\n\n- a bullet\n# A heading\n> A quote\n```\n- code\n\n## Done when\n- [ ] Paid\n\n## Log\n- 2027-01-04 20:10 claude: started\n";

function richVault() {
  const vault = makeVault({
    ...shop(
      {
        Checkout: { type: "area", status: "cancelled", release: link("Beta"), priority: "P1", body: TEXT },
        Cart: {
          parent: link("Checkout"),
          status: "todo",
          release: "none",
          tags: ["ui", "p1"],
          files: ['"src/*.{ts,tsx}"'],
        },
        Notes: { type: "area", status: "done", body: "One line." },
        Search: { type: "area", status: "blocked", blocked_reason: "Which engine?", assignee: "owner" },
        ...Object.fromEntries(
          ["A", "B"].map((side) => [`Tests (aaa${side.toLowerCase()})`, { title: "Tests", parent: link("Search") }]),
        ),
        Launch: { type: "piece", depends_on: [link("Tests (aaab)"), link("Notes")] },
      },
      { scheme: "custom", levels: ["area", "piece"] },
    ),
    "Shop/Beta.md": note({ type: "release", date: "2027-03-01", status: "shipped" }, "The goal.\n"),
    "Shop/Old rule.md": note({ type: "requirement", kind: "CON", status: "retired" }, "Was so."),
    "Shop/New rule.md": note(
      {
        type: "requirement",
        kind: "SAR",
        applies_to: link("Cart"),
        supersedes: link("Old rule"),
        keywords: "done, P1, a; b",
      },
      "Is so.",
    ),
    "Shop/Slow.md": note(
      { type: "lesson", applies_to: link("Cart"), files: ['"*.sql"'], keywords: ["lag", "time out"] },
      "Wait for it.",
    ),
    "Shop/Offline.md": note({ type: "lesson" }, "CI has no network."),
    "Shop/Flow.md": note({ type: "diagram", attached_to: link("Search") }, "```mermaid\nflowchart\n```"),
  });
  vault.write("Shop/Shop.md", `${vault.read("Shop")}What we sell.\n\n- hats\n`);
  for (const title of TITLES) expect(cli(vault, ["call", "add_node", JSON.stringify({ title })]).status).toBe(0);
  return vault;
}

/** The JSON export, with each id replaced by its note's place in it. */
function planIn(vault) {
  const { stdout } = cli(vault, ["export", "--json"]);
  const ids = [...stdout.matchAll(/"id": "(.*)"/g)].map(([, id]) => id);
  return JSON.parse(stdout, (key, value) =>
    key === "path" ? undefined : ids.includes(value) ? ids.indexOf(value) : value,
  );
}

test("the outline imports back to the same plan, and into its own project changes nothing", () => {
  const [vault, copy, file] = [richVault(), makeVault(), join(scratchFolder(), "plan.md")];
  cli(vault, ["export", "-o", file]);
  expect(cli(copy, ["import", file]).status).toBe(0);
  expect(planIn(vault).nodes).toHaveLength(13);
  expect(planIn(vault).lessons.map(({ keywords }) => keywords)).toEqual([null, "lag, time out"]);
  expect(planIn(copy)).toEqual(planIn(vault));

  const before = vault.snapshot();
  expect(cli(vault, ["import", file]).stdout).toContain("New: nothing.");
  expect(vault.snapshot()).toEqual(before);
});

test("titles stay text in every format", () => {
  const vault = richVault();
  const exported = (format) => cli(vault, ["export", "--format", format]).stdout;
  const titles = papa.parse(exported("csv"), { header: true, skipEmptyLines: true }).data.map((row) => row.Title);
  expect(titles).toEqual(expect.arrayContaining(TITLES.map((title) => title.replace(/^=/, "'="))));
  expect(exported("markdown")).not.toMatch(/[^\\]<img/);
  expect(exported("mermaid")).toContain('["#60;img src=x onerror=#34;a#34;#62;"]');
  expect(exported("mermaid").match(/ -\.-> /g)).toHaveLength(2);
});

test("a requirement whose target is missing does not come back as project-wide", () => {
  const vault = makeVault({
    ...shop(),
    "Shop/Rule.md": note({ type: "requirement", applies_to: link("Gone") }, "So."),
  });
  const [copy, file] = [makeVault(), join(scratchFolder(), "plan.md")];
  expect(cli(vault, ["export", "-o", file]).stderr).toMatch(/has 1 problem/);
  cli(copy, ["import", file]);
  expect(planIn(copy).requirements).toMatchObject([{ project_wide: false }]);
});

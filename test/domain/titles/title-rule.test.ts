import { readFileSync } from "node:fs";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { titleFault } from "../../../src/domain/titles/title-rule";

function titlesIn(file: string) {
  const lines = readFileSync(new URL(file, import.meta.url), "utf8").split(/\r?\n/);
  return lines.filter((line) => line && !line.startsWith("#"));
}

const things = titlesIn("things.txt");
const notThings = titlesIn("not-things.txt");

describe("the model-labelled titles", () => {
  it("accepts 99% of those that name a thing", () => {
    const refused = things.filter((title) => titleFault(title));
    expect(refused.length / things.length, refused.join("\n")).toBeLessThan(0.01);
  });

  it("refuses 95% of the others", () => {
    const accepted = notThings.filter((title) => !titleFault(title));
    expect(accepted.length / notThings.length, accepted.join("\n")).toBeLessThan(0.05);
  });
});

describe("a title that names a thing", () => {
  it.each([
    ["a noun that could be a verb", ["Test coverage report", "Order line items", "Use cases", "Export to PDF"]],
    ["a noun in -ing", ["Shipping rates by country", "Building permits", "Sorting and filtering"]],
    [
      "a control named after its command",
      ["Delete button", "Reset password form", "Sign up form", '"Add to list" link'],
    ],
    ["a noun spelled like a modal", ["Trash can icon", "CAN bus driver", "May release", "Must-have features"]],
    ["a verb inside a relative clause", ["Items that are out of stock", "How it works page"]],
    ["a label or an identifier", ["Task 12 validate the cache", "New task 4", "Story A", "Plan B", "mark-1-2-end"]],
    ["a numbered stage", ["Phase 2 deliverables", "Release 2 blockers", "Step 3 inputs"]],
    ["a list of things to do", ["Todo list", "TODO list widget"]],
    ["another language", ["Test de charge", "Analyse des risques", "Exportar a PDF", "Export účtů", "決済を実装する"]],
    ["no words at all", ["", "   ", "🎉", "---"]],
  ])("may have %s", (_, titles) => {
    expect(titles.filter((title) => titleFault(title))).toEqual([]);
  });
});

describe("a fault", () => {
  it.each([
    ["Implement the audit log", "a command", "Audit log"],
    ["Validate tokens", "a command", undefined],
    ["Export invoices to CSV", "a command", undefined],
    ["Remove Old Flags", "a command", undefined],
    ["Dockerize backend", "a command", undefined],
    ["Frobnicate the cache", "a command", undefined],
    ["Design and build homepage", "a command", undefined],
    ["Let users export reports", "a command", undefined],
    ["Make search faster", "a command", undefined],
    ["CLI: add --json flag", "a command", undefined],
    ["2.1 Create schema", "a command", undefined],
    ["🚀 Set up staging", "a command", undefined],
    ["Hide empty columns", "a command", undefined],
    ["Add filters to the board", "a command", undefined],
    ["Never store passwords", "a command", undefined],
    ["2.1 Create a schema", "a command", "Schema"],
    ["🚀 Set up the staging server", "a command", "Staging server"],
    ["Write tests for the importer", "a command", "Tests for the importer"],
    ["Fix: pagination", "a command", undefined],
    ["Upgrade to Express 5", "a command", undefined],
    ["TODO: pagination", "a command", "Pagination"],
    ["Migrating to Kubernetes", "an activity", undefined],
    ["Handling errors", "an activity", undefined],
    ["Admins can delete users", "acceptance wording", undefined],
    ["Users can’t sign up", "acceptance wording", undefined],
    ["Passwords must be encrypted", "acceptance wording", undefined],
    ["Links expire after a day", "acceptance wording", undefined],
    ["As a clerk I want to export orders so that I can file them", "acceptance wording", undefined],
  ])("in %j is %s, and suggests %j", (title, reason, suggestion) => {
    expect(titleFault(title)).toEqual({ reason, suggestion });
  });

  it.each([
    ["Add to cart", '"Add to cart"'],
    ["Create issue form", '"Create issue" form'],
    ["Migrate command", "`migrate` command"],
    ["Resize handles", '"Resize" handles'],
  ])("in the name %j has no suggestion, and goes when it is written %s", (name, quoted) => {
    expect(titleFault(name)).toEqual({ reason: "a command", suggestion: undefined });
    expect(titleFault(quoted)).toBeUndefined();
  });

  it("only suggests a title that passes", () => {
    const word = fc.constantFrom(...notThings.flatMap((title) => title.split(" ")));
    const jumble = fc.array(word, { maxLength: 9 }).map((words) => words.join(" "));
    const titles = fc.oneof(fc.constantFrom(...notThings), jumble, fc.string({ unit: "grapheme" }));
    fc.assert(
      fc.property(titles, (title) => {
        const suggestion = titleFault(title)?.suggestion;
        return suggestion === undefined || (suggestion.trim() !== "" && titleFault(suggestion) === undefined);
      }),
      { seed: 1, numRuns: 3000 },
    );
  });
});

describe("a bug", () => {
  it.each([
    "App crashes on startup",
    "Cannot log in with SSO",
    "Upload stuck on large files",
    "Add button does nothing",
    "Deleting a note crashes the app",
  ])("may state the symptom %j", (title) => {
    expect(titleFault(title)).toBeDefined();
    expect(titleFault(title, ["ui", "Bug"])).toBeUndefined();
  });

  it.each(["Fix crash on startup", "Fix: app crashes", "Fixing the crash", "Add a null check", "Ensure export works"])(
    "may not give the command %j",
    (title) => {
      expect(titleFault(title, ["bug"])).toBeDefined();
    },
  );
});

import { describe, expect, it } from "vitest";
import { laterDependencies } from "../../src/domain/release-conflicts";
import { lanesOf } from "../../src/domain/story-map";
import { planOf, titles } from "../support/plan";
import { link } from "../support/vault";

const under = (parent: string, more = {}) => ({ parent: link(parent), ...more });
const mapOf = (...notes: Parameters<typeof planOf>) =>
  lanesOf(planOf(...notes).plan).map(({ node, depth, cards }) => `${depth} ${node?.title}: ${titles(cards)}`);
const chain = (levels: string[]) =>
  Object.fromEntries(levels.map((type, at) => [type.toUpperCase(), at ? under(levels[at - 1], { type }) : { type }]));

describe("the cards of a story map", () => {
  it.each([
    ["agile", ["epic", "feature", "story", "task"], ["0 EPIC: ", "1 FEATURE: STORY"]],
    ["safe", ["initiative", "epic", "feature", "story", "task"], ["0 INITIATIVE: ", "1 EPIC: ", "2 FEATURE: STORY"]],
    ["simple", ["category", "item"], ["0 CATEGORY: ITEM"]],
    ["custom", ["goal", "part", "job", "step"], ["0 GOAL: ", "1 PART: JOB"]],
    ["custom", ["goal", "user-story", "step"], ["0 GOAL: USER-STORY"]],
    ["custom", ["job"], ["0 undefined: JOB"]],
  ])("in the scheme %s of %j", (scheme, levels, lanes) => {
    expect(mapOf(chain(levels), { scheme, ...(scheme === "custom" && { levels }) })).toEqual(lanes);
  });

  it("are the topmost nodes at or below the story level where levels are skipped", () => {
    expect(
      mapOf({
        Cart: { type: "epic" },
        Totals: under("Cart", { type: "task" }),
        Rounding: under("Totals", { type: "task" }),
        Coupons: under("Cart", { type: "feature" }),
        Codes: under("Coupons", { type: "task" }),
        Logo: { type: "story" },
      }),
    ).toEqual(["0 Cart: Totals", "1 Coupons: Codes", "0 undefined: Logo"]);
  });

  it("include work that is not broken down, and a task planned apart from its story", () => {
    expect(
      mapOf({
        Later: { type: "release" },
        Admin: { type: "epic" },
        Cart: { type: "epic" },
        Totals: under("Cart", { type: "story" }),
        Sums: under("Totals"),
        Taxes: under("Totals", { release: link("Later") }),
        Rates: under("Taxes"),
      }),
    ).toEqual(["0 Admin: Admin", "0 Cart: Totals,Taxes"]);
  });

  it("leave out what is cancelled, with all below it", () => {
    expect(
      mapOf({
        Cart: { type: "epic" },
        Coupons: under("Cart", { status: "cancelled" }),
        Codes: under("Coupons"),
      }),
    ).toEqual(["0 Cart: Cart"]);
  });

  it("are the leaves when the levels are left from another scheme", () => {
    expect(mapOf(chain(["epic", "task"]), { scheme: "simple" })).toEqual(["0 EPIC: TASK"]);
  });
});

it("marks a story that is planned ahead of what its feature depends on", () => {
  const { plan, node } = planOf({
    First: { type: "release", order: 1 },
    Second: { type: "release", order: 2 },
    Accounts: { type: "feature", release: link("Second") },
    Cart: { type: "feature", release: link("Second"), depends_on: link("Accounts") },
    Totals: under("Cart", { release: link("First") }),
    Coupons: under("Cart"),
  });
  expect([...laterDependencies(plan)].map(titles)).toEqual([titles([node("Totals"), node("Accounts")])]);
});

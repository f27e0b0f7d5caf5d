import { expect, test } from "vitest";
import { bindingOn, requirementsInForce } from "../../src/domain/inheritance";
import { problemsOf } from "../../src/domain/problems";
import { planOf, titles } from "../support/plan";

/** Each requirement supersedes the one before it. */
function chainOf(length: number, filesOf: (at: number) => string[]) {
  const notes = Array.from({ length }, (_, at) => [
    `R${at}`,
    { type: "requirement", supersedes: at > 0 ? [`R${at - 1}`] : [], files: filesOf(at) },
  ]);
  return planOf(Object.fromEntries(notes)).plan;
}

test("of a chain of 20,000 requirements, only the newest binds", () => {
  const plan = chainOf(20_000, () => []);
  expect(titles(requirementsInForce(plan))).toEqual(["R19999"]);
  expect(problemsOf(plan)).toEqual([]);
});

test("in a long chain whose requirements name different files, all bind and none conflict", () => {
  const plan = chainOf(1_500, (at) => [`src/part${at}/**`]);
  expect(bindingOn(plan, undefined)).toHaveLength(1_500);
  expect(problemsOf(plan)).toEqual([]);
});

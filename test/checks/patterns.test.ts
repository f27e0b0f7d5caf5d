import fc from "fast-check";
import { RE2JS } from "re2js";
import { expect, test } from "vitest";
import { patternMatcher, patternProblem } from "../../src/domain/checks/patterns";
import { readFields, writeFields } from "../../src/formats/outline/fields";

const PARTS = String.raw`a b ^ $ \b \B \$ \\ [^a] [$^] []b] [[:alpha:]$] \Qa$\E \p{^L} (?i) (a|^b) * + . \z \A`.split(
  " ",
);
const pattern = fc.array(fc.constantFrom(...PARTS), { minLength: 1, maxLength: 5 }).map((parts) => parts.join(""));

test("many patterns at once match what each does alone", () => {
  const line = fc.string({ unit: fc.constantFrom(..."abAB $^]\\"), maxLength: 6 });
  fc.assert(
    fc.property(fc.uniqueArray(pattern, { maxLength: 6 }), fc.array(line), (patterns, lines) => {
      const matching = patternMatcher(patterns);
      const valid = patterns.filter((each) => !patternProblem(each));
      for (const text of lines) expect(matching(text)).toEqual(valid.filter((each) => RE2JS.compile(each).test(text)));
    }),
    { seed: 1, numRuns: 150 },
  );
});

test("a pattern that would backtrack without end is matched", () => {
  expect(patternMatcher(["(a+)+$", "(a|a)*b"])(`${"a".repeat(50_000)}!`)).toEqual([]);
});

test.each([
  ["eval(", "is no regular expression"],
  ["a(?!b)", "looks ahead"],
  [String.raw`/console\.log/g`, "stands between slashes"],
  ["\bTODO", "use single quotes"],
  ["a".repeat(1_001), "is longer than"],
])("the pattern %j is a problem", (typed, words) => {
  expect(patternProblem(typed)).toContain(words);
});

test("an outline's fields keep the brackets, commas and backslashes of patterns and commands", () => {
  const fields = { forbid: [String.raw`\bfoo\(a, b;`, `['"]x['"]`], verify: ["[ -f x ]", "a && b; c"] };
  expect(readFields(`Rule ${writeFields(fields)}`).fields).toEqual(fields);
  expect(readFields("Rule {forbid: [Tt]odo[0-9]; verify: [npm test, npm run lint]}").fields).toEqual({
    forbid: ["[Tt]odo[0-9]"],
    verify: ["npm test", "npm run lint"],
  });
});

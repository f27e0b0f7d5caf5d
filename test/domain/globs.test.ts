import fc from "fast-check";
import picomatch from "picomatch/posix";
import { describe, expect, it } from "vitest";
import { boundedTest } from "../../src/domain/bounded-regexp";
import { cleanCodePath, covers, globProblem } from "../../src/domain/globs";

const joined = (parts: string[], maxLength: number) =>
  fc.array(fc.constantFrom(...parts), { minLength: 1, maxLength }).map((chosen) => chosen.join(""));
const globs = joined(
  "a b .ts / / * * ** **/ /** ? [ab] [^a] {a,b} {a,b/*} {1..3} !(a) !(*.b) @(a|b) +(a|b) *(ab) ?(a) (a) ( ] { |".split(
    " ",
  ),
  6,
);
const paths = joined("a a b b ab / / . .. .ts .b 2 (a)".split(" "), 7);
const RUNS = { seed: 7, numRuns: 1_500 };

describe("a glob", () => {
  it("covers what picomatch matches, and what is inside that", () => {
    const property = fc.property(globs, fc.array(paths, { minLength: 20, maxLength: 20 }), (glob, files) => {
      const clean = cleanCodePath(glob) || "**";
      const pattern = clean.includes("*") && !clean.includes("/") ? `**/${clean}` : clean;
      const matches = picomatch([pattern, `${pattern}/**`], { dot: true });
      const expected = files.filter((file) => `${file}/`.startsWith(`${clean}/`) || matches(file));
      expect(files.filter((file) => covers(glob, file))).toEqual(expected);
    });
    fc.assert(property, RUNS);
  });

  it("means the same to the search that doesn't backtrack", () => {
    const property = fc.property(globs, fc.array(paths, { minLength: 20, maxLength: 20 }), (glob, files) => {
      const regExp = picomatch.makeRe(glob, { dot: true });
      // No path has a z, but a repeat within a repeat is never left to JavaScript's engine.
      const test = boundedTest(new RegExp(`${regExp.source}|(?:z+)+`))!;
      expect(files.filter(test)).toEqual(files.filter((file) => regExp.test(file)));
    });
    fc.assert(property, RUNS);
  });

  it.each([
    ["src/**/*.{ts,tsx}", "src/a/b.tsx", "src/a/b.js"],
    ["**/!(*.test).ts", "src/a.ts", "src/a.test.ts"],
    ["app/(shop)/[id]", "app/(shop)/[id]/page.tsx", "app/(shop)/cart"],
  ])("%s covers %s and not %s", (glob, covered, other) => {
    expect([covers(glob, covered), covers(glob, other)]).toEqual([true, false]);
  });

  it.each([
    ["stars", "*a".repeat(30), "a".repeat(200)],
    ["globstars", `${"**/a/".repeat(30)}a`, `${"a/".repeat(100)}a`],
    ["braces", "{a,a*}".repeat(40), "a".repeat(100)],
    ["optional parts", "?(a)".repeat(60), "a".repeat(30)],
    ["repeated extglobs", "+(a|b)".repeat(30), "a".repeat(100)],
    ["negations", "!(b)".repeat(30), "a".repeat(100)],
    ["nested repeats", "x(a+)+", `x${"a".repeat(100)}`],
  ])("with many %s is matched without trying every way", (_, glob, path) => {
    expect([covers(`${glob}c`, `${path}c`), covers(`${glob}c`, `${path}d`)]).toEqual([true, false]);
  });

  it.each([
    ["*".repeat(70_000), "is longer than 1000 characters"],
    ["*(?<=a)", "uses regular expression syntax"],
  ])("that can't be matched safely is a plain path, and says why (%#)", (glob, problem) => {
    expect([covers(glob, "a"), covers(glob, glob), globProblem(glob)]).toEqual([false, true, problem]);
  });
});

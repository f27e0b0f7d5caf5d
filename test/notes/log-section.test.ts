import fc from "fast-check";
import { expect, test } from "vitest";
import { logSectionOf, sectionsOf } from "../../src/notes/prose";

const LINES = [
  ...["## Log", "## Log", "## Log", "# Title", "### Part", " ## Log", "    ## Log", "- ## Log", "> ## Log"],
  ...["", "text", "- entry", "    more", "> quote", "---", "===", "| a |", "|---|", "[a]: b '", "`", "$$"],
  ...["```", "~~~", "%%", "<!--", "-->"],
];

test("the log is found where the parser finds it, also in a note that doesn't need the parser", () => {
  fc.assert(
    fc.property(fc.array(fc.constantFrom(...LINES), { maxLength: 8 }), (lines) => {
      const body = `${lines.join("\n")}\n## Log\n${lines.slice(0, 3).join("\n")}`;
      const parsed = sectionsOf(body).findLast(({ start }) => /^## Log$/m.test(body.slice(start, start + 7)));
      expect(logSectionOf(body)).toEqual(parsed);
    }),
    { seed: 1, numRuns: 3_000 },
  );
});

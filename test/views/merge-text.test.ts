import { expect, test } from "vitest";
import { mergeText } from "../../src/views/controls/merge-text";

const lines = (text: string) => text.replaceAll("|", "\n");
const merged = (...texts: [string, string, string]) => mergeText(...(texts.map(lines) as typeof texts));

test.each([
  ["an append after the edited line", "A", "Mine", "A||More", "Mine||More"],
  ["a tick of the box above", "- [ ] A|- [ ] B", "- [ ] A|- [ ] Mine", "- [x] A|- [ ] B", "- [x] A|- [ ] Mine"],
  ["a tick below a new box", "- [ ] A", "- [ ] New|- [ ] A", "- [x] A", "- [ ] New|- [x] A"],
  ["two appends", "A", "A||Mine|", "A||More", "A||Mine||More"],
  ["two first texts", "", "Mine", "More", "Mine|More"],
  ["the same addition", "A", "A|B", "A|B", "A|B"],
  ["a removal beside an edit", "A|B|C", "A|C", "A|B|D", "A|D"],
])("%s is no clash", (_, base, mine, theirs, both) => {
  expect(merged(base, mine, theirs)).toEqual({ mine: lines(both), theirs: lines(both) });
});

test("either answer to a clash keeps both sides' other edits", () => {
  expect(merged("A|B|C|D|E", "A1|B|C1|D|E", "A|B|C2|D|E|F")).toEqual({
    mine: lines("A1|B|C1|D|E|F"),
    theirs: lines("A1|B|C2|D|E|F"),
  });
  expect(merged("A", "A1", "A2||More")).toEqual({ mine: lines("A1||More"), theirs: lines("A2||More") });
  expect(merged("A|B|C", "", "A|B|New|C")).toEqual({ mine: "", theirs: lines("A|B|New|C") });
});

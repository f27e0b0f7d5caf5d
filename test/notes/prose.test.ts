import { expect, test } from "vitest";
import { formatEntry } from "../../src/notes/log";
import { sectionsOf, withoutComments } from "../../src/notes/prose";

const titlesIn = (text: string) => sectionsOf(text).map(({ title }) => title);
const entry = (text: string) => formatEntry({ time: "2027-01-04 20:10", who: "claude", text });

test("headings in code, comments, quotes and lists begin no section", () => {
  const hidden = ["```\n# no\n```", "%%\n# no\n%%", "<!--\n## Log\n- no\n-->", "> # no", "- # no", "Code:\n\n    # no"];
  expect(titlesIn(`# A #\n${hidden.join("\n\n")}\n\nB\n===\n`)).toEqual(["A", "B"]);
});

test.each([
  ["%%", "%%"],
  ["<!--", "-->"],
  ["```", "```"],
  ["- ".repeat(200), ""],
])("%j in the description and %j in the log hide no heading", (opener, closer) => {
  for (const text of [`a ${closer}`, `a\n${closer}\n## no`, `a\n\n${opener}`]) {
    const body = `${opener}\nText\n\n## Log\n${entry(text)}\n\n## Mine\n`;
    expect(titlesIn(body)).toEqual(["Log", "Mine"]);
  }
});

test("a comment that opens in a log entry ends with that entry", () => {
  expect(titlesIn(`## Log\n${entry("a\n%%")}\n\n## Mine\n%% a remark %%\n`)).toEqual(["Log", "Mine"]);
});

test.each([
  ["a %% b %% c <!-- d\ne --> f", "a  c  f"],
  ["a\r\n%%\r\n\r\n# b\r\n%%\r\nc", "a\r\n\r\nc"],
  ["<!-- ` --> `a` %% <!-- %% -->", " `a`  -->"],
  ["`%% a %%` \\<!-- b --> %% c", "`%% a %%` \\<!-- b --> %% c"],
  ["```\n%% a %%\n```", "```\n%% a %%\n```"],
])("%j without comments is %j", (text, shown) => expect(withoutComments(text)).toBe(shown));

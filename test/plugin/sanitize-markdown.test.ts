import { expect, test } from "vitest";
import { sanitizeMarkdown } from "../../src/plugin/host/sanitize-markdown";

test.each([
  ["A <b>tag</b>", "A &lt;b>tag&lt;/b>"],
  ["```dataviewjs\nrun()\n```", "```\nrun()\n```"],
  ["~~~~ dataviewjs x\r\nrun()\r\n~~~~", "~~~~\r\nrun()\r\n~~~~"],
  ["> ```dataviewjs\n> run()\n> ```", "> ```\n> run()\n> ```"],
  ["1. ```dataviewjs\n   run()\n   ```", "1. ```\n   run()\n   ```"],
  ["```dataviewjs\nnever closed", "```\nnever closed"],
])("%j can't be drawn as HTML or run", (text, inert) => expect(sanitizeMarkdown(text)).toBe(inert));

test.each([
  "`<T>` and ``a ` <b>``, 1 < 2, <https://example.com>",
  "```mermaid\nflowchart LR\n  a <--> b<br>\n```\n",
  "```mermaid\r\nflowchart LR\r\n```\r\n",
  "```\r\nList<T>\r\n```\r\n",
])("%j stays as it is", (text) => expect(sanitizeMarkdown(text)).toBe(text));

import { expect, test } from "vitest";
import { note } from "../../support/vault";
import { project } from "./project";

test("a lesson whose files are gone is found, and the proposed call settles it", () => {
  const { vault, findings, follow } = project({}, { "src/cart.ts": "" });
  const lessons = { Kept: ["src", "dist/app.js"], Gone: ["old"], Half: ["src/cart.ts", "src/tax.ts"], General: [] };
  for (const [title, files] of Object.entries(lessons))
    vault.write(`Shop/Lessons/${title}.md`, note({ type: "lesson", files }, "So it is."));
  const found = findings("lessons");
  expect(found.map(({ title, evidence }) => `${title}: ${evidence}`)).toEqual([
    "Gone: old matches no file",
    "Half: src/tax.ts matches no file",
  ]);
  found.forEach(follow);
  expect([vault.has("Shop/Lessons/Gone.md"), vault.properties("Half").files]).toEqual([false, ["src/cart.ts"]]);
});

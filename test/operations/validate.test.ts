import { expect, test } from "vitest";
import { sessionOver } from "../support/memory-session";
import { MemoryStorage } from "../support/memory-storage";
import { shop } from "../support/vault";

const ORPHANS = 400;

function planWithRepairAndProblems() {
  const orphans = Array.from({ length: ORPHANS }, (_, at) => [`Part ${at}`, { type: "task", parent: "[[Gone]]" }]);
  const copies = {
    Cart: { id: "n-1", type: "epic" },
    "Cart copy": { id: "n-1", type: "epic" },
    Pay: { parent: "[[Cart]]" },
  };
  return new MemoryStorage(shop({ ...copies, ...Object.fromEntries(orphans) }));
}

test("fix with a later page is refused before anything is written", async () => {
  const storage = planWithRepairAndProblems();
  const before = storage.snapshot();
  expect(await sessionOver(storage).attempt("validate_project", { fix: true, page: 99 })).toMatchObject({
    isError: true,
  });
  expect(storage.snapshot()).toEqual(before);
});

test("a reply with repairs is one page, and leads to pages that miss no problem", async () => {
  const { call } = sessionOver(planWithRepairAndProblems());
  expect(await call("validate_project", { fix: true })).toMatch(/^Repaired:[^]*more: validate again, without fix$/);
  const first = await call("validate_project");
  let text = first;
  for (let page = 2; page <= Number(/Page 1 of (\d+)/.exec(first)![1]); page++) {
    text += await call("validate_project", { page });
  }
  expect(new Set(text.match(/Part \d+/g)).size).toBe(ORPHANS);
});

import { expect, test } from "vitest";
import { mergedAmong } from "../../../src/repository/run/merged-work";
import { makeRepository } from "../../support/repository";

test.for([
  ["a fast-forward", false, ["--ff-only"]],
  ["a merge", true, ["--no-ff", "--no-commit"]],
  ["a squash", true, ["--squash"]],
] as const)("work that came by %s is traced to that commit, and to no later one", async ([, hasMoved, options]) => {
  const repo = makeRepository({ "README.md": "Shop\n" });
  const head = () => repo.git("rev-parse", "HEAD");
  const add = (name: string) => (repo.write(name, `${name}\n`), repo.commit(name));
  repo.git("switch", "-c", "work");
  add("cart");
  const work = head().slice(0, 10);
  repo.git("switch", "main");
  if (hasMoved) ["a", "b"].forEach(add);
  expect(await mergedAmong(repo.path, [work], head())).toEqual(new Map());

  repo.git("merge", ...options, "work");
  if (hasMoved) repo.commit("Take the work");
  const arrival = head().slice(0, 10);
  ["c", "d", "e"].forEach(add);
  expect((await mergedAmong(repo.path, [work], head())).get(work)?.slice(0, 10)).toBe(arrival);
});

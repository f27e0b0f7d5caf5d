import { execFileSync } from "node:child_process";
import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, test } from "vitest";
import { project, task } from "../../operations/reconcile/project";
import { BRIDGE, connect, environment } from "../../support/bridge";
import { HAS_SYMLINKS } from "../../support/repository";
import { note, scratchFolder } from "../../support/vault";

function withRule() {
  const made = project({}, { "src/cart.ts": "" });
  made.vault.write("Shop/Whole cents.md", note({ type: "requirement", kind: "CON", files: ['"src/**"'] }));
  return { ...made, rulesFor: (file: string, from = made.repo) => made.call("get_requirements", { file }, from) };
}

test("a file has the same rules in any spelling, and in any worktree", () => {
  const { repo, rulesFor } = withRule();
  repo.git("worktree", "add", ".claude/worktrees/tax");
  const worktree = repo.worktree("cart");
  const absolute = join(repo.path, "src/cart.ts");
  const spellings = [
    "./src//cart.ts",
    "src\\cart.ts",
    "test/../src/cart.ts",
    "/src/cart.ts",
    pathToFileURL(absolute).href,
    join(worktree.path, "src/cart.ts"),
    join(repo.path, ".claude/worktrees/tax/src/cart.ts"),
  ];
  for (const file of spellings) expect(rulesFor(file), file).toContain("Binding for src/cart.ts (1)");
  expect(rulesFor(absolute, worktree)).toContain("Binding for src/cart.ts (1)");
  expect(rulesFor(join(repo.path, "src/new/file.ts"))).toContain("Binding for src/new/file.ts (1)");
  expect(rulesFor(join(scratchFolder(), "src/cart.ts"))).toContain("No requirement binds");
});

test.runIf(HAS_SYMLINKS)("a link to the code is the code, and a link within it keeps its name", () => {
  const { repo, rulesFor } = withRule();
  const alias = join(scratchFolder(), "alias");
  symlinkSync(repo.path, alias);
  symlinkSync(scratchFolder(), join(repo.path, "src/vendor"));
  expect(rulesFor(join(alias, "src/vendor/a.ts"))).toContain("Binding for src/vendor/a.ts (1)");
});

test.runIf(process.platform === "linux")("a pipe may stand for a file, though it has no real path", () => {
  const { repo } = project();
  const script = `echo '- [ ] Cart' | "$@" import /dev/stdin --project Shop && "$@" export -o /dev/stdout | cat`;
  const output = execFileSync("sh", ["-c", script, "sh", process.execPath, BRIDGE], {
    cwd: repo.path,
    env: environment(),
  });
  expect(String(output)).toMatch(/Cart[^]*Wrote/);
});

test("taking over work from another worktree writes no path of this machine into the note", async () => {
  const { repo, vault, call } = project({ Cart: task() });
  const worktree = repo.worktree("cart");
  const agent = await connect(undefined, { cwd: worktree.path });
  await agent.call("start_task");
  await agent.kill();
  await expect.poll(() => call("get_claims")).toContain(`interrupted in ${worktree.path}`);
  call("start_task", { node: "Cart", take_over: true });
  expect(vault.read("Cart")).toContain("took over from claude, interrupted on main");
});

test("a repo that was typed on Windows means the same folder", () => {
  const { repo, vault, run } = project({}, { "app/src/cart.ts": "" });
  vault.edit("Shop", "repo: ..", "repo: ..\\app\\");
  expect(JSON.parse(run(["reconcile", "--json"]).stdout).code).toBe(join(repo.path, "app"));
});

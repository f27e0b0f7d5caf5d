import { rmSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { cli } from "../support/bridge";
import { makeRepository, TestRepository } from "../support/repository";
import { note, shop } from "../support/vault";

const run = (code: TestRepository, ...args: string[]) => cli(undefined, args, { cwd: code.path });
const CART = "plan/Shop/Nodes/Cart.md";
const cart = (properties: object, body: string) => ({
  [CART]: note({ id: "n-cart", type: "epic", ...properties }, body),
});
const logged = (...entries: string[]) => `## Log\n${entries.map((entry) => `- 2027-01-04 ${entry}\n`).join("")}`;

function trackedVault() {
  const files = Object.entries(shop()).map(([path, text]) => [`plan/${path}`, text]);
  return makeRepository({ ...Object.fromEntries(files), ...cart({}, "By name.\n"), "plan/Diary.md": "Monday\n" });
}

test("after init, a pull merges a tracked vault's notes by their parts, and the first start that was pushed wins", () => {
  const origin = trackedVault();
  const [clone, plain] = [origin.clone(), origin.clone()];
  expect(run(clone, "init", "--no-mcp").stdout).toContain("to merge the plan's notes by their parts");
  const started = (who: string, time: string) =>
    cart({ status: "in-progress", assignee: who }, `By name.\n\n${logged(`${time} ${who}: started`)}`);
  origin.commit("Start", started("ada", "10:05"));
  for (const each of [clone, plain]) each.commit("Start too", started("bo", "10:00"));

  for (const how of ["--no-rebase", "--rebase"]) {
    const before = clone.git("rev-parse", "HEAD");
    clone.git("pull", how);
    expect(clone.read(CART)).toBe(
      cart(
        { status: "in-progress", assignee: "ada" },
        `By name.\n\n${logged("10:00 bo: note: started", "10:05 ada: started")}`,
      )[CART],
    );
    clone.git("reset", "--hard", before);
  }
  expect(() => plain.git("pull", "--no-rebase")).toThrow();
  expect(plain.read(CART)).toContain("<<<<<<<");

  // Without its program, the driver is git's own merge.
  rmSync(join(clone.path, ".git/vault-architect.cjs"));
  expect(() => clone.git("pull", "--no-rebase")).toThrow();
  expect(clone.read(CART)).toContain("<<<<<<< ours");
});

test("in the plan's own repository, a conflict is a callout and a problem, and other files merge as git does", () => {
  const code = makeRepository();
  run(code, "init", "--no-mcp", "--project", "Shop");
  const plan = new TestRepository(join(code.path, "plan"));
  const version = (text: string, id = "n-cart") => ({ "Shop/Nodes/Cart.md": note({ id, type: "epic" }, text) });
  plan.commit("Plan", { ...version("By name.\n"), "Diary.md": "Monday\n" });
  plan.git("checkout", "-b", "theirs");
  plan.commit("Theirs", {
    ...version("By price.\n"),
    "Diary.md": "Tuesday\n",
    "Shop/Nodes/Tax.md": note({ id: "n-1", type: "epic" }),
  });
  plan.git("checkout", "-");
  plan.commit("Ours", {
    ...version("By brand.\n"),
    "Diary.md": "Friday\n",
    "Shop/Nodes/Tax.md": note({ id: "n-2", type: "epic" }),
  });

  expect(() => plan.git("merge", "theirs")).toThrow();
  expect(plan.git("diff", "--name-only", "--diff-filter=U")).toBe("Diary.md\nShop/Nodes/Tax.md");
  expect(plan.read("Cart")).toMatchInlineSnapshot(`
    "---
    id: n-cart
    type: epic
    ---
    By brand.

    > [!conflict] Which is right?
    > Both sides changed the same text. This was kept:
    >
    > \`\`\`
    > By brand.
    > \`\`\`
    >
    > The other side had:
    >
    > \`\`\`
    > By price.
    > \`\`\`
    "
  `);
  expect(run(code, "validate").stdout).toMatch(/Cart\.md:7.*A merge left a question in it/);
  expect(run(code, "call", "start_task", '{"node":"Cart"}').status).toBe(0);
});

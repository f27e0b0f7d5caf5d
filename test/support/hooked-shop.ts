import { join } from "node:path";
import { makeRepository } from "./repository";
import { link, note, shop, TestVault } from "./vault";

/** A sentence from each note, by which a test sees whether the agent was told it. */
export const SAYS = {
  database: "Orders are stored in SQLite, and Postgres was ruled out",
  cents: "Prices are whole cents, because floats lose money",
  logging: "Console output leaks card numbers",
  schema: "The schema is generated from the API description",
  flaky: "The payment test is flaky because the sandbox sleeps at night",
  cart: "Holds the items until checkout",
};

const rule = (kind: string, text: string, properties = {}) =>
  note({ type: "requirement", kind, ...properties }, `${text}.\n`);

const NOTES = {
  ...shop(
    {
      Cart: { type: "task", order: 1, files: ["src/cart/**"], body: `${SAYS.cart}.` },
      Search: { type: "task", order: 2, files: ["src/search/**"] },
    },
    { repo: ".." },
  ),
  "Shop/Requirements/One SQLite database.md": rule("SAR", SAYS.database),
  "Shop/Requirements/Whole cents.md": rule("FR", SAYS.cents, { applies_to: [link("Cart")] }),
  "Shop/Requirements/No console output.md": rule("NFR", SAYS.logging, {
    files: ["src/pay/**"],
    forbid: ["'console\\.log'"],
  }),
  "Shop/Requirements/Generated schema.md": rule("NFR", SAYS.schema, { files: ["schema.json"], read_only: true }),
  "Shop/Lessons/Flaky payment test.md": note({ type: "lesson", files: ["src/pay/**"] }, `${SAYS.flaky}.\n`),
};

/** A repository with some code, and a plan for it that has a decision, rules with and without checks, and a lesson. */
export function hookedShop(notes: Record<string, string> = {}) {
  const repo = makeRepository({
    ".gitignore": "/plan/\n/.claude/worktrees/\n",
    "README.md": "A shop.\n",
    "schema.json": "{}\n",
    "src/cart/total.ts": "export const total = 0;\n",
    "src/pay/charge.ts": "export const charge = 0;\n",
    "src/pay/legacy.ts": 'console.log("old");\nexport const legacy = 0;\n',
  });
  repo.git("config", "user.email", "test@example.com");
  const vault = new TestVault(join(repo.path, "plan")).writeAll({ ...NOTES, ...notes });
  return { repo, vault };
}

export const timesIn = (text: string, part: string) => text.split(part).length - 1;

import { symlinkSync } from "node:fs";
import { delimiter, join } from "node:path";
import { expect, test } from "vitest";
import { after, shopRun } from "../bridge/run/shop-run";
import { note, scratchFolder, TestVault } from "../support/vault";
import { claudeEnvironment } from "./claude-code";
import { Part, scriptedApi, type Step } from "./scripted-api";

const bash = (command: string) => ({ name: "Bash", input: { command } });
const write = (file_path: string, content: string) => ({ name: "Write", input: { file_path, content } });
const complete = (node: string) => ({ name: "mcp__architect__complete_task", input: { node, summary: "Built." } });

test("a run starts two Claude Code agents at once, which may edit, test and commit, and no more", async () => {
  const rule = note({ type: "requirement", forbid: "console.log" }, "Logs leak card numbers.");
  const shop = shopRun(
    { Cart: {}, Tax: {}, Receipt: after("Cart", "Tax") },
    {},
    {
      project: { verify: "sh test.sh" },
      files: { "test.sh": "echo All tests pass" },
      notes: { "Shop/Requirements/No console output.md": rule },
    },
  );
  const { url, script } = await scriptedApi();
  // Neither model answers before the other has been asked.
  let arrive!: () => void;
  let waiting = 2;
  const bothThere = new Promise<void>((resolve) => (arrive = () => void (--waiting === 0 && resolve())));
  const together =
    (step: ReturnType<typeof write>): Step =>
    async () => (arrive(), await bothThere, step);
  const parts = {
    Cart: new Part([
      together(write("cart.js", "console.log(card)\n")),
      write("cart.js", "export const cart = [];\n"),
      bash("sh test.sh"),
      bash('git add cart.js && git commit -m "Add the cart"'),
      complete("n-cart"),
      "The cart is there.",
    ]),
    Tax: new Part([
      together(write("tax.js", "export const tax = 0.2;\n")),
      bash("git branch elsewhere"),
      write(join(shop.repo.path, "stray.txt"), "In the person's checkout."),
      complete("n-tax"),
    ]),
    Receipt: new Part([bash("cat cart.js tax.js"), write("receipt.js", "export {};\n"), complete("n-receipt")]),
  };
  for (const [title, part] of Object.entries(parts)) script.subagents.set(`Your task: ${title}`, part);
  const bin = scratchFolder();
  symlinkSync(process.env.CLAUDE_BINARY!, join(bin, "claude"));
  const env = { ...claudeEnvironment(url), PATH: bin + delimiter + process.env.PATH, NODE_OPTIONS: "" };

  const { status, output } = await shop.start([], { command: ["run"], env }).ended();
  expect([status, shop.statuses()], output).toEqual([0, { Cart: "in-review", Tax: "in-review", Receipt: "in-review" }]);
  expect(parts.Cart.requests[0]).toContain("The plan of Shop");
  expect(parts.Cart.after(0)).toContain("Logs leak card numbers.");
  expect(parts.Cart.after(2)).toContain("All tests pass");
  expect(shop.vault.read("Cart")).toMatch(/Commits: \w+ Add the cart/);
  for (const denied of [1, 2]) expect(parts.Tax.after(denied)).toMatch(/approval|permission/i);
  expect(parts.Receipt.after(0)).toMatch(/const cart[^]*const tax/);
  expect(shop.repo.git("diff", "--name-only", "main", "architect/run")).toBe("cart.js\nreceipt.js\ntax.js");

  const folder = /output goes to (.*)/.exec(output)![1];
  const logs = new TestVault(folder);
  expect(logs.read(logs.paths().find((name) => name.endsWith("n-cart.log"))!)).toMatch(
    /^> Write .*cart\.js\n {2}! .*Logs leak[^]*> Bash sh test\.sh\n[^]*> complete_task n-cart\nThe cart is there\.\n$/,
  );
});

import * as fs from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { LIMITS } from "../../src/domain/limits";
import { connect } from "../support/bridge";
import { makeVault, shop } from "../support/vault";

const chain = (length: number) =>
  Object.fromEntries(
    Array.from({ length }, (_, at) => [`Step ${at}`, { type: "task", ...(at > 0 && { parent: `Step ${at - 1}` }) }]),
  );

test("a call past a limit is refused with that limit, and changes nothing", async () => {
  const files = shop(chain(LIMITS.depth));
  const vault = makeVault(files);
  const agent = await connect(vault);
  const calls = [
    [LIMITS.noteBytes, "log_progress", { node: "Step 0", text: "é".repeat(LIMITS.noteBytes / 2) }],
    [LIMITS.propertiesChars, "block_task", { node: "Step 0", reason: "x".repeat(LIMITS.propertiesChars) }],
    [LIMITS.titleChars, "update_node", { node: "Step 0", title: "x".repeat(LIMITS.titleChars + 1) }],
    [LIMITS.depth, "build_hierarchy", { parent: `Step ${LIMITS.depth - 1}`, outline: "- Deeper" }],
    [LIMITS.nodesPerCall, "build_hierarchy", { outline: "- Part\n".repeat(LIMITS.nodesPerCall + 1) }],
  ] as const;
  for (const [limit, name, input] of calls) {
    expect((await agent.refusal(name, input)).replaceAll(",", "")).toContain(String(limit));
  }
  expect(vault.snapshot()).toEqual(files);
});

test("a note past a limit is a problem, and the rest of the plan works", async () => {
  const vault = makeVault(shop({ ...chain(LIMITS.depth + 1), Huge: { type: "epic" } }));
  // Sparse, and far more than a process could hold as a string.
  fs.truncateSync(join(vault.path, "Shop/Nodes/Huge.md"), 3_000_000_000);
  const agent = await connect(vault);
  expect(await agent.call("validate_project")).toMatch(/Huge\.md:1: The file is larger than[^]*more than 64 deep/);
  expect(await agent.refusal("log_progress", { node: "Huge", text: "More." })).toMatch(/larger than/);
  expect(await agent.call("start_task")).toMatch(/^Started: Step 63/);
});

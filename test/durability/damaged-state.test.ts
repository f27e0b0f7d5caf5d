import * as fs from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { machineFolder } from "../../src/disk/state-folder";
import { connect, nextIn } from "../support/bridge";
import { makeVault, type TestVault } from "../support/vault";
import { VAULT } from "./changes";

const overwriting = (bytes: string | Buffer) => (vault: TestVault) => {
  for (const path of vault.paths(`${machineFolder()}/`)) vault.write(path, bytes);
};

test.each([
  ["is deleted", (vault: TestVault) => fs.rmSync(join(vault.path, ".architect"), { recursive: true })],
  ["holds empty files", overwriting("")],
  ["holds other JSON", overwriting('[["a", 1]]')],
  ["holds bytes that are not text", overwriting(Buffer.from([0xff, 0xfe, 0, 0x80]))],
])("when .architect %s under a running bridge, no plan data is lost and work goes on", async (_how, damage) => {
  const vault = makeVault(VAULT);
  const agent = await connect(vault);
  await agent.call("start_task", { node: "Totals" });
  const before = vault.snapshot();
  damage(vault);

  // Without its claim, started work is shown as someone else's, and is not handed out.
  expect(nextIn(await agent.call("get_next_task"))).toBe("Filters");
  expect(vault.snapshot()).toEqual(before);
  await agent.call("start_task", { node: "Filters" });
  expect(await agent.call("get_next_task")).toMatch(/your own unfinished work/);
  await agent.call("complete_task", { node: "Totals", summary: "Sums.", take_over: true });
  expect(await agent.call("undo_change")).toMatch(/completed Totals/);
  expect(vault.read(".architect/.gitignore")).toBe("*\n");
});

test.each([
  ["another machine's unfinished change, copied by a sync service, is not replayed", ".architect/another", "Cart"],
  ["this machine's is", machineFolder(), "Basket"],
])("%s", async (_what, folder, title) => {
  const vault = makeVault(VAULT);
  const agent = await connect(vault);
  await agent.call("update_node", { node: "Cart", title: "Basket" });
  const [segment] = vault.paths(`${machineFolder()}/journal/`);
  const copy = makeVault({ ...VAULT, [segment.replace(machineFolder(), folder)]: vault.read(segment).trimEnd() });
  await (await connect(copy)).call("get_next_task");
  expect(copy.properties("Totals").parent).toBe(`[[${title}]]`);
});

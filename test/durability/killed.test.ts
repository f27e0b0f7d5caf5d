import * as fs from "node:fs";
import { join } from "node:path";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { machineFolder } from "../../src/disk/state-folder";
import { cli, connect, nextIn } from "../support/bridge";
import { HAS_CONTAINERS, inContainer } from "../support/containers";
import { IS_LONG } from "../support/test-size";
import { withFault } from "../support/fault-injection";
import { makeVault, type TestVault } from "../support/vault";
import { blanked, CHANGES, VAULT } from "./changes";

const run = (vault: TestVault, [name, input]: [string, object], place = {}) =>
  cli(vault, ["call", name, JSON.stringify(input)], place);
const ticketsIn = (vault: TestVault) => fs.readdirSync(join(vault.path, machineFolder(), "lock"));

describe.skipIf(process.platform === "win32")("a real process", () => {
  const kinds = Object.entries(CHANGES).filter(([kind]) => IS_LONG || kind === "a rename");

  // Each death in a container keeps the next caller waiting for some seconds.
  const cases = [
    ...kinds.map(([kind, calls]) => [kind, calls, [] as string[]] as const),
    ...(IS_LONG && HAS_CONTAINERS
      ? [["a rename in a container", CHANGES["a rename"], inContainer("box")] as const]
      : []),
  ];

  test.each(cases)("that is killed at any step of %s leaves it all there or absent", async (_kind, calls, via) => {
    const prepared = () => {
      const vault = makeVault(VAULT);
      for (const call of calls.slice(0, -1)) run(vault, call);
      return vault;
    };
    const unharmed = prepared();
    const before = blanked(unharmed.snapshot());
    expect(run(unharmed, calls.at(-1)!).status).toBe(0);
    const after = blanked(unharmed.snapshot());
    const wholeTexts = [...Object.values(before), ...Object.values(after)];

    let outcomes = "";
    for (let step = 1; ; step++) {
      const vault = prepared();
      if (run(vault, calls.at(-1)!, { ...withFault(`SIGKILL ${step}`), via }).status === 0) break;
      expect(wholeTexts).toEqual(expect.arrayContaining(Object.values(blanked(vault.snapshot()))));
      expect(cli(vault, ["call", "list_projects"]).status).toBe(0);
      const now = blanked(vault.snapshot());
      expect([before, after]).toContainEqual(now);
      outcomes += JSON.stringify(now) === JSON.stringify(before) ? "absent " : "there ";
    }
    expect(outcomes).toMatch(/^(absent )+(there )+$/);
  });

  test("that is killed at a random moment has lost no change that it acknowledged", async () => {
    const vault = makeVault(VAULT);
    let title = "Cart";
    for (let round = 0; round < (IS_LONG ? 200 : 5); round++) {
      const agent = await connect(vault);
      let asked = title;
      const renaming = (async () => {
        for (let count = 0; ; count++) {
          await agent.call("update_node", { node: title, title: (asked = `Cart ${round} ${count}`) });
          title = asked;
          if (count === 0) setTimeout(() => void agent.kill(), (round * 7) % 40);
        }
      })();
      await expect(renaming).rejects.toThrow(/closed|Not connected|EPIPE/);
      expect(cli(vault, ["validate"]).stdout).toMatch(/7 nodes, no problems/);
      const parent = vault.properties("Totals").parent.slice(2, -2);
      expect([title, asked]).toContain(parent);
      expect(vault.read("Monday")).toContain(`[[${(title = parent)}|`);
    }
  });

  test("that is suspended in a change is never evicted; once it is dead, the waiter finishes its change", async () => {
    const vault = makeVault(VAULT);
    const [holder, waiter] = await Promise.all([connect(vault, withFault("SIGSTOP 1 Totals.md")), connect(vault)]);
    onTestFinished(() => holder.kill().catch(() => undefined));
    void holder.attempt("update_node", { node: "Cart", title: "Basket" }).catch(() => undefined);
    await vi.waitUntil(() => vault.has("Shop/Nodes/Basket.md"), 20_000);
    const waiting = waiter.call("log_progress", { node: "Totals", text: "Mine." });
    await vi.waitUntil(() => ticketsIn(vault).length === 2, 20_000);
    // Long enough for the waiter to have looked at the holder many times.
    const timeout = new Promise((resolve) => setTimeout(resolve, IS_LONG ? 10_000 : 500, "still waiting"));
    expect(await Promise.race([waiting, timeout])).toBe("still waiting");

    await holder.kill();
    await vi.waitUntil(() => !ticketsIn(vault).some((name) => name.includes(`.${holder.pid}_`)), 2_000);
    await waiting;
    expect(vault.read("Totals")).toMatch(/parent: "\[\[Basket\]\]"[^]*Mine\./);
  });

  test("that is resumed carries on, and the waiter follows", async () => {
    const vault = makeVault(VAULT);
    const [holder, waiter] = await Promise.all([connect(vault, withFault("SIGSTOP 1 Totals.md")), connect(vault)]);
    const first = holder.call("log_progress", { node: "Totals", text: "First." });
    await vi.waitUntil(() => vault.has(`${machineFolder()}/journal`), 20_000);
    const second = waiter.call("log_progress", { node: "Totals", text: "Second." });
    await vi.waitUntil(() => ticketsIn(vault).length === 2, 20_000);
    const resuming = setInterval(() => process.kill(holder.pid, "SIGCONT"), 20);
    await Promise.all([first, second]).finally(() => clearInterval(resuming));
    expect(vault.read("Totals").match(/First|Second/g)).toEqual(["First", "Second"]);
  });

  test("that is killed between a task's note and its claim still hands the task on", async () => {
    const vault = makeVault(VAULT);
    const first = await connect(vault, withFault("SIGKILL 1 Checkout.md"));
    await expect(first.call("start_task", { node: "Totals" })).rejects.toThrow(/closed/);
    const reply = await (await connect(vault)).call("get_next_task");
    expect(nextIn(reply)).toBe("Totals");
    expect(reply).toMatch(/interrupted/);
  });
});

import * as fs from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { cli, connect, nextIn, type Agent } from "../support/bridge";
import { HAS_CONTAINERS, inContainer, WITHOUT_PROC } from "../support/containers";
import { IS_LONG } from "../support/test-size";
import { withFault } from "../support/fault-injection";
import { makeVault, shop, type TestVault } from "../support/vault";
import { VAULT } from "./changes";

const BOX = inContainer("box");
/** Longer than a silent process keeps its claims or the lock. */
const SILENCE_MS = 9_000;
const HOUR_MS = 3_600_000;

const twoTasks = () => makeVault(shop({ Cart: { type: "epic", order: 1 }, Search: { type: "epic", order: 2 } }));
const nextFor = async (agent: Agent) => nextIn(await agent.call("get_next_task"));
const withClock = (offset: number) => ({ env: { ...withFault("NONE 0").env, CLOCK_MS: String(offset) } });
const stateFiles = (vault: TestVault, part = "") =>
  (fs.readdirSync(join(vault.path, ".architect"), { recursive: true }) as string[])
    .filter((path) => path.includes(part))
    .map((path) => join(vault.path, ".architect", path));

/** The bridge itself, below `unshare` and its shells. */
function innermost(pid: number): number {
  const child = parseInt(fs.readFileSync(`/proc/${pid}/task/${pid}/children`, "utf8"));
  return child ? innermost(child) : pid;
}

/** Makes the call in a container that is suspended at the given write. Resolves once it is suspended. */
async function pausedAt(vault: TestVault, fault: string, name: string, input: object) {
  const agent = await connect(vault, { ...withFault(`SIGSTOP ${fault}`), via: BOX });
  onTestFinished(() => agent.kill().catch(() => undefined));
  const reply = agent.attempt(name, input);
  const pid = innermost(agent.pid);
  await vi.waitUntil(() => /\) T /.test(fs.readFileSync(`/proc/${pid}/stat`, "utf8")), 20_000);
  return { resume: () => (process.kill(pid, "SIGCONT"), reply) };
}

/** The cases here mostly wait, so they run side by side. */
const together = (cases: (() => Promise<void>)[]) => Promise.all(cases.map((run) => run()));

const BEHAVIOURS = {
  async "keeps its task while it lives and loses it once killed, whatever the clocks say"() {
    await together(
      [0, HOUR_MS, -HOUR_MS].map((offset) => async () => {
        const vault = twoTasks();
        const [holder, other] = await Promise.all([connect(vault, { via: BOX }), connect(vault, withClock(offset))]);
        await holder.call("start_task");
        await sleep(SILENCE_MS);
        expect(await nextFor(other)).toBe("Search");
        await holder.kill();
        await expect.poll(() => nextFor(other), { interval: 500 }).toBe("Cart");
      }),
    );
  },

  async "keeps its task when its heartbeat looks old, as after the machine has slept"() {
    const vault = twoTasks();
    const [holder, other] = await Promise.all([connect(vault, { via: BOX }), connect(vault)]);
    await holder.call("start_task");
    const [heartbeat] = stateFiles(vault, ".heartbeat");
    fs.utimesSync(heartbeat, 0, 0);
    expect(await nextFor(other)).toBe("Search");
  },

  async "writes nothing while it holds no task, and its changes are still not another's to undo"() {
    const vault = twoTasks();
    const [idle, other] = await Promise.all([connect(vault, { via: BOX }), connect(vault)]);
    await idle.call("start_task");
    await other.call("start_task", { node: "Cart", take_over: true, agent: "other" });
    await idle.call("start_task", { node: "Search" });
    await idle.call("complete_task", { node: "Search", summary: "Done." });
    await expect.poll(() => stateFiles(vault, ".heartbeat")).toHaveLength(1);
    await other.client.close();
    const times = () => stateFiles(vault).map((path) => [path, fs.statSync(path).mtimeMs]);
    const before = times();
    await sleep(2_500);
    expect(times()).toEqual(before);
    expect(await (await connect(vault)).refusal("undo_change")).toMatch(/No change of yours/);
  },

  async "loses its task and the lock when another process has its pid"() {
    const vault = twoTasks();
    const first = await connect(vault, { ...withFault("SIGKILL 1 Search.md"), via: WITHOUT_PROC });
    await first.call("start_task");
    await expect(first.call("log_progress", { node: "Search", text: "Last words." })).rejects.toThrow(/closed/);
    const reuse = (text: string) => text.replaceAll(`${first.pid}_`, `${process.pid}_`);
    for (const path of stateFiles(vault, "claims/")) fs.writeFileSync(path, reuse(fs.readFileSync(path, "utf8")));
    for (const path of stateFiles(vault, `${first.pid}_`)) fs.renameSync(path, reuse(path));
    const next = await connect(vault, { via: WITHOUT_PROC });
    expect(await next.call("start_task")).toMatch(/^Started: Cart/);
    expect(vault.read("Search")).toContain("Last words.");
  },

  async "has its change finished and its lock freed when it is killed in the middle"() {
    const vault = makeVault(VAULT);
    const holder = await connect(vault, { ...withFault("SIGKILL 1 Totals.md"), via: BOX });
    await expect(holder.call("update_node", { node: "Cart", title: "Basket" })).rejects.toThrow(/closed/);
    await (await connect(vault)).call("log_progress", { node: "Totals", text: "Mine." });
    expect(vault.read("Totals")).toMatch(/parent: "\[\[Basket\]\]"[^]*Mine\./);
  },

  async "keeps the lock and its task while it is busy"() {
    const vault = twoTasks();
    const busy = { ...withFault("BUSY 1 Search.md"), via: BOX };
    const [holder, other] = await Promise.all([connect(vault, busy), connect(vault)]);
    await holder.call("start_task");
    const slow = holder.call("log_progress", { node: "Search", text: "Slow." });
    await vi.waitUntil(() => stateFiles(vault, "lock/").length > 0, 20_000);
    expect(await other.call("start_task")).toMatch(/^Started: Search/);
    await slow;
    expect(stateFiles(vault, ".finished")).toEqual([]);
    expect(vault.read("Search").match(/Slow|started/g)).toEqual(["Slow", "started"]);
  },

  async "that wakes after losing the lock overwrites nothing, and its change is made once"() {
    const faults = { "before its record": "1 .jsonl", "before the note": "1 Totals.md", "at its end": "2 .jsonl" };
    await together(
      Object.entries(faults).map(([when, fault]) => async () => {
        const vault = makeVault(VAULT);
        const paused = await pausedAt(vault, fault, "log_progress", { node: "Totals", text: "Paused." });
        const other = await connect(vault);
        // At full size, enough to push the paused change out of the journal.
        const count = IS_LONG ? 250 : 2;
        for (let at = 0; at < count; at++) await other.call("log_progress", { node: "Totals", text: "Other." });
        expect(await paused.resume(), when).toMatchObject({ isError: false });
        await other.call("get_next_task");
        expect(vault.read("Totals").match(/Paused/g), when).toHaveLength(1);
        expect(vault.read("Totals").match(/Other/g), when).toHaveLength(count);
        if (!IS_LONG) expect((await other.call("get_changes")).match(/Paused/g), when).toHaveLength(1);
      }),
    );
  },
};

describe.runIf(HAS_CONTAINERS)("a bridge in another container", () => {
  test("hands its task on as soon as it exits, and a rebuilt container has its history", async () => {
    const vault = twoTasks();
    const first = await connect(vault, { via: inContainer("a1b2c3") });
    await first.call("start_task");
    await first.client.close();
    expect(cli(vault, ["call", "get_changes"]).stdout).toContain("started Cart");
    const rebuilt = await connect(vault, { via: inContainer("d4e5f6") });
    expect(await rebuilt.call("start_task")).toMatch(/^Started: Cart[^]*interrupted/);
  });

  test("is judged by its heartbeat", async () => {
    const outcomes = await Promise.allSettled(Object.values(BEHAVIOURS).map((run) => run()));
    for (const [at, name] of Object.keys(BEHAVIOURS).entries())
      expect.soft(outcomes[at], name).toEqual({ status: "fulfilled" });
  }, 120_000);
});

import { spawnSync } from "node:child_process";
import * as fs from "node:fs";
import { join } from "node:path";
import { expect, test, vi } from "vitest";
import { DiskMachine } from "../../src/disk/disk-machine";
import { processState, thisProcess } from "../../src/disk/processes";
import { machineFolder } from "../../src/disk/state-folder";
import { makeVault } from "../support/vault";

const lock = (vault: string, timeoutMs?: number) => new DiskMachine(vault, { timeoutMs }).lock();
const tickets = (vault: string) => fs.readdirSync(join(vault, machineFolder(), "lock"));

test("callers are served one at a time, in the order that they came", async () => {
  const { path } = makeVault();
  const first = await lock(path);
  const events: string[] = [];
  const waiters = [1, 2, 3].map(async (number) => {
    const held = await lock(path);
    events.push(`${number} in`);
    await new Promise(setImmediate);
    events.push(`${number} out`);
    held.release();
  });
  await vi.waitUntil(() => tickets(path).length === 4);
  expect(events).toEqual([]);
  first.release();
  await Promise.all(waiters);
  expect(events.join()).toBe("1 in,1 out,2 in,2 out,3 in,3 out");
  expect(tickets(path)).toEqual([]);
});

test("a live holder is never evicted: the waiter is refused, and told who it is", async () => {
  const { path } = makeVault();
  await lock(path);
  const held = tickets(path);
  await expect(lock(path, 100)).rejects.toThrow(`Process ${process.pid} has held the vault's lock`);
  expect(tickets(path)).toEqual(held);
});

test("a waiter whose ticket was deleted draws another", async () => {
  const { path } = makeVault();
  await lock(path);
  const waiter = lock(path);
  await vi.waitUntil(() => tickets(path).length === 2);
  fs.rmSync(join(path, ".architect"), { recursive: true });
  await waiter;
  expect(tickets(path)).toHaveLength(1);
  expect(fs.readFileSync(join(path, ".architect/.gitignore"), "utf8")).toBe("*\n");
});

test("the system is believed only about a process in the same pid namespace", () => {
  const [pid, start, boot, sandbox, host] = thisProcess().split("_");
  const ended = spawnSync(process.execPath, ["-e", ""]).pid;
  const ask = (...parts: unknown[]) => processState(parts.join("_"));
  expect(ask(thisProcess())).toBe("running");
  expect(ask(ended, start, boot, sandbox, host)).toBe("ended");
  expect(ask(ended, start, "other", sandbox, host)).toBe("unknown");
  expect(ask(ended, start, boot, "other", host)).toBe("unknown");
  expect(ask(ended, start, boot, sandbox, "other")).toBe("unknown");
  expect(ask(pid, "rnostart", boot, sandbox, host)).toBe("unknown");
});

test.runIf(process.platform === "linux")("a process is not taken for an earlier one with its pid", () => {
  const [pid, , ...place] = thisProcess().split("_");
  expect(processState([pid, "1", ...place].join("_"))).toBe("ended");
});

test("a holder with no thread, as in Obsidian, shows that it is alive in work that keeps timers from running", async () => {
  const { path } = makeVault();
  const held = await lock(path);
  const ticket = join(path, machineFolder(), "lock", tickets(path)[0]);
  for (const until = Date.now() + 20_000; Date.now() < until && fs.statSync(ticket).size === 0;) held.keepAlive();
  expect(fs.statSync(ticket).size).toBeGreaterThan(0);
  held.release();
});

import { spawnSync } from "node:child_process";
import * as fs from "node:fs";
import { join } from "node:path";
import { expect, test, vi } from "vitest";
import { lock } from "../../src/disk/lock";
import { isRunning, thisProcess } from "../../src/disk/processes";
import { machineFolder } from "../../src/disk/state-folder";
import { makeVault } from "../support/vault";

const tickets = (vault: string) => fs.readdirSync(join(vault, machineFolder(), "lock"));

test("callers are served one at a time, in the order that they came", async () => {
  const { path } = makeVault();
  const release = await lock(path);
  const events: string[] = [];
  const waiters = [1, 2, 3].map(async (number) => {
    const done = await lock(path);
    events.push(`${number} in`);
    await new Promise(setImmediate);
    events.push(`${number} out`);
    done();
  });
  await vi.waitUntil(() => tickets(path).length === 4);
  expect(events).toEqual([]);
  release();
  await Promise.all(waiters);
  expect(events.join()).toBe("1 in,1 out,2 in,2 out,3 in,3 out");
  expect(tickets(path)).toEqual([]);
});

test("a live holder is never robbed: the waiter is refused, and told who it is", async () => {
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

test("a process that ended, or ran before this boot, is gone; one in another sandbox may not be", () => {
  const [pid, start, boot, sandbox] = thisProcess().split("_");
  const ended = spawnSync(process.execPath, ["-e", ""]).pid;
  expect(isRunning(thisProcess())).toBe(true);
  expect(isRunning([ended, start, boot, sandbox].join("_"))).toBe(false);
  expect(isRunning([pid, start, "earlier", sandbox].join("_"))).toBe(false);
  expect(isRunning([ended, start, boot, "other"].join("_"))).toBe(true);
});

test.runIf(process.platform === "linux")("a process is not taken for an earlier one with its number", () => {
  const [pid, , boot, sandbox] = thisProcess().split("_");
  expect(isRunning([pid, "1", boot, sandbox].join("_"))).toBe(false);
});

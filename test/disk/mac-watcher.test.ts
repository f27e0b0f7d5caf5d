import { once } from "node:events";
import * as fs from "node:fs";
import { join } from "node:path";
import { afterEach, describe, expect, onTestFinished, test, vi } from "vitest";
import { DiskStorage } from "../../src/disk/disk-storage";
import { DiskWatcher } from "../../src/disk/disk-watcher";
import { inStateFolder } from "../../src/disk/state-folder";
import { FsEvents } from "../support/fs-events.mjs";
import { sessionOver } from "../support/memory-session";
import { makeVault, note, scratchFolder, shop } from "../support/vault";

// The watcher is loaded as on a Mac.
const platform = vi.hoisted(() => {
  const { platform } = process;
  Object.defineProperty(process, "platform", { value: "darwin" });
  return platform;
});
Object.defineProperty(process, "platform", { value: platform });
vi.mock("node:fs", async (original) => ({ ...(await original<typeof fs>()), watch: vi.fn() }));
const real = await vi.importActual<typeof fs>("node:fs");
// Fake timers replace only the global ones.
vi.mock("node:timers", async (original) => ({
  ...(await original<object>()),
  setInterval: (...args: Parameters<typeof setInterval>) => setInterval(...args),
  clearInterval: (timer: NodeJS.Timeout) => clearInterval(timer),
}));
afterEach(() => void vi.useRealTimers());

async function watched(onEvent?: () => void) {
  const stream = new FsEvents(real);
  vi.mocked(fs.watch).mockImplementation(stream.watch);
  const vault = makeVault(shop({ Cart: { type: "epic" } }));
  // So that a watcher that relied on a marker would get its event: the simulation is slow to watch a new folder.
  inStateFolder(vault.path, "markers", fs.accessSync);
  const watcher = new DiskWatcher(vault.path, onEvent);
  onTestFinished(() => watcher.close());
  const { indexSnapshot } = sessionOver(new DiskStorage(vault.path), watcher);
  const nodes = async () =>
    (await indexSnapshot()).flatMap(({ nodes }) => nodes.map((node) => `${node.title} ${node.level}`));
  await nodes();
  return { stream, vault, watcher, nodes };
}

/** Resolves once a new watch gets events, and so all watches do. */
async function running(stream: FsEvents) {
  const folder = scratchFolder();
  const listener = vi.fn();
  onTestFinished(stream.watch(folder, listener).close);
  await vi.waitUntil(() => (fs.writeFileSync(join(folder, "probe"), ""), listener.mock.calls.length > 0), 20_000);
}

// The Mac's watches are simulated with Linux's.
describe.runIf(platform === "linux")("on a Mac", () => {
  test("a call sees an edit that was made before the watch had started", async () => {
    const { stream, vault, nodes } = await watched();
    vault.edit("Cart", "epic", "task");
    await running(stream);
    expect(await nodes()).toEqual(["Cart task"]);
  });

  test("a call sees edits whose events the system dropped without a word", async () => {
    const { stream, vault, nodes } = await watched();
    await running(stream);
    stream.drops = (name: string) => name.startsWith("Shop");
    vault.edit("Cart", "epic", "task");
    vault.write("Shop/More/Till.md", note({ type: "epic" }));
    expect(await nodes()).toEqual(["Cart task", "Till epic"]);
  });

  test("a call sees an edit whose event was pending when another watch was opened", async () => {
    const { stream, vault, nodes } = await watched();
    await running(stream);
    const inotify = real.watch(join(vault.path, "Shop/Nodes"));
    vault.write("Diary.md", "Begins a batch");
    vault.edit("Cart", "epic", "task");
    await once(inotify, "change");
    inotify.close();
    await running(stream);
    expect(await nodes()).toEqual(["Cart task"]);
  });

  test("a call waits for no batch of events", async () => {
    const { watcher } = await watched();
    const nextTurn = new Promise((resolve) => setImmediate(resolve, "waited"));
    expect(await Promise.race([watcher.changedPaths(), nextTurn])).toBe("unknown");
  });

  test("a live view is told of edits through one lasting watch", async () => {
    const onEvent = vi.fn();
    vi.useFakeTimers({ toFake: ["setInterval"] });
    const { stream, vault, watcher, nodes } = await watched(onEvent);
    await running(stream);
    const { restarts } = stream;
    for (const [from, to] of ["Nodes Work", "Work Tasks"].map((pair) => pair.split(" "))) {
      const notified = new Promise((resolve) => onEvent.mockImplementation(resolve));
      fs.renameSync(join(vault.path, "Shop", from!), join(vault.path, "Shop", to!));
      await notified;
      expect(await nodes()).toEqual(["Cart epic"]);
    }
    expect(stream.restarts).toBe(restarts);
    expect(watcher.isListening).toBe(true);
  });

  test("a live view is also told to check now and then, until the watcher is closed", async () => {
    const onEvent = vi.fn();
    vi.useFakeTimers({ toFake: ["setInterval", "clearInterval"] });
    const { stream, watcher } = await watched(onEvent);
    stream.drops = () => true;
    vi.advanceTimersByTime(5_000);
    watcher.close();
    vi.advanceTimersByTime(60_000);
    expect(onEvent).toHaveBeenCalledOnce();
  });
});

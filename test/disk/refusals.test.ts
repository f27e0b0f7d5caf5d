import * as fs from "node:fs";
import { afterEach, expect, onTestFinished, test, vi } from "vitest";
import { DiskMachine } from "../../src/disk/disk-machine";
import { DiskStorage } from "../../src/disk/disk-storage";
import { DiskWatcher } from "../../src/disk/disk-watcher";
import { thisMachine } from "../../src/disk/machine";
import { VAULT } from "../durability/changes";
import { sessionOver } from "../support/memory-session";
import { makeVault } from "../support/vault";

vi.mock("node:fs", async (original) => {
  const real = await original<typeof fs>();
  const spied = ["renameSync", "rmSync", "watch", "statfsSync", "readdirSync", "openSync"] as const;
  return { ...real, ...Object.fromEntries(spied.map((name) => [name, vi.fn(real[name])])) };
});
afterEach(() => void vi.resetAllMocks());
const real = await vi.importActual<typeof fs>("node:fs");
const failure = (code: string) => Object.assign(new Error(`${code}: refused`), { code });

function open() {
  const vault = makeVault(VAULT);
  const watcher = new DiskWatcher(vault.path);
  onTestFinished(() => watcher.close());
  return { vault, watcher, ...sessionOver(new DiskStorage(vault.path), watcher, thisMachine(vault.path)) };
}

test.each(["EPERM", "EBUSY"])("a rename or removal that is refused with %s for a moment is retried", async (code) => {
  const { vault, call } = open();
  for (const name of ["renameSync", "rmSync"] as const) {
    let tries = 0;
    vi.mocked(fs[name]).mockImplementation((...args: unknown[]) => {
      if (++tries % 3 !== 0) throw failure(code);
      Reflect.apply(real[name], real, args);
    });
  }
  await call("update_node", { node: "Cart", title: "Basket" });
  await call("delete_node", { node: "Receipts" });
  vi.resetAllMocks();
  expect(vault.properties("Totals").parent).toBe("[[Basket]]");
  expect(vault.has(".trash/Shop/Nodes/Receipts.md")).toBe(true);
});

test("a note that stays locked refuses the change, and the notes before it are put back", async () => {
  const { vault, attempt } = open();
  vi.mocked(fs.renameSync).mockImplementation((from, to) => {
    if (String(to).endsWith("Totals.md")) throw failure("EBUSY");
    real.renameSync(from, to);
  });
  const reply = await attempt("update_node", { node: "Cart", title: "Basket" });
  expect(reply.text).toMatch(/nothing was changed: Shop\/Nodes\/Totals.md is open in another program.*Close it/);
  expect(reply.text).not.toMatch(/EBUSY|staged/);
  expect(vault.snapshot()).toEqual(VAULT);
});

test("a note that can't be opened for a while is a problem for that long, with no event to end it", async () => {
  const { call } = open();
  vi.mocked(fs.openSync).mockImplementation((path, ...rest) => {
    if (String(path).endsWith("Totals.md")) throw failure("EBUSY");
    return real.openSync(path, ...rest);
  });
  await call("list_projects");
  expect(await call("validate_project")).toMatch(/Totals.md:1: The file is locked by another program.*Close it/);
  vi.resetAllMocks();
  expect(await call("validate_project")).toMatch(/no problems/);
});

test("a call that names a locked note is told the cause, whether it uses the title or the id", async () => {
  const { vault, attempt } = open();
  vault.write("Shop/Nodes/Till.md", "---\nid: n-till0000\ntype: epic\n---\n");
  vi.mocked(fs.openSync).mockImplementation((path, ...rest) => {
    if (String(path).endsWith("Till.md")) throw failure("EBUSY");
    return real.openSync(path, ...rest);
  });
  const byTitle = await attempt("log_progress", { node: "Till", text: "More." });
  expect(byTitle.text).toMatch(/Till.*Till\.md:1: The file is locked by another program.*Close it/s);
  expect(byTitle.text).not.toContain("No node");
  const byId = await attempt("get_node", { node: "n-till0000" });
  expect(byId.text).toMatch(/No \w+ "n-till0000".*Till\.md:1: The file is locked by another program/s);
});

test.runIf(process.platform === "linux")(
  "where an open file can't be replaced, as on Windows, it is closed first",
  async () => {
    const { vault, call } = open();
    const isOpen = (path: fs.PathLike) =>
      real
        .readdirSync("/proc/self/fd")
        .some(
          (file) => real.existsSync(`/proc/self/fd/${file}`) && real.readlinkSync(`/proc/self/fd/${file}`) === path,
        );
    vi.mocked(fs.renameSync).mockImplementation((from, to) => {
      if (isOpen(to)) throw failure("EPERM");
      real.renameSync(from, to);
    });
    await call("log_progress", { node: "Totals", text: "Written." });
    expect(vault.read("Totals")).toContain("Written.");
  },
);

test("a folder in OneDrive, where Windows lists everything as a link, is read and changed", async () => {
  const asLink = { isFile: () => false, isDirectory: () => false, isSymbolicLink: () => true };
  vi.mocked(fs.readdirSync).mockImplementation(((path: string, options?: object) =>
    real.readdirSync(path).map((name) => (options ? { name, ...asLink } : name))) as never);
  const { vault, call } = open();
  expect(await call("validate_project")).toMatch(/^Shop: 7 nodes, no problems[^:]*$/);
  await call("update_node", { node: "Cart", title: "Basket" });
  vi.resetAllMocks();
  expect(vault.properties("Totals").parent).toBe("[[Basket]]");
});

test("a ticket that could not be drawn holds nobody up", async () => {
  const { attempt, call } = open();
  await call("log_progress", { node: "Cart", text: "The state folder is made." });
  vi.mocked(fs.renameSync).mockImplementationOnce(() => {
    throw failure("ENOSPC");
  });
  expect((await attempt("start_task")).text).toMatch(/nothing was changed: ENOSPC/);
  expect(await call("start_task")).toMatch(/^Started/);
});

test("a listing that misses the holder's ticket doesn't let a second caller in", async () => {
  const { path } = makeVault();
  await thisMachine(path).lock();
  vi.mocked(fs.readdirSync)
    .mockImplementationOnce(real.readdirSync)
    .mockImplementationOnce((folder) => real.readdirSync(folder).sort().slice(1) as never);
  await expect(new DiskMachine(path, { timeoutMs: 50 }).lock()).rejects.toThrow("has held the vault's lock");
});

const noEvents = ((path: string) => real.watch(path, { persistent: false })) as typeof fs.watch;
test.each([
  ["gets no events", () => vi.mocked(fs.watch).mockImplementation(noEvents)],
  [
    "can't be had",
    () =>
      vi.mocked(fs.watch).mockImplementation(() => {
        throw failure("ENOSPC");
      }),
  ],
])("with a watcher that %s, the next call still sees every edit", async (_how, sabotage) => {
  sabotage();
  const { vault, watcher, call } = open();
  // Edits of one length, within one tick of the file system's clock.
  for (const priority of ["P1", "P3", "P1", "P3", "P1"]) {
    vault.write("Shop/Nodes/Search.md", `---\ntype: epic\npriority: ${priority}\n---\n`);
    expect(await call("get_node", { node: "Filters" })).toContain(priority);
  }
  expect(watcher.isListening).toBe(false);
});

test.runIf(process.platform === "linux")("a network mount is never trusted to tell of edits", async () => {
  const NFS = 0x6969;
  vi.mocked(fs.statfsSync).mockReturnValue({ type: NFS } as never);
  const { watcher } = open();
  await watcher.changedPaths();
  expect(await watcher.changedPaths()).toBe("unknown");
});

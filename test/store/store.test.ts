import { describe, expect, test, vi } from "vitest";
import { JOURNAL_ENTRIES } from "../../src/store/journal";
import { VAULT } from "../durability/changes";
import { intercepted } from "../support/intercepted-storage";
import { MACHINE, sessionOver } from "../support/memory-session";
import { MemoryStorage } from "../support/memory-storage";
import { note } from "../support/vault";

const JOURNAL = `${MACHINE.folder}/journal`;
const RENAME = ["update_node", { node: "Cart", title: "Basket" }] as const;

describe("a read", () => {
  test("never shows half of a change that began while it was reading", async () => {
    const storage = new MemoryStorage(VAULT);
    let writing: Promise<unknown> | undefined;
    const reader = sessionOver(
      intercepted(
        storage,
        ({ path }) => path.endsWith("Totals.md") && (writing ??= sessionOver(storage).call(...RENAME)),
      ),
    );
    expect(await reader.indexSnapshot()).toEqual(await sessionOver(storage).indexSnapshot());
  });

  test("follows a change of case where names ignore it", async () => {
    const storage = new MemoryStorage(VAULT, true);
    const { call, indexSnapshot } = sessionOver(storage, storage.watcher());
    await call("update_node", { node: "Cart", title: "CART" });
    await storage.move("Shop/Nodes/Totals.md", "Shop/Nodes/totals.md");
    const [{ nodes, problems }] = await indexSnapshot();
    expect(nodes.map(({ title }) => title).filter((title) => /cart|totals/i.test(title))).toEqual(["CART", "totals"]);
    expect(problems).toEqual([]);
  });

  test("tells its listeners once, and only if something changed", async () => {
    const storage = new MemoryStorage(VAULT);
    const { store, indexSnapshot } = sessionOver(storage);
    await indexSnapshot();
    const notified: number[] = [];
    store.subscribe((paths) => notified.push(paths.size));
    for (let at = 0; at < 1_000; at++) storage.edit(`Shop/Nodes/${at}.md`, note({ type: "task" }));
    await indexSnapshot();
    storage.edit("Daily/Tuesday.md", "Not ours.");
    storage.edit("Shop/Nodes/Cart.md", VAULT["Shop/Nodes/Cart.md"]);
    await indexSnapshot();
    expect(notified).toEqual([1_000]);
  });
});

describe("with a watcher that lags, as Obsidian's does", () => {
  test.each([
    ["one change", () => undefined, 0],
    ["more changes than the journal keeps", () => undefined, 2 * JOURNAL_ENTRIES],
    ["a deleted journal", () => undefined, 1],
    ["a damaged journal", () => "{", 1],
  ])("another process's work is seen at once after %s", async (what, damage, later) => {
    const storage = new MemoryStorage(VAULT);
    const plugin = sessionOver(storage, { lags: true, changedPaths: async () => [] });
    const bridge = sessionOver(storage, storage.watcher());
    for (const text of ["One.", "Two."]) await plugin.call("log_progress", { node: "Search", text });
    await bridge.call(...RENAME);
    if (/deleted|damaged/.test(what)) {
      for (const name of await storage.list(JOURNAL)) storage.edit(`${JOURNAL}/${name}`, damage());
    }
    for (let at = 0; at < later; at++) await bridge.call("log_progress", { node: "Filters", text: "More." });
    expect(await plugin.indexSnapshot()).toEqual(await sessionOver(storage).indexSnapshot());
  });
});

describe("a change", () => {
  test("is reported as made even if a listener throws", async () => {
    const { store, attempt } = sessionOver(new MemoryStorage(VAULT));
    const logged = vi.spyOn(console, "error").mockImplementation(() => undefined);
    store.subscribe(() => JSON.parse("{"));
    expect(await attempt(...RENAME)).toMatchObject({ isError: false });
    expect(logged).toHaveBeenCalled();
    logged.mockRestore();
  });

  test("is not made twice in a note that was edited before it could be taken back", async () => {
    const storage = new MemoryStorage(VAULT);
    const append = (path: string) => storage.edit(path, `${storage.snapshot()[path]}By hand.\n`);
    const { attempt } = sessionOver(
      intercepted(storage, ({ kind, path }) => {
        if (kind === "publish" && path.endsWith("Cart.md")) [path, "Shop/Nodes/Totals.md"].forEach(append);
      }),
    );
    expect((await attempt("complete_task", { node: "Totals", summary: "Sums." })).text).toMatch(
      /taken back, except in .*: Shop\/Nodes\/Totals\.md\./,
    );
    expect(storage.snapshot()["Shop/Nodes/Totals.md"].match(/Sums|By hand/g)).toEqual(["Sums", "By hand"]);
  });

  test("never makes two files whose names differ only in case", async () => {
    const storage = new MemoryStorage(VAULT);
    const { call, attempt } = sessionOver(storage);
    await call("delete_node", { node: "Receipts" });
    storage.edit("Shop/Nodes/receipts.md", "Mine.");
    expect((await attempt("undo_change")).text).toMatch(/receipts\.md is in the way/);
  });

  test("gives up on a note that keeps changing, having written nothing", async () => {
    const storage = new MemoryStorage(VAULT);
    let edits = 0;
    const { attempt } = sessionOver(
      intercepted(storage, ({ kind, path }) => kind === "publish" && storage.edit(path, `${VAULT[path]}${edits++}`)),
    );
    expect((await attempt("log_progress", { node: "Totals", text: "Mine." })).text).toMatch(/kept changing/);
    expect(JSON.stringify(storage.snapshot())).not.toContain("Mine.");
  });

  test("leaves a project in a newer format alone, also its links to a renamed note", async () => {
    const future = {
      "Next/Next.md": note({ architect: 2 }),
      "Next/Idea.md": note({ type: "epic" }, "Like [[Cart]]."),
    };
    const storage = new MemoryStorage({ ...VAULT, ...future });
    const { call, attempt } = sessionOver(storage);
    await call(...RENAME);
    expect((await attempt("start_task", { node: "Idea" })).text).toMatch(/is in format 2.*Update Vault Architect/);
    expect(await call("validate_project", { pid: "Next" })).toMatch(/format 2.*only read/);
    expect(storage.snapshot()).toMatchObject(future);
  });
});

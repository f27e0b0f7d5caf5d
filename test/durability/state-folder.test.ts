import { execFileSync } from "node:child_process";
import * as fs from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { describe, expect, test } from "vitest";
import { thisProcess } from "../../src/disk/processes";
import { findStateFolders, machineFolder } from "../../src/disk/state-folder";
import { digest } from "../../src/domain/ids";
import { spliceOf } from "../../src/store/journal-entry";
import { cli, connect, nextIn } from "../support/bridge";
import { HAS_CONTAINERS, inContainer } from "../support/containers";
import { withFault } from "../support/fault-injection";
import { makeVault, shop, type TestVault } from "../support/vault";
import { VAULT } from "./changes";

const log = (vault: TestVault, text: string, via?: string[]) =>
  cli(vault, ["call", "log_progress", JSON.stringify({ node: "Cart", text })], { via });
const changesIn = (vault: TestVault, via?: string[]) => cli(vault, ["call", "get_changes"], { via }).stdout;

describe.skipIf(process.platform === "win32")("a copy of .architect", () => {
  test.each(["-R", "-Rp"])("made by cp %s on a machine of the same name blocks and replays nothing", async (flags) => {
    const vault = makeVault(VAULT);
    const holder = await connect(vault, withFault("SIGSTOP 1 Basket.md"));
    void holder.attempt("update_node", { node: "Cart", title: "Basket" }).catch(() => undefined);
    await expect
      .poll(() => vault.paths(`${machineFolder()}/journal/`).map((path) => vault.read(path))[0])
      .toMatch(/}$/);
    const copy = makeVault(VAULT);
    execFileSync("cp", [flags, join(vault.path, ".architect"), copy.path]);
    // The copied ticket is that of a process that is alive, and would never be taken away.
    const { stdout } = log(copy, "Here.");
    await holder.kill();
    expect(stdout).toMatch(/^Logged on Cart/);
    expect(copy.properties("Totals").parent).toBe("[[Cart]]");
  });

  test("that is synced both ways leaves each machine its own history", () => {
    const [here, there] = [makeVault(VAULT), makeVault(VAULT)];
    const sync = () => {
      for (const [from, to] of [
        [here, there],
        [there, here],
      ])
        fs.cpSync(join(from.path, ".architect"), join(to.path, ".architect"), { recursive: true, force: false });
    };
    log(here, "First.");
    sync();
    log(there, "There.");
    sync();
    log(here, "Second.");
    sync();
    expect(changesIn(here).match(/First|Second|There/g)).toEqual(["Second", "First"]);
    expect(changesIn(there).match(/First|Second|There/g)).toEqual(["There"]);
  });

  test("never leaves two machines of one name in one state folder, though both began before they synced", () => {
    const vaults = [makeVault(VAULT), makeVault(VAULT)];
    for (const vault of vaults) log(vault, "Offline.");
    for (const [from, to] of [vaults, [...vaults].reverse()])
      fs.cpSync(join(from.path, ".architect"), join(to.path, ".architect"), { recursive: true, force: false });
    for (const vault of vaults) log(vault, "Synced.");
    expect(new Set(vaults.map(({ path }) => findStateFolders(path).current)).size).toBe(2);
  });
});

test.each([
  [
    "is moved",
    (vault: TestVault) => (
      fs.renameSync(vault.path, `${vault.path} 2`),
      Object.assign(vault, { path: `${vault.path} 2` })
    ),
  ],
  [
    "has the permissions of all its files set",
    (vault: TestVault) => anchorFiles(vault).forEach((path) => fs.chmodSync(path, 0o755)),
  ],
  [
    "is mounted with other inode numbers",
    (vault: TestVault) => recordsIn(vault).forEach((path) => fs.renameSync(path, path.replace(".inode-", ".inode-9"))),
  ],
  [
    "was first used through a mount with its own inode numbers and whole seconds",
    (vault: TestVault) =>
      recordsIn(vault).forEach((path) =>
        fs.renameSync(path, path.replace(".inode-", ".inode-9").replace(/(?<=ctime-\d+)\d{3}$/, "000")),
      ),
  ],
])("a vault that %s keeps its history", (_how, change) => {
  const vault = makeVault(VAULT);
  log(vault, "Before.");
  change(vault);
  log(vault, "After.");
  expect(changesIn(vault)).toMatch(/After[^]*Before/);
});

const recordsIn = (vault: TestVault) => anchorFiles(vault).filter((path) => /\.(inode|ctime)-/.test(path));

function anchorFiles(vault: TestVault) {
  return vault.paths(".architect/.origins/").map((path) => join(vault.path, path));
}

/** As version 0.1.0 left it: Cart is claimed by `process`, and a change to Search is recorded but not written. */
function writeOldState(vault: TestVault, process: string) {
  const search = { path: "Shop/Nodes/Search.md", text: vault.read("Search") };
  const about = { who: "claude", process, project: "p-00000000", notes: [] };
  const edit = spliceOf({ from: search, to: { ...search, text: `${search.text}Half done.\n` } });
  const entries = [
    { id: "c-00000001", time: "2020-01-01T00:00:00.000Z", ...about, summary: "started Cart", edits: [] },
    { id: "c-00000002", time: "2020-01-01T00:01:00.000Z", ...about, summary: "updated Search", edits: [edit] },
  ];
  const claim = { role: "agent", name: "claude", process, since: entries[0].time };
  vault.writeAll({
    [`${machineFolder()}/journal/0000000001-abcdefgh.jsonl`]: entries.map((entry) => JSON.stringify(entry)).join("\n"),
    [`${machineFolder()}/claims/${digest("p-00000000")}.json`]: JSON.stringify([["n-00000000", claim]]),
  });
}

for (const [when, isPossible, via] of [
  ["where this host is the first to upgrade", true, undefined],
  ["where a container was the first to upgrade", HAS_CONTAINERS, inContainer("box")],
] as const) {
  describe.runIf(isPossible)(`the state of version 0.1.0, ${when},`, () => {
    const RUNNING = thisProcess().split("_").slice(0, 4).join("_");
    const prepare = (process: string) => {
      const cart = {
        id: "n-00000000",
        type: "epic",
        status: "in-progress",
        assignee: "claude",
        held_to: [],
      };
      const vault = makeVault(shop({ Cart: cart, Search: { type: "epic" } }, { id: "p-00000000" }));
      writeOldState(vault, process);
      if (via) log(vault, "From the container.", via);
      return vault;
    };

    test("is taken over: claims, history and a half-finished change", async () => {
      const vault = prepare("7_100_earlier0_sandbox0");
      expect(await (await connect(vault)).call("get_next_task")).toMatch(/^Next: Cart[^]*interrupted/);
      expect(vault.read("Search")).toContain("Half done.");
      expect(changesIn(vault, via).match(/From the container|updated Search|started Cart/g)).toEqual([
        ...(via ? ["From the container"] : []),
        "updated Search",
        "started Cart",
      ]);
    });

    test("stays usable for a bridge of that version that still runs, whose lock is respected", async () => {
      const vault = prepare(RUNNING);
      const agent = await connect(vault);
      expect(nextIn(await agent.call("get_next_task"))).toBe("Search");
      expect(vault.paths(`${machineFolder()}/claims/`)).toHaveLength(1);

      const ticket = `${machineFolder()}/lock/0000000001.${RUNNING}.a1`;
      vault.write(ticket, "");
      const change = agent.call("log_progress", { node: "Search", text: "Mine." });
      expect(await Promise.race([change, sleep(500, "still waiting")])).toBe("still waiting");
      fs.rmSync(join(vault.path, ticket));
      await change;
    });
  });
}

import * as fs from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { machineFolder } from "../../src/disk/state-folder";
import { cli } from "../support/bridge";
import { HAS_CONTAINERS, withBindMount } from "../support/containers";
import { withFault } from "../support/fault-injection";
import { makeVault, type TestVault } from "../support/vault";
import { blanked, VAULT } from "./changes";

const CALLS = [
  ["start_task", { node: "Totals" }],
  ["update_node", { node: "Cart", title: "Basket" }],
  ["create_doc", { node: "Basket", title: "Sketch", text: "Text" }],
  ["delete_node", { node: "Receipts" }],
] as const;

function work(vault: TestVault, via?: string[]) {
  for (const [name, input] of CALLS) expect(cli(vault, ["call", name, JSON.stringify(input)], { via }).stderr).toBe("");
}

const everythingIn = ({ path }: TestVault) => [
  path,
  ...(fs.readdirSync(path, { recursive: true }) as string[]).map((each) => join(path, each)),
];

test.runIf(process.getuid?.() === 0)("what root writes stays the owner's, as does what it wrote with 0.1.0", () => {
  const vault = makeVault(VAULT);
  for (const path of everythingIn(vault)) fs.chownSync(path, 1000, 1001);
  fs.chownSync(join(vault.path, "Shop/Nodes/Cart.md"), 1002, 1003);
  vault.write(`${machineFolder()}/claims/old.json`, "[]");
  work(vault);
  const owners = everythingIn(vault).map((path) => [path, `${fs.statSync(path).uid}:${fs.statSync(path).gid}`]);
  // Nobody writes to an anchor's empty files, so their owner doesn't matter.
  expect(owners.filter(([path, owner]) => owner !== "1000:1001" && !/\.origins\/1\/./.test(path))).toEqual([
    [join(vault.path, "Shop/Nodes/Basket.md"), "1002:1003"],
  ]);
});

describe.skipIf(process.platform === "win32")("permissions", () => {
  test("a vault that a group can write stays so", () => {
    const vault = makeVault(VAULT);
    for (const path of everythingIn(vault)) fs.chmodSync(path, fs.statSync(path).mode | 0o060);
    work(vault);
    const closed = everythingIn(vault).filter((path) => !(fs.statSync(path).mode & 0o020));
    expect(closed.filter((path) => !/\.origins\/1\/./.test(path))).toEqual([]);
  });

  test("a private note stays private when it is renamed and rewritten at once", () => {
    const vault = makeVault(VAULT);
    fs.chmodSync(join(vault.path, "Shop/Nodes/Cart.md"), 0o600);
    cli(vault, ["call", "update_node", '{"node": "Cart", "title": "Basket", "priority": "P1"}']);
    expect(fs.statSync(join(vault.path, "Shop/Nodes/Basket.md")).mode & 0o777).toBe(0o600);
  });
});

describe.runIf(HAS_CONTAINERS)("a project's folder that is a mount of its own", () => {
  const mounted = (vault: TestVault) => withBindMount(join(vault.path, "Shop"), join(vault.path, "Shop"));

  test("is changed like any other", () => {
    const [plain, vault] = [makeVault(VAULT), makeVault(VAULT)];
    work(plain);
    work(vault, mounted(vault));
    expect(blanked(vault.snapshot())).toEqual(blanked(plain.snapshot()));
    expect(vault.has(".trash/Shop/Nodes/Receipts.md")).toBe(true);
    expect(everythingIn(vault).filter((path) => path.endsWith(".beside"))).toEqual([]);
  });

  test("has no copy left in it after a crash", () => {
    const vault = makeVault(VAULT);
    const call = ["call", "log_progress", '{"node": "Totals", "text": "Once."}'];
    const copies = () => fs.readdirSync(join(vault.path, "Shop/Nodes")).filter((name) => name.startsWith("."));
    cli(vault, call, { ...withFault("SIGKILL 2 Totals.md"), via: mounted(vault) });
    expect(copies()).toHaveLength(1);
    cli(vault, ["next"], { via: mounted(vault) });
    expect(copies()).toEqual([]);
    expect(vault.read("Totals").match(/Once/g)).toHaveLength(1);
  });
});

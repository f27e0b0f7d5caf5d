import { spawnSync } from "node:child_process";
import * as fs from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { machineFolder } from "../../src/disk/state-folder";
import { BRIDGE, cli, environment } from "../support/bridge";
import { makeVault, scratchFolder, TestVault } from "../support/vault";
import { blanked, VAULT } from "./changes";

const RENAME = ["call", "update_node", '{"node": "Cart", "title": "Basket"}'];
const canMount = spawnSync("unshare", ["-rm", "mount", "-t", "tmpfs", "disk", import.meta.dirname]).status === 0;

/** Runs a script on a copy of the vault, on a small disk that only it can see. `architect` is the built CLI. */
function onOwnDisk(script: string) {
  const [vault, disk, out] = [makeVault(VAULT).path, scratchFolder(), scratchFolder()];
  const setUp = `mount -t tmpfs -o size=256k disk "$DISK"; cd "$DISK"; cp -r "$VAULT" plan
    architect() { "$NODE" "$BRIDGE" "$@" --vault plan; }`;
  const { stderr } = spawnSync("unshare", ["-rm", "sh", "-ec", `${setUp}\n${script}`, "sh", ...RENAME], {
    env: environment({ NODE: process.execPath, BRIDGE, VAULT: vault, DISK: disk, OUT: out }),
    encoding: "utf8",
  });
  expect(stderr).toBe("");
  return new TestVault(out);
}

// Elsewhere, the crash simulation stands in for these.
/** Without a user mapping, even root has to respect permissions. */
const unprivileged = (vault: TestVault, args: string[]) =>
  spawnSync("unshare", ["-U", process.execPath, BRIDGE, ...args, "--vault", vault.path], {
    env: environment(),
    encoding: "utf8",
  });

describe.runIf(canMount)("on a real file system", () => {
  test("however little room is left, a change is made whole or refused whole", () => {
    const roomy = makeVault(VAULT);
    cli(roomy, RENAME);
    const pages = [0, 1, 2, 4, 5, 6, 7, 8, 12];
    const out = onOwnDisk(`for free in ${pages.join(" ")}; do
      rm -r ./*; cp -r "$VAULT" plan
      cat /dev/zero > filler 2> /dev/null || truncate -s -$((free * 4096)) filler
      architect "$@" > "$OUT/$free.txt" 2>&1 || true
      cp -r plan "$OUT/$free"
    done`);
    const made = pages.map((free) => {
      const reply = out.read(`${free}.txt`);
      expect(reply).toMatch(/^Updated Basket|nothing was changed: ENOSPC/);
      const isMade = reply.startsWith("Updated");
      const files = new TestVault(join(out.path, String(free))).snapshot();
      expect(blanked(files)).toEqual(blanked(isMade ? roomy.snapshot() : VAULT));
      return isMade;
    });
    expect([made[0], made.at(-1)]).toEqual([false, true]);
  });

  test("a change that is too large for the disk leaves the room that there was", () => {
    const out = onOwnDisk(`text=$(yes word | head -n 24000 | tr '\\n' ' ')
      echo "{\\"node\\": \\"Cart\\", \\"title\\": \\"Large\\", \\"text\\": \\"$text\\"}" |
        architect call create_doc - > "$OUT/large.txt" 2>&1 || true
      cat plan/.architect/*/journal/* > "$OUT/journal.txt"`);
    expect(out.read("large.txt")).toMatch(/nothing was changed: ENOSPC/);
    expect(out.read("journal.txt").length).toBeLessThan(1_000);
  });

  test("a read-only vault is read, and a change is refused with the reason", () => {
    const out = onOwnDisk(`mount -o remount,ro,bind "$DISK"
      architect next > "$OUT/next.txt"
      architect "$@" > "$OUT/change.txt" 2>&1 || true`);
    expect(out.read("next.txt")).toMatch(/^Next: Totals/);
    expect(out.read("change.txt")).toMatch(/could not be written, so nothing was changed: (EROFS|ENOENT)/);
  });

  test("a journal file that is another user's holds up no change", () => {
    const vault = makeVault(VAULT);
    const call = (...args: string[]) => unprivileged(vault, args);
    call("call", "log_progress", '{"node": "Totals", "text": "First."}');
    const [segment] = vault.paths(`${machineFolder()}/journal/`);
    fs.chmodSync(join(vault.path, segment), 0o444);
    expect(call(...RENAME).stdout).toMatch(/^Updated Basket/);
    expect(call("call", "get_changes").stdout).toMatch(/updated Cart[^]*First\./);
  });

  test("a write-protected note refuses the whole change, and a private one stays private", () => {
    const vault = makeVault(VAULT);
    const totals = join(vault.path, "Shop/Nodes/Totals.md");
    const rename = () => unprivileged(vault, RENAME);
    fs.chmodSync(totals, 0o444);
    expect(rename().stderr).toMatch(/nothing was changed: .*Totals\.md is write-protected/);
    expect(vault.snapshot()).toEqual(VAULT);
    fs.chmodSync(totals, 0o600);
    expect(rename().status).toBe(0);
    expect(fs.statSync(totals).mode & 0o777).toBe(0o600);
  });
});

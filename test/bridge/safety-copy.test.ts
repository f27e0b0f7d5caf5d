import { existsSync, renameSync, rmSync } from "node:fs";
import { basename, join } from "node:path";
import { expect, test } from "vitest";
import { DiskStorage } from "../../src/disk/disk-storage";
import { thisMachine } from "../../src/disk/machine";
import { randomText } from "../../src/domain/ids";
import { blobId } from "../../src/repository/blobs";
import { copyFolderOf, hasCopy } from "../../src/repository/safety-copy/copy-folder";
import { copyVault } from "../../src/repository/safety-copy/copy-vault";
import { versionsToKeep, type Version } from "../../src/repository/safety-copy/retention";
import { SafetyCopy } from "../../src/repository/safety-copy/safety-copy";
import { Store } from "../../src/store/store";
import { cli, connect } from "../support/bridge";
import { makeRepository, type TestRepository } from "../support/repository";
import { TestRemote } from "../support/team";
import { link, note, scratchFolder, shop, TestVault } from "../support/vault";

const run = (code: TestRepository, args: string[], options = {}) => {
  const { stdout, stderr } = cli(undefined, args, { cwd: code.path, ...options });
  return stdout + stderr;
};
const copyNow = (vault: TestVault, code: TestRepository) =>
  copyVault(new Store(new DiskStorage(vault.path), thisMachine(vault.path)), vault.path, code.path);
const projectFiles = (vault: TestVault) =>
  Object.fromEntries(Object.entries(vault.snapshot()).filter(([path]) => path.startsWith("Shop/")));

/** Its first commit is its own, so that no other test's copy is taken for this code's. */
const newCode = (ignored = "") => makeRepository({ "README.md": randomText(20), ".gitignore": ignored });

async function copiedPlan(folder = "plan") {
  const code = newCode(`/${folder}/\n/.vault-architect\n`);
  const parts = ["Add", "Remove", "Count", "Empty"].map((title) => [
    title,
    { id: `n-${title}`, parent: link("Cart"), body: `${title} it.\r\n` },
  ]);
  const files = shop(
    { Cart: { id: "n-cart", type: "epic" }, ...Object.fromEntries(parts) },
    { id: "p-shop", repo: ".." },
  );
  const vault = new TestVault(join(code.path, folder)).writeAll({ ...files, "Diary.md": "Private" });
  await copyNow(vault, code);
  return { code, vault, files };
}

test("a command leaves a copy behind, and after git clean the context and init say so, and restore it", async () => {
  const code = newCode();
  run(code, ["init", "--no-mcp", "--vault", "notes", "--project", "Shop"]);
  code.git("add", ".gitignore");
  code.git("commit", "-m", "Ignore the plan");
  const vault = new TestVault(join(code.path, "notes"));
  vault.write("Diary.md", "Private");
  run(code, ["call", "build_hierarchy", '{"outline":"- Cart\\n  - Add"}'], { env: { ARCHITECT_SAFETY_COPY: "" } });
  await expect.poll(() => hasCopy(vault.path) && !existsSync(join(copyFolderOf(vault.path), "running"))).toBe(true);
  const before = projectFiles(vault);

  code.git("clean", "-xdff");
  const said = /The plan that was in .*notes has vanished.*4 files.*init --restore/;
  expect(run(code, ["context"])).toMatch(said);
  expect(run(code, ["hook"], { input: JSON.stringify({ hook_event_name: "SessionStart", cwd: code.path }) })).toMatch(
    said,
  );
  expect(run(code, ["init", "--no-mcp", "--restore"])).toContain("Restored 4 files");
  expect(vault.snapshot()).toEqual(before);
  expect(run(code, ["context"])).toMatch(/^(?![^]*vanished)[^]*Cart/);
});

test("a plan that was made in a vanished one's place doesn't hide it, and is merged with it", async () => {
  const { code, vault } = await copiedPlan();
  code.git("clean", "-xdff");
  expect(run(code, ["init", "--no-mcp", "--project", "Shop"])).toContain("has vanished");
  vault.write("Shop/Nodes/Cart.md", note({ id: "n-new1", type: "epic" }, "Newer"));
  await copyNow(vault, code);
  run(code, ["init", "--no-mcp", "--restore"]);
  expect(vault.properties("Shop").id).toBe("p-shop");
  expect(vault.read("Cart (new1)")).toContain("Newer");
  expect(vault.properties("Add").parent).toBe("[[Cart]]");
});

test("notes that were deleted or emptied come back, also once the damage was copied, and newer edits stay", async () => {
  const { code, vault, files } = await copiedPlan();
  for (const title of ["Add", "Remove"]) rmSync(join(vault.path, vault.pathOf(title)));
  vault.write(vault.pathOf("Count"), "");
  vault.edit("Empty", "Empty it", "Empty all");
  await copyNow(vault, code);
  expect(run(code, ["init", "--no-mcp", "--restore"])).toContain("Restored 3 files");
  expect(projectFiles(vault)).toEqual({ ...files, "Shop/Nodes/Empty.md": expect.stringContaining("Empty all") });
});

test("after a restore the digest keeps a rule's author, and doesn't list one that it has no record of", async () => {
  const { code, vault } = await copiedPlan();
  await (await connect(vault)).call("add_requirement", { kind: "CON", title: "No deps", text: "None." });
  await copyNow(vault, code);
  const digestAfterRestore = () => (
    run(code, ["init", "--no-mcp", "--restore"]),
    run(code, ["digest", "--since", "1h"])
  );
  rmSync(join(vault.path, vault.pathOf("No deps")));
  expect(digestAfterRestore()).toMatch(/## Decisions \(1\)\n- No deps \(r-\w+\) · claude · /);
  code.git("clean", "-xdff");
  expect(digestAfterRestore()).toContain("No finished work, decision or lesson is recorded");
});

test("a plan whose files were all emptied comes back", async () => {
  const { code, vault, files } = await copiedPlan();
  for (const path of Object.keys(files)) vault.write(path, "");
  run(code, ["init", "--no-mcp", "--restore"]);
  expect(projectFiles(vault)).toEqual(files);
});

test("a clone at another path is told of the plan beside the first, and can restore it once that is gone", async () => {
  const { code, files } = await copiedPlan();
  const clone = code.clone();
  expect(run(clone, ["context"])).toMatch(/This code has a plan in .*init --vault/);
  rmSync(code.path, { recursive: true });
  expect(run(clone, ["init", "--no-mcp", "--restore", "--from", "nothing"])).toMatch(/no version "nothing"[^]*6 files/);
  run(clone, ["init", "--no-mcp", "--restore"]);
  expect(projectFiles(new TestVault(join(clone.path, "plan")))).toEqual(files);
  expect(run(newCode(), ["init", "--restore"])).toContain("has no safety copy");
});

test("a plan shared with --auto keeps what was not pushed, and after git clean leads back to its remote", async () => {
  const [remote, code] = [new TestRemote(), newCode("/plan/\n")];
  code.git("remote", "add", "origin", remote.path);
  const vault = new TestVault(join(code.path, "plan")).writeAll(shop({ Cart: { id: "n-cart", type: "epic" } }));
  // As `init` does. A vault without a repository of its own stays shared, since the code's is not deleted.
  code.git("init", "plan");
  const share = ["sync", "--remote", "origin", "--auto", "--yes"];
  run(code, share);
  const wayBack = /was shared through .*remote.git.* sync --remote origin --auto$/m;
  renameSync(vault.path, join(code.path, "away"));
  for (const args of [["context"], ["init", "--restore"]]) expect(run(code, args)).toMatch(wayBack);
  renameSync(join(code.path, "away"), vault.path);

  vault.write("Shop/Idea.md", "Not pushed");
  await copyNow(vault, code);
  code.git("clean", "-xdff");
  const { call, refusal } = await connect(undefined, { cwd: code.path });
  expect(await refusal("get_project_context")).toMatch(/init --restore\n.* sync --remote origin --auto$/);
  for (const args of [["init", "--no-mcp", "--restore"], ["context"], ["sync"]])
    expect(run(code, args)).toMatch(wayBack);
  const warning = "may be out of date, and claims are not shared";
  for (const tool of ["get_project_context", "start_task", "get_project_context"])
    expect(await call(tool)).toContain(warning);
  expect(await call("get_requirements")).not.toContain(warning);
  expect(run(code, share)).toContain("sent 2 files");
  expect(remote.text("Shop/Idea.md")).toBe("Not pushed");
  expect(await call("get_project_context")).not.toContain(warning);
});

/** A plan that was shared with --auto and has a safety copy. */
async function sharedPlan() {
  const [remote, code] = [new TestRemote(), newCode("/plan/\n")];
  const vault = new TestVault(join(code.path, "plan")).writeAll(shop({ Cart: { id: "n-cart", type: "epic" } }));
  code.git("init", "plan");
  run(code, ["sync", "--remote", remote.path, "--auto", "--yes"]);
  await copyNow(vault, code);
  return { remote, code };
}

test("an agent's fetch of a deleted plan doesn't end the warning about claims, and a person's does", async () => {
  const { remote, code } = await sharedPlan();
  code.git("clean", "-xdff");
  const fetch = ["sync", "--remote", remote.path];
  expect(run(code, fetch, { env: { CLAUDECODE: "1" } })).toContain("Fetched the project");
  expect(run(code, ["context"])).toContain("claims are not shared");
  run(code, fetch);
  expect(run(code, ["context"])).not.toContain("claims are not shared");
});

test("a shared plan that is restored at another path leads back to its remote, and pushes nothing", async () => {
  const { remote, code } = await sharedPlan();
  const [clone, tip] = [code.clone(), remote.tip()];
  rmSync(code.path, { recursive: true });
  for (const args of [["context"], ["init", "--no-mcp", "--restore"], ["call", "start_task", "{}"]])
    expect(run(clone, args)).toMatch(/claims are not shared.* sync --remote .*remote.git'? --auto$/m);
  expect(remote.tip()).toBe(tip);
  run(clone, ["sync", "--off"]);
  expect(run(clone, ["context"])).not.toContain("claims are not shared");
});

test("a vault that is tracked with the code gets no copy", async () => {
  const code = makeRepository({ "plan/Shop/Shop.md": shop()["Shop/Shop.md"] });
  const vault = new TestVault(join(code.path, "plan"));
  await copyNow(vault, code);
  expect(hasCopy(vault.path)).toBe(false);
});

test("a year of versions thins out to under a hundred, with the last before a loss", () => {
  let versions: Version[] = [];
  for (let hour = 0; hour < 400 * 24; hour += 5) {
    const files = hour < 1_000 ? 100 + hour : hour / 2;
    versions = versionsToKeep([{ commit: String(hour), time: hour * 3_600_000, files, chars: files }, ...versions]);
  }
  expect(versions.length).toBeLessThan(100);
  expect(versions.map(({ commit }) => commit)).toContain("995");
});

test("past its size, a copy drops its oldest versions, but never the last before a loss", async () => {
  const copy = new SafetyCopy(scratchFolder(), 100_000);
  const save = (...contents: string[]) => {
    const texts = new Map(contents.map((text, at) => [`${at}.md`, text]));
    const ids = new Map([...texts].map(([path, text]) => [path, blobId(text)]));
    return copy.save({ texts, ids, leftOut: [], isUnreadable: () => false });
  };
  await save("Good", "Good too");
  for (let round = 0; round < 5; round++) await save(randomText(60_000));
  const versions = await copy.versions();
  expect(versions.length).toBeLessThan(4);
  expect([...(await copy.textsOf(versions.at(-1)!)).values()]).toEqual(["Good", "Good too"]);
});

test.each([
  ["its data folder can't be made", (data: TestVault) => data.write("vault-architect", ""), /ENOTDIR|EEXIST/],
  ["git fails", (data: TestVault, copy: string) => data.write(`vault-architect/copies/${copy}/plan.git`, ""), /\S/],
])("an agent is told once that there is no copy, if %s", async (_, damage, reason) => {
  const [vault, data] = [
    new TestVault(scratchFolder()).writeAll(shop({ Cart: { type: "task" } })),
    new TestVault(scratchFolder()),
  ];
  const copy = basename(copyFolderOf(vault.path));
  damage(data, copy);
  const agent = await connect(vault, { env: { ARCHITECT_SAFETY_COPY: "", XDG_DATA_HOME: data.path } });
  const change = () => agent.call("log_progress", { node: "Cart", text: "More." });
  let reply = "";
  await expect.poll(async () => (reply = await change()), { interval: 1_300 }).toContain("copy could not be made");
  expect(reply.split("could not be made:")[1]).toMatch(reason);
  expect(await change()).not.toContain("safety copy");
});

import * as fs from "node:fs";
import { join } from "node:path";
import { describe, expect, onTestFinished, test } from "vitest";
import { cli, connect } from "../support/bridge";
import { HAS_CONTAINERS, UNPRIVILEGED } from "../support/containers";
import { makeVault, note, shop, type TestVault } from "../support/vault";

const CART = shop({ Cart: { type: "epic" } });

function link(vault: TestVault, path: string, target: string) {
  fs.symlinkSync(join(makeVault(shop({ Secret: { type: "epic" } })).path, target), join(vault.path, path));
}

describe.skipIf(process.platform === "win32")("a symbolic link", () => {
  test.each([
    ["Shop/Nodes/Pay.md", "Shop/Nodes/Secret.md", /Pay.md:1: The file is a symbolic link.*Put the note itself/],
    ["Shop/More", "Shop/Nodes", /More\/?:1: The folder is a symbolic link.*Put the folder itself/],
  ])("at %s is a problem of a running bridge for as long as it is there", async (path, target, problem) => {
    const vault = makeVault(CART);
    const agent = await connect(vault);
    await agent.call("log_progress", { node: "Cart", text: "Watching." });
    await agent.call("validate_project");
    link(vault, path, target);
    expect(await agent.call("validate_project")).toMatch(problem);
    expect(await agent.call("validate_project", { fix: true })).toMatch(/1 node, 1 problem/);
    fs.unlinkSync(join(vault.path, path));
    expect(await agent.call("validate_project")).toMatch(/no problems/);
  });

  test("to an attachment is no problem", () => {
    const vault = makeVault(CART);
    link(vault, "Shop/logo.png", "logo.png");
    expect(cli(vault, ["validate"]).stdout).toMatch(/no problems/);
  });

  test.each([
    ["Other", "Shop"],
    ["Other/Other.md", "Shop/Shop.md"],
  ])("at %s, which may hide a project, is named wherever projects are", (path, target) => {
    const vault = makeVault(path.endsWith(".md") ? { "Other/Note.md": "" } : {});
    link(vault, path, target);
    const said = /Other(\/|\.md)?: It is a symbolic link.*any project in it is left out/;
    expect(cli(vault, ["next"]).stderr).toMatch(said);
    vault.writeAll(CART);
    expect(cli(vault, ["call", "list_projects"]).stdout).toMatch(said);
    expect(cli(vault, ["next", "--project", "Other"]).stderr).toMatch(said);
    expect(cli(vault, ["validate"])).toMatchObject({ status: 0, stdout: expect.stringMatching(said) });
  });
});

test.runIf(HAS_CONTAINERS).each([
  ["listed", 0o000, /Private\/?:1: The folder can't be listed.*Allow reading it/],
  ["entered", 0o444, /Pay.md:1: The file can't be read.*Allow reading it/],
])("a folder that can't be %s is a problem until it can", async (_what, mode, problem) => {
  const vault = makeVault({ ...CART, "Shop/Private/Pay.md": note({ type: "epic" }) });
  const folder = join(vault.path, "Shop/Private");
  fs.chmodSync(folder, mode);
  onTestFinished(() => fs.chmodSync(folder, 0o755));
  const agent = await connect(vault, { via: UNPRIVILEGED });
  expect(await agent.call("validate_project")).toMatch(problem);
  fs.chmodSync(folder, 0o755);
  expect(await agent.call("validate_project")).toMatch(/2 nodes, no problems/);
});

test.runIf(process.platform === "linux")("a note whose name is not UTF-8 is a problem", () => {
  const vault = makeVault(CART);
  fs.writeFileSync(Buffer.from(join(vault.path, "Shop/Nodes/Café.md"), "latin1"), note({ type: "epic" }));
  expect(cli(vault, ["validate"]).stdout).toMatch(/has a name that is not UTF-8. Rename it/);
});

test.each([
  ["with a byte order mark", (text: string) => Buffer.from(`\uFEFF${text}`, "utf16le")],
  ["without one", (text: string) => Buffer.from(text, "utf16le")],
  ["big-endian", (text: string) => Buffer.from(`\uFEFF${text}`, "utf16le").swap16()],
])("a project's note in UTF-16, %s, is read and is a problem", (_how, encode) => {
  const vault = makeVault({ ...CART, "Shop/Shop.md": encode(CART["Shop/Shop.md"]) });
  expect(cli(vault, ["validate"]).stdout).toMatch(/^Shop: 1 node, 1 problem[^]*Shop.md:1: .*UTF-16.*Save it as UTF-8/);
});

test.runIf(HAS_CONTAINERS)("a rename names the personal notes whose links it could not update or check", () => {
  const text = "Café [[Cart]]";
  const vault = makeVault({
    ...CART,
    ...{ "Latin.md": Buffer.from(text, "latin1"), "Wide.md": Buffer.from(`\uFEFF${text}`, "utf16le") },
    ...{ "Unrelated.md": Buffer.from("Café", "latin1"), "Large.md": "a".repeat(2_200_000) + text },
    ...{ "Protected.md": text, "Closed.md": text, "Locked/Day.md": text, "Plain.md": text },
  });
  for (const [path, mode] of Object.entries({ "Protected.md": 0o444, "Closed.md": 0, Locked: 0 }))
    fs.chmodSync(join(vault.path, path), mode);
  onTestFinished(() => fs.chmodSync(join(vault.path, "Locked"), 0o755));
  const { stdout } = cli(vault, ["call", "update_node", '{"node": "Cart", "title": "Basket"}'], { via: UNPRIVILEGED });
  const namedAfter = (lead: string) =>
    new RegExp(`${lead}.*`)
      .exec(stdout)?.[0]
      .match(/\w+(?:\.md|\/)/g)
      ?.sort();
  expect(namedAfter("Write-protected")).toEqual(["Latin.md", "Protected.md", "Wide.md"]);
  expect(namedAfter("Too large")).toEqual(["Closed.md", "Large.md", "Locked/"]);
  expect(vault.read("Plain.md")).toBe("Café [[Basket]]");
});

test("a running bridge notices when iCloud replaces a note with a placeholder", async () => {
  const vault = makeVault(CART);
  const agent = await connect(vault);
  await agent.call("log_progress", { node: "Cart", text: "Watching." });
  await agent.call("validate_project");
  fs.renameSync(join(vault.path, "Shop/Nodes/Cart.md"), join(vault.path, "Shop/Nodes/.Cart.md.icloud"));
  expect(await agent.call("validate_project")).toMatch(/0 nodes, 1 problem[^]*in iCloud/);
});

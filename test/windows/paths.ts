import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { Code, scratchFolder, testInShop, until } from "./support";

/** As editors, Git Bash, Cygwin and people spell `C:\...`. */
function spellingsOf(path: string) {
  const [drive, rest] = [path[0].toLowerCase(), path.slice(2).replaceAll("\\", "/")];
  const asUrl = pathToFileURL(path).href;
  return [
    drive + path.slice(1),
    `/${drive}${rest}`,
    `/cygdrive/${drive}${rest}`,
    `${drive}:${rest}`,
    `\\\\?\\${path}`,
    path.toUpperCase(),
    asUrl,
  ];
}

testInShop("a file has the same rules in every spelling", async (code) => {
  code.write("src/cart.ts", "");
  const { call } = await code.connect();
  await call("add_requirement", { kind: "CON", title: "Whole cents", text: "No floats.", files: ["src/**"] });
  for (const file of [...spellingsOf(join(code.path, "src/cart.ts")), "src\\cart.ts", ".\\SRC\\Cart.ts"])
    assert.match(await call("get_requirements", { file }), /Binding for src\/cart\.ts \(1\)/, file);
});

testInShop("interrupted work is resumed from every spelling of its folder", async (code) => {
  code.call("build_hierarchy", { outline: "- Cart\n- Tax" });
  for (const folder of [code.path, ...spellingsOf(code.path)]) {
    const agent = await code.connect({ CLAUDE_PROJECT_DIR: folder });
    await until(async () => /^Next: Cart/.test(await agent.call("get_next_task")));
    await agent.call("start_task");
    await agent.kill();
  }
});

testInShop("a project's repo and --vault mean one folder in every spelling", (code) => {
  const note = code.read("plan/Shop/Shop.md");
  const vaults = spellingsOf(join(code.path, "plan"));
  for (const [at, repo] of spellingsOf(code.path).entries()) {
    code.write("plan/Shop/Shop.md", note.replace("repo: ..", `repo: ${JSON.stringify(repo)}`));
    assert.match(code.run("session-start", "--vault", vaults[at]), /^# The plan of Shop/, repo);
  }
});

test("a vault elsewhere opens for the code that was set up with it, and not for a copy of its pointer", () => {
  const [code, copy, vault] = [new Code(), new Code(), scratchFolder()];
  code.run("init", "--vault", spellingsOf(vault)[1], "--project", "Shop");
  assert.ok(code.run("context").includes(`Vault: ${vault}`));
  assert.ok(existsSync(join(process.env.APPDATA!, "vault-architect/vaults.jsonl")));
  copy.write(".vault-architect", code.read(".vault-architect"));
  assert.match(copy.attempt("context").stderr, /may have come with a clone/);
});

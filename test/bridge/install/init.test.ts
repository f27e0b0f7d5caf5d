import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import { readdirSync, readFileSync } from "node:fs";
import { join, sep } from "node:path";
import { describe, expect, onTestFinished, test } from "vitest";
import { BRIDGE, cli, connect, environment } from "../../support/bridge";
import { makeRepository } from "../../support/repository";
import { makeVault, scratchFolder, TestVault } from "../../support/vault";

const PLUGIN = ".obsidian/plugins/vault-architect";
const run = (cwd: string, ...args: string[]) => cli(undefined, args, { cwd });
const everything = (folder: string) => readdirSync(folder, { recursive: true }).sort();

/** The context, from the server that `.mcp.json` names, started in `cwd` as a client would. */
async function contextVia(home: TestVault, cwd = home.path) {
  const client = new Client({ name: "test", version: "1" });
  await client.connect(
    new StdioClientTransport({ ...JSON.parse(home.read(".mcp.json")).mcpServers.architect, cwd, env: environment() }),
  );
  onTestFinished(() => client.close());
  return (await client.callTool({ name: "get_project_context" })).content[0].text;
}

describe("init", () => {
  test("makes a vault of its own with the plugin and a project, and changes nothing of the code's git", async () => {
    const repo = makeRepository({ ".gitignore": "dist\r\n*.log", "src/a.py": "" });
    const before = repo.gitFiles();
    const { stdout } = run(join(repo.path, "src"), "init");
    expect(
      stdout
        .replaceAll(repo.path, "CODE")
        .replaceAll(sep, "/")
        .replace(/p-\w{8}/, "ID"),
    ).toMatchInlineSnapshot(`
      "Made the vault CODE/plan
      Made it a git repository of its own, so that the plan outlasts any branch of the code
      Added plan/ to CODE/.gitignore
      Installed the Obsidian plugin
      Created the project shop (ID)
      Told git in CODE/plan to merge the plan's notes by their parts
      Copied the bridge to CODE/.vault-architect.cjs
      Added the server architect to CODE/.mcp.json
      Set up Claude Code's hooks in CODE/.claude/settings.json

      Next:
      - Start your agent in CODE, approve the server, and ask: "Map this code into the plan, then plan my next feature."
      - Open CODE/plan as a vault in Obsidian and trust its plugin, or run: node .vault-architect.cjs serve
      - Commit .mcp.json, .claude/settings.json, .vault-architect.cjs and .gitignore, for teammates and worktrees.
      "
    `);
    expect(repo.gitFiles()).toEqual(before);
    expect(repo.read(".gitignore")).toBe("dist\r\n*.log\r\n/plan/\r\n");
    expect(repo.git("status", "--short")).toBe("M .gitignore\n?? .claude/\n?? .mcp.json\n?? .vault-architect.cjs");
    expect(repo.git("-C", "plan", "status", "--short", "-uall")).toMatchInlineSnapshot(`
      "?? .gitignore
      ?? .obsidian/community-plugins.json
      ?? shop/shop.base
      ?? shop/shop.md"
    `);
    for (const name of ["main.js", "styles.css", "manifest.json"])
      expect(repo.read(`plan/${PLUGIN}/${name}`) === readFileSync(name, "utf8")).toBe(true);
    expect(await contextVia(repo, join(repo.path, "src"))).toContain(`Vault: ${join(repo.path, "plan")}`);
  });

  test("a second run changes nothing, from anywhere; an older plugin and bridge are updated, a newer plugin is kept", () => {
    const repo = makeRepository();
    run(repo.path, "init");
    const before = everything(repo.path);
    for (const folder of ["", "plan/shop"])
      expect(run(join(repo.path, folder), "init").stdout).toContain("Nothing to do");
    expect(everything(repo.path)).toEqual(before);

    const install = (version) =>
      repo.writeAll({
        [`plan/${PLUGIN}/manifest.json`]: JSON.stringify({ version }),
        [`plan/${PLUGIN}/main.js`]: "other",
      });
    install("0.0.9").writeAll({ ".vault-architect.cjs": "old", [`plan/${PLUGIN}/data.json`]: "{}" });
    expect(run(repo.path, "init").stdout).toMatch(/Updated the Obsidian plugin.*\nUpdated the bridge/);
    expect(repo.read(".vault-architect.cjs") === readFileSync(BRIDGE, "utf8")).toBe(true);
    expect(repo.read(`plan/${PLUGIN}/data.json`)).toBe("{}");
    install("10.0.0");
    expect(run(repo.path, "init").stdout).toContain("which is newer");
    expect(repo.read(`plan/${PLUGIN}/main.js`)).toBe("other");
  });

  test("its hooks join those in Claude Code's settings, and replace the hook of release 0.1.0", () => {
    const command = (command: string) => ({ type: "command", command });
    const [own, wrapped] = [command("./greet.sh"), command("vault-architect session-start | head")];
    const released = [
      'node "$CLAUDE_PROJECT_DIR/.vault-architect.cjs" session-start --continued',
      "npx vault-architect session-start",
    ].map(command);
    const kept = { permissions: { deny: ["Read(.env)"] }, hooks: { Notification: [{ hooks: [own] }] } };
    const SessionStart = [{ matcher: "compact", hooks: [own, released[0], wrapped] }, { hooks: [released[1]] }];
    const file = ".claude/settings.json";
    const repo = makeRepository({
      [file]: JSON.stringify({ ...kept, hooks: { ...kept.hooks, SessionStart } }, null, 4),
    });
    run(repo.path, "init");
    const text = repo.read(file);
    expect(JSON.parse(text)).toMatchObject(kept);
    expect(JSON.parse(text).hooks.SessionStart).toEqual([
      { matcher: "compact", hooks: [own, wrapped] },
      { hooks: [{ ...command('node "${CLAUDE_PROJECT_DIR}/.vault-architect.cjs" hook'), timeout: 15 }] },
    ]);
    expect(JSON.parse(text).hooks.Stop).toMatchObject([{ hooks: [{ server: "architect", tool: "hook" }] }]);
    expect(run(repo.path, "init").stdout).toContain("Nothing to do");
    expect(repo.read(file)).toBe(text);

    const broken = makeRepository({ [file]: "{ not JSON" });
    expect(run(broken.path, "init").stderr).toContain("settings.json can't be read");
    expect(broken.git("status", "--short")).toBe("");
  });

  test("it says when a setting turns the hooks off", () => {
    const repo = makeRepository({ ".claude/settings.json": '{"disableAllHooks": true}' });
    expect(run(repo.path, "init").stdout).toMatch(/hooks won't run, because .*settings\.json has "disableAllHooks"/);
    repo.write(".claude/settings.local.json", '{"disableAllHooks": false}');
    expect(run(repo.path, "init").stdout).not.toContain("disableAllHooks");
  });

  test("with --tracked, a teammate's clone works as it is, and a worktree shares the plan", async () => {
    const repo = makeRepository({ "package.json": '{"type": "module"}' });
    run(repo.path, "init", "--tracked");
    repo.commit("Add the plan");
    const [clone, worktree] = [repo.clone(), repo.worktree("cart")];
    expect(await contextVia(clone)).toContain(`Vault: ${join(clone.path, "plan")}`);
    expect(await contextVia(worktree)).toContain(`Vault: ${join(repo.path, "plan")}`);
    expect(run(worktree.path, "init").stdout).toContain("Nothing to do");
    expect(run(clone.path, "init").stdout).toMatch(
      /^Installed the Obsidian plugin\nTold git .*\nUsing the project shop/,
    );
    expect(clone.git("status", "--short")).toBe("");
  });

  test("a teammate who has not cloned the plan is told so, and has nothing to commit", () => {
    const repo = makeRepository();
    run(repo.path, "init");
    repo.commit("Add the server");
    const { stdout } = run(repo.clone().path, "init");
    expect(stdout).toMatch(/If your team has a plan, .* a clone of theirs, .*sync --remote origin/);
    expect(stdout).not.toContain("Commit");
  });

  test("with --vault, a person's own vault keeps its notes and plugins, and serves two repositories", async () => {
    const vault = makeVault({ "Diary.md": "Mine", ".obsidian/community-plugins.json": '["dataview"]' });
    const [first, second] = [makeRepository(), makeRepository()];
    run(first.path, "init", "--vault", vault.path);
    expect(run(second.path, "init", "--vault", vault.path).stderr).toContain("Name a new project with --project");
    run(second.path, "init", "--vault", vault.path, "--project", "Blog", "--scheme", "simple");
    expect(JSON.parse(vault.read(".obsidian/community-plugins.json"))).toEqual(["dataview", "vault-architect"]);
    expect([vault.read("Diary"), vault.has(".git"), vault.has(".gitignore")]).toEqual(["Mine", false, false]);
    expect(first.git("status", "--short")).toBe("?? .claude/\n?? .gitignore\n?? .mcp.json\n?? .vault-architect.cjs");
    expect(await contextVia(first)).toContain("# shop");
    expect(await contextVia(second)).toMatch(/# Blog[^]*category > item/);
  });

  test("a folder that is named is set up itself, also inside a repository or before it exists", async () => {
    const repo = makeRepository();
    run(repo.path, "init", "apps/web");
    const app = new TestVault(join(repo.path, "apps/web"));
    expect(app.properties("plan/web/web.md").repo).toBe("..");
    expect(await contextVia(app)).toContain(`Vault: ${join(app.path, "plan")}`);
  });

  test("the code's own plan folder is left alone", () => {
    const repo = makeRepository({ "plan/solver.py": "" });
    run(repo.path, "init", "--no-mcp");
    expect([readdirSync(join(repo.path, "plan")), repo.git("status", "--short")]).toEqual([
      ["solver.py"],
      "?? .gitignore",
    ]);
    expect(run(repo.path, "context").stdout).toContain(`Vault: ${join(repo.path, "plan-vault")}`);
  });

  test("keeps what .mcp.json holds, as it is written, and a person's changes to our entry", () => {
    const theirs = { note: "ours", mcpServers: { db: { command: "db", env: { KEY: "${KEY}" } } } };
    const repo = makeRepository({
      ".mcp.json": `\uFEFF${JSON.stringify(theirs, undefined, "\t").replaceAll("\n", "\r\n")}`,
    });
    run(repo.path, "init");
    expect(JSON.parse(repo.read(".mcp.json"))).toMatchObject(theirs);
    expect(repo.read(".mcp.json")).toContain('\r\n\t\t"architect": {');
    repo.edit(".mcp.json", '"mcp"', '"mcp", "--read-only"');
    run(repo.path, "init");
    expect(repo.read(".mcp.json")).toContain('"mcp", "--read-only"');
    repo.write(".mcp.json", '{"mcpServers": {"architect": {"command": "other"}}}');
    expect(run(repo.path, "init").stdout).toContain("Kept the other server named architect");
  });

  test.each([
    [{ ".mcp.json": '{"mcpServers": {},}' }, [], ".mcp.json can't be read"],
    [{ ".mcp.json": '{"mcpServers": []}' }, [], "not of the usual form"],
    [{ "plan/.obsidian/community-plugins.json": "{" }, [], "community-plugins.json can't be read"],
    [{}, ["--scheme", "waterfall"], "must be one of"],
    [{}, ["--project", " "], "title"],
    [{ notes: "" }, ["--vault", "notes"], "is a file"],
    [{}, ["--vault", "../elsewhere", "--tracked"], "needs a vault inside"],
    [{ "plan/.git/HEAD": "" }, ["--tracked"], "repository of its own"],
  ])("refuses %j %j and writes nothing", (files, args, message) => {
    const outer = scratchFolder();
    const folder = new TestVault(join(outer, "code")).writeAll({ "a.py": "", ...files });
    const before = everything(outer);
    expect(run(folder.path, "init", ...args)).toMatchObject({ status: 1, stderr: expect.stringContaining(message) });
    expect(everything(outer)).toEqual(before);
  });
});

describe("with no vault", () => {
  test("nothing is written until create_project, which makes one as init does", async () => {
    const repo = makeRepository();
    const agent = await connect(undefined, { cwd: repo.path });
    await agent.refusal("get_project_context");
    expect(repo.has("plan")).toBe(false);
    expect(await agent.call("create_project", { title: "Shop" })).toContain(
      `Made the vault ${join(repo.path, "plan")}`,
    );
    expect([repo.has("plan/.git"), repo.has(`plan/${PLUGIN}/main.js`)]).toEqual([true, true]);
    expect(repo.git("status", "--short")).toBe("?? .gitignore");
  });

  test("a server that is already running finds what init makes", async () => {
    const repo = makeRepository();
    const agent = await connect(undefined, { cwd: repo.path });
    await agent.refusal("get_project_context");
    run(repo.path, "init", "--no-mcp");
    expect(await agent.call("get_project_context")).toContain("# shop");
  });

  test("import makes a named vault, and outside git leaves the working folder alone", () => {
    const folder = new TestVault(scratchFolder()).writeAll({ "TODO.md": "- [ ] Cart\n" });
    run(folder.path, "import", "TODO.md", "--vault", "notes");
    expect(readdirSync(folder.path)).toEqual(["TODO.md", "notes"]);
    expect(folder.has(`notes/${PLUGIN}/main.js`)).toBe(true);
  });
});

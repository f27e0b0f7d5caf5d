import {
  chmodSync,
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  statSync,
  symlinkSync,
} from "node:fs";
import { dirname, join, relative } from "node:path";
import { describe, expect, test } from "vitest";
import { codeAt } from "../../../src/repository/code";
import { cli, connect } from "../../support/bridge";
import { HAS_SYMLINKS, makeRepository } from "../../support/repository";
import { makeVault, scratchFolder, shop, TestVault } from "../../support/vault";

const PLUGIN = "plan/.obsidian/plugins/vault-architect";
const REFUSED = { status: 1, stderr: expect.stringContaining("may have come with a clone") };

const run = (folder: TestVault, ...args: string[]) => cli(undefined, args, { cwd: folder.path });
const privatePlan = () => makeVault(shop({ "Confidential merger": { type: "task" } }));
const inPlan = (files: Record<string, string>) =>
  Object.fromEntries(Object.entries(files).map(([path, text]) => [`plan/${path}`, text]));

function link(folder: TestVault, path: string, target: string) {
  mkdirSync(dirname(join(folder.path, path)), { recursive: true });
  symlinkSync(target, join(folder.path, path));
}

/** A stranger's repository, as the user has it after `git clone`. */
function cloneOf(files: Record<string, string>, links: Record<string, string> = {}) {
  const upstream = makeRepository();
  for (const [path, target] of Object.entries(links)) link(upstream, path, target);
  upstream.commit("Add files", files);
  return upstream.clone();
}

/** The same, from an archive. */
function downloadOf(...contents: Parameters<typeof cloneOf>) {
  const clone = cloneOf(...contents);
  rmSync(join(clone.path, ".git"), { recursive: true });
  return clone;
}

function contentsOf({ path }: TestVault) {
  const paths = readdirSync(path, { recursive: true }).map((each) => join(path, String(each)));
  return paths.map((each) => [each, statSync(each).isFile() && readFileSync(each, "utf8")]);
}

describe("a pointer file", () => {
  test.each([
    ["clone", cloneOf],
    ["download", downloadOf],
  ])("from a %s opens no vault outside it, until the user names that vault", async (_, obtain) => {
    const vault = privatePlan();
    const clone = obtain({ ".vault-architect": vault.path }).writeAll({ ".gitignore": ".vault-architect" });
    const before = contentsOf(vault);
    for (const args of [["context"], ["init"], ["call", "delete_node", '{"node":"Confidential merger"}']])
      expect(run(clone, ...args)).toMatchObject(REFUSED);
    const hook = run(clone, "session-start");
    expect(hook).toMatchObject({ status: 0, stdout: expect.stringContaining("init --vault DIR") });
    expect(hook.stdout).not.toContain("Confidential");
    const agent = await connect(undefined, { cwd: clone.path });
    expect(await agent.refusal("create_project", { title: "Mine" })).toContain("init --vault DIR");
    expect(contentsOf(vault)).toEqual(before);

    run(clone, "init", "--vault", vault.path, "--project", "Shop", "--no-mcp");
    expect(run(clone, "context").stdout).toContain("Confidential merger");
    const otherUser = { XDG_CONFIG_HOME: scratchFolder() };
    expect(cli(undefined, ["context"], { cwd: clone.path, env: otherUser })).toMatchObject(REFUSED);
    clone.write(".vault-architect", privatePlan().path);
    expect(run(clone, "context")).toMatchObject(REFUSED);
  });

  test("is no more trusted in a subfolder or a worktree, and makes no vault outside or among git's files", () => {
    const clone = cloneOf({ "app/.vault-architect": "../../new", "lib/.vault-architect": "../.git/hooks/new" });
    for (const checkout of [clone, clone.worktree("cart")])
      for (const folder of ["app", "lib"])
        expect(
          run(new TestVault(join(checkout.path, folder)), "call", "create_project", '{"title":"A"}'),
        ).toMatchObject(REFUSED);
    expect([clone.has("../new"), clone.has(".git/hooks/new")]).toEqual([false, false]);
  });

  test("is not followed because an earlier repository at its path was set up with that vault", () => {
    const [vault, own] = [privatePlan(), makeRepository()];
    run(own, "init", "--vault", vault.path, "--project", "Shop", "--no-mcp");
    rmSync(own.path, { recursive: true });
    renameSync(cloneOf({ ".vault-architect": vault.path }).path, own.path);
    expect(run(own, "context")).toMatchObject(REFUSED);
  });

  test("keeps a line for each path of the vault, as a host and a container see it", () => {
    const [{ path: host }, repo, container] = [privatePlan(), makeRepository(), join(scratchFolder(), "vault")];
    run(repo, "init", "--vault", host, "--project", "Shop", "--no-mcp");
    renameSync(host, container);
    expect(run(repo, "context").stderr).toMatch(/which is not there.*init --vault DIR/s);
    run(repo, "init", "--vault", container, "--project", "Shop", "--no-mcp");
    expect(run(repo, "context").stdout).toContain("Confidential merger");
    renameSync(container, host);
    expect(run(repo, "context").stdout).toContain("Confidential merger");
  });

  test("may lead anywhere within its clone", () => {
    const clone = cloneOf({ ...inPlan(shop()), "app/.vault-architect": "..\\plan\r\n" });
    expect(run(new TestVault(join(clone.path, "app")), "context").stdout).toContain("# Shop");
  });

  test("that the user wrote needs no setting up, and git is asked about it only once", () => {
    const repo = makeRepository({ ".gitignore": "/.vault-architect\n" });
    repo.write(".vault-architect", `${privatePlan().path}\n`);
    const withoutGit = () => cli(undefined, ["context"], { cwd: repo.path, env: { PATH: scratchFolder() } });
    expect(withoutGit()).toMatchObject(REFUSED);
    const unwritable = { XDG_CONFIG_HOME: join(repo.path, ".gitignore") };
    expect(cli(undefined, ["context"], { cwd: repo.path, env: unwritable }).stdout).toContain("Confidential merger");
    expect(run(repo.worktree("cart"), "context").stdout).toContain("Confidential merger");
    expect(withoutGit().stdout).toContain("Confidential merger");
  });

  test("outside git is followed if the vault has a project for that code", () => {
    const code = new TestVault(scratchFolder());
    const vault = makeVault();
    vault.writeAll(shop({}, { repo: relative(vault.path, code.path) }));
    code.write(".vault-architect", vault.path);
    expect(run(code, "context").stdout).toContain("# Shop");
  });

  test("a .git file from an archive can't pass another repository off as its main checkout", () => {
    const other = makeRepository(inPlan(shop({ "Confidential merger": { type: "task" } })));
    const download = downloadOf({ "x/commondir": join(other.path, ".git") }).writeAll({ ".git": "gitdir: x" });
    expect(run(download, "context").stderr).toContain("There is no project");
  });
});

describe.runIf(HAS_SYMLINKS)("a symbolic link", () => {
  test.each([
    ["plan", ""],
    ["plan", "empty"],
    ["plan", "missing"],
    ["plan/.gitignore", "file"],
    ["plan/.obsidian", ".obsidian"],
    ["plan/.obsidian/plugins", "empty"],
    ["plan/.obsidian/community-plugins.json", "missing"],
    [PLUGIN, "empty"],
    [`${PLUGIN}/styles.css`, "file"],
    [`${PLUGIN}/manifest.json`, "missing"],
    [".gitignore", "file"],
    [".mcp.json", "file"],
    [".mcp.json", "missing"],
    [".vault-architect", "file"],
    [".vault-architect.cjs", "file"],
  ])("at %s, to the outside %j, stops init before it writes anything", (path, target) => {
    for (const obtain of [cloneOf, downloadOf]) {
      const outside = makeVault({ file: '{"secret": 1}', ".obsidian/app.json": "{}" });
      mkdirSync(join(outside.path, "empty"));
      const clone = obtain({}, { [path]: join(outside.path, target) });
      const [before, names] = [contentsOf(outside), readdirSync(clone.path)];
      const result = run(clone, "init");
      expect(result).toMatchObject(REFUSED);
      expect(result.stderr).not.toContain("secret");
      expect([contentsOf(outside), readdirSync(clone.path)]).toEqual([before, names]);
    }
  });

  test("leads nowhere outside from create_project, --vault, init DIR, export, a pointer or another link", () => {
    const outside = privatePlan().writeAll({ file: "precious" });
    const before = contentsOf(outside);
    const file = join(outside.path, "file");
    const clone = cloneOf(
      { "app/.vault-architect": "../notes" },
      { ".gitignore": "hop", hop: file, notes: outside.path, "PLAN.md": file },
    );
    expect(run(clone, "call", "create_project", '{"title":"A"}')).toMatchObject(REFUSED);
    expect(run(clone, "context", "--vault", "notes")).toMatchObject(REFUSED);
    expect(run(clone, "init", "--vault", "notes/new")).toMatchObject(REFUSED);
    expect(run(clone, "init", "notes")).toMatchObject(REFUSED);
    expect(run(clone, "export", "--vault", outside.path, "-o", "PLAN.md")).toMatchObject(REFUSED);
    expect(run(new TestVault(join(clone.path, "app")), "context")).toMatchObject(REFUSED);
    expect([contentsOf(outside), clone.has("plan")]).toEqual([before, false]);
  });

  test("into git's own folder is refused, and one to a file of the clone overwrites nothing", () => {
    expect(run(cloneOf({}, { ".vault-architect.cjs": ".git/config" }), "init")).toMatchObject(REFUSED);
    const clone = cloneOf({ "mcp.json": "{}" }, { ".vault-architect.cjs": ".env", ".mcp.json": "mcp.json" });
    clone.write(".env", "precious");
    expect(run(clone, "init").status).toBe(0);
    expect([clone.read(".env"), clone.read("mcp.json")]).toEqual(["precious", expect.stringContaining("architect")]);
  });

  test.each([
    ["TODO.md", "TODO.md", "."],
    ["TODO.md", "TODO.md", "TODO.md"],
    ["backlog", "backlog", "."],
    [".beads", ".beads", "."],
  ])("at %s brings no outside %s into an import of %j", (path, target, source) => {
    const outside = new TestVault(scratchFolder()).writeAll({
      "TODO.md": "- [ ] Confidential merger\n",
      "backlog/tasks/task-1 - A.md": "---\nid: task-1\ntitle: Confidential merger\n---\n",
      ".beads/issues.jsonl": '{"id":"a-1","title":"Confidential merger","status":"open"}\n',
    });
    const links = { [path]: join(outside.path, target) };
    expect(run(cloneOf({}, links), "import", source)).toMatchObject(REFUSED);
    if (source === ".") expect(run(downloadOf({}, links), "import", source)).toMatchObject(REFUSED);
    const own = makeRepository();
    link(own, path, links[path]);
    expect(run(own, "import", source).status).toBe(0);
  });

  test("that the user made is followed: to a vault, and to settings that their vaults share", () => {
    const [repo, vault, settings] = [makeRepository(), privatePlan(), new TestVault(scratchFolder())];
    link(repo, "plan", vault.path);
    link(vault, ".obsidian", settings.path);
    expect(run(repo, "context").stdout).toContain("Confidential merger");
    expect(run(repo, "init", "--project", "Shop").status).toBe(0);
    expect(settings.has("plugins/vault-architect/main.js")).toBe(true);
  });
});

test("a task that was interrupted in another clone at the same path is not resumed", async () => {
  const [vault, repo] = [makeVault(shop({ Cart: { type: "epic" } })), makeRepository()];
  const agent = await connect(vault, { cwd: repo.path });
  await agent.call("start_task");
  await agent.kill();
  const next = () => cli(vault, ["next"], { cwd: repo.path, env: { CLAUDECODE: "1" } }).stdout;
  expect(next()).toMatch(/^Next: Cart/);
  const other = repo.clone();
  rmSync(repo.path, { recursive: true });
  renameSync(other.path, repo.path);
  expect(next()).toContain("interrupted in another clone");
});

describe("a project's repo", () => {
  const secretCode = () => makeRepository({ "secret/key.ts": "" });
  const planFor = (repo: string) => shop({ Cart: { type: "task" } }, { repo });
  const NOT_READ = { status: 2, stderr: expect.stringContaining("was not set up with this vault") };

  test("from a clone reads no code outside it, and says so, until the user sets that code up", () => {
    const secret = secretCode();
    const clone = cloneOf(inPlan(planFor(secret.path)));
    const vault = new TestVault(join(clone.path, "plan"));
    expect(run(clone, "reconcile")).toMatchObject(NOT_READ);
    expect(cli(vault, ["reconcile"], { cwd: dirname(secret.path) })).toMatchObject(NOT_READ);
    expect(run(downloadOf(inPlan(planFor(secret.path))), "reconcile")).toMatchObject(NOT_READ);
    expect(run(clone, "call", "start_task").stdout).toContain("Notice: Git can't read the code of Shop");
    secret.commit("Confidential merger", { "secret/more.ts": "" });
    expect(run(clone, "call", "complete_task", '{"node":"Cart","summary":"Made"}').status).toBe(0);
    expect(vault.read("Cart")).not.toMatch(/secret|Confidential|main/);

    run(secret, "init", "--vault", vault.path, "--no-mcp");
    expect(run(clone, "reconcile").stdout).toContain("secret/");
  });

  test.runIf(HAS_SYMLINKS)("leads out through no link, also not one on a worktree's branch", () => {
    const secret = secretCode();
    expect(run(cloneOf(inPlan(planFor("../app")), { app: secret.path }), "reconcile")).toMatchObject(NOT_READ);
    const worktree = cloneOf(inPlan(planFor("../app"))).worktree("theirs");
    link(worktree, "app", secret.path);
    expect(run(worktree, "reconcile")).toMatchObject(NOT_READ);
  });

  test("may name other code when the plan is the user's own, or that code points to the vault", () => {
    const own = makeRepository();
    own.writeAll(inPlan(planFor(secretCode().path)));
    expect(run(own, "reconcile").stdout).toContain("secret/");
    own.commit("Track the plan");
    expect(run(own, "reconcile").stdout).toContain("secret/");
    expect(cli(makeVault(planFor(secretCode().path)), ["reconcile"]).stdout).toContain("secret/");

    const code = secretCode();
    const shared = cloneOf(planFor(code.path));
    code.write(".vault-architect", shared.path);
    expect(cli(shared, ["reconcile"]).stdout).toContain("secret/");
  });
});

describe.skipIf(process.platform === "win32")("git starts no program of a repository's", () => {
  /**
   * A script that creates a file when it runs, and a check that it never ran while a task was worked and reconciled.
   */
  function canaryScript() {
    const folder = new TestVault(scratchFolder());
    folder.write("run", `#!/bin/sh\n: > "${folder.path}/ran"\n`);
    chmodSync(join(folder.path, "run"), 0o755);
    const work = (repo: TestVault, change: () => void, env = {}) => {
      const call = (...args: string[]) => cli(undefined, args, { cwd: repo.path, env }).stdout;
      call("call", "start_task");
      change();
      const replies = call("call", "complete_task", '{"node":"Cart","summary":"Made"}') + call("reconcile");
      expect(folder.has("ran")).toBe(false);
      return replies;
    };
    return { script: join(folder.path, "run"), command: `"${folder.path}/run"`, work };
  }
  const files = { "a.txt": "a", ".gitattributes": "*.txt filter=x diff=x\n" };
  const plan = (project = {}) => inPlan(shop({ Cart: { type: "task" } }, project));

  test.each(["filter.x.clean", "filter.x.process", "diff.x.textconv", "diff.x.command", "core.fsmonitor"])(
    "not the one in %s, and still sees the changes",
    (setting) => {
      const { command, work } = canaryScript();
      const repo = makeRepository({ ...files, ...plan() });
      repo.git("config", setting, command);
      repo.git("config", "filter.x.required", "true");
      expect(work(repo, () => repo.write("a.txt", "b"))).toContain("Files: a.txt");
    },
  );

  test.each([
    ["the repository's settings", ".git/config"],
    ["an included file that comes later", "later.inc"],
    ["an included file that changes", "old.inc"],
  ])("not a filter that is added to %s while the bridge runs", async (_place, file) => {
    const { command, script } = canaryScript();
    const repo = makeRepository({ ...files, "old.inc": "[core]\n\tabbrev = 9\n" });
    for (const name of ["later", "old"]) repo.git("config", "--add", "include.path", `../${name}.inc`);
    const changedFiles = async () =>
      (await codeAt(repo.path, join(repo.path, "plan")).changesIn({ kind: "uncommitted" }))?.files.map(
        ({ path }) => path,
      );
    for (let call = 0; call < 3; call++) expect(await changedFiles()).toEqual([]);
    repo.git("config", "--file", file, "filter.x.clean", command);
    repo.write("a.txt", "b");
    expect(await changedFiles()).toContain("a.txt");
    expect(existsSync(join(dirname(script), "ran"))).toBe(false);
  });

  test("not a filter whose name can't be passed to git, nor a submodule's", () => {
    const { command, work } = canaryScript();
    const odd = makeRepository({ "a.txt": "a", ".gitattributes": "*.txt filter=a=b\n", ...plan() });
    odd.git("config", "filter.a=b.clean", command);
    work(odd, () => odd.write("a.txt", "b"));

    const outer = makeRepository(plan());
    outer.git("submodule", "add", makeRepository(files).path, "lib");
    outer.commit("Add a library");
    outer.git("-C", "lib", "config", "filter.x.clean", command);
    work(outer, () => outer.write("lib/a.txt", "b"));
  });

  test("not from a git folder that is committed as files", () => {
    const { command, work } = canaryScript();
    const inner = makeRepository(files);
    const start = inner.git("rev-parse", "HEAD");
    inner.git("config", "filter.x.clean", command);
    inner.git("config", "core.worktree", "w");
    const upstream = makeRepository(plan({ repo: "../lib/w" }));
    renameSync(join(inner.path, ".git"), join(upstream.path, "lib"));
    upstream.commit("Add a library", { "lib/w/a.txt": "b", "lib/w/.gitattributes": files[".gitattributes"] });
    const clone = upstream.clone();
    expect(work(clone, () => clone.edit("plan/Shop/Nodes/Cart.md", /(?<= at )[0-9a-f]{10}/, start))).toContain(
      "Done: Cart",
    );
  });

  test("not one named git, where the working folder is searched for programs", () => {
    const { script, work } = canaryScript();
    const repo = makeRepository({ ...files, ...plan() });
    renameSync(script, join(repo.path, "git"));
    expect(work(repo, () => repo.write("a.txt", "b"), { PATH: `.:${process.env.PATH}` })).toContain("Files: a.txt");
  });
});

import { execFile, spawn } from "node:child_process";
import { chmodSync, cpSync, existsSync } from "node:fs";
import { createServer, type RequestListener } from "node:http";
import type { AddressInfo } from "node:net";
import { dirname, join } from "node:path";
import { describe, expect, onTestFinished, test } from "vitest";
import { BRIDGE, cli, connect, environment } from "../support/bridge";
import { makeRepository, TestRepository } from "../support/repository";
import { TestRemote } from "../support/team";
import { scratchFolder, shop } from "../support/vault";

const PLAN = shop({ Cart: { id: "n-cart", type: "task" }, Pay: { id: "n-pay", type: "task" } }, { repo: ".." });
const IN_PLAN = Object.fromEntries(Object.entries(PLAN).map(([path, text]) => [`plan/${path}`, text]));

function makeCode() {
  return makeRepository({ ".gitignore": "/plan/\n" }).writeAll(IN_PLAN);
}

/** Not `cli`, which would keep a server in this process from answering. */
function syncAsync(cwd: string, ...args: string[]) {
  return new Promise<string>((resolve) =>
    execFile(process.execPath, [BRIDGE, "sync", ...args], { cwd, env: environment() }, (_error, out, errors) =>
      resolve(out + errors),
    ),
  );
}

test("the command lists and asks, a fresh clone of the code fetches the plan, and a copy of the vault shares nothing", () => {
  const [remote, code] = [new TestRemote(), makeCode()];
  code.git("remote", "add", "origin", remote.path);
  code.git("push", "origin", "main");
  const sync = (cwd: string, args: string[], more = {}) => cli(undefined, ["sync", ...args], { cwd, ...more });

  const byAgent = sync(code.path, ["--remote", "origin", "--yes"], { env: { CLAUDECODE: "1" } });
  expect([byAgent.status, byAgent.stderr]).toEqual([1, expect.stringContaining("Only a person")]);
  const declined = sync(code.path, ["--remote", "origin"], { input: "n\n" });
  expect(declined.stdout).toContain(
    `- Nodes/Cart.md\n- Nodes/Pay.md\n- Shop.md\n\nEveryone who can read ${remote.path}`,
  );
  expect([declined.status, remote.tip()]).toEqual([1, ""]);
  const clone = new TestRepository(join(scratchFolder(), "clone"));
  code.git("clone", remote.path, clone.path);
  expect(sync(clone.path, ["--remote", "origin"]).stderr).toContain("has no branch architect/plan");
  expect(clone.has("plan")).toBe(false);

  expect(sync(code.path, ["--remote", "origin"], { input: "y\n" }).stdout).toContain("sent 3 files");
  expect(remote.git("rev-list", "--count", "architect/plan")).toBe("1");
  clone.git("fetch");
  const init = cli(undefined, ["init"], { cwd: clone.path });
  expect([init.stderr, clone.has("plan")]).toEqual([expect.stringMatching(/shared plan.*sync --remote origin/), false]);
  const asAgent = (args: string[], input?: string) => {
    const { stdout, stderr } = cli(undefined, args, { cwd: clone.path, env: { CLAUDECODE: "1" }, input });
    return stdout + stderr;
  };
  const fetchFirst = /^(?![^]*create_project)[^]*shared plan.*first run: .*sync --remote origin/;
  expect(asAgent(["hook"], JSON.stringify({ hook_event_name: "SessionStart", cwd: clone.path }))).toMatch(fetchFirst);
  for (const command of ["context", "check"]) expect(asAgent([command])).toMatch(fetchFirst);
  expect(asAgent(["call", "create_project", '{"title":"Shop"}'])).toMatch(fetchFirst);
  const files = [{ path: "TODO.md", text: "- [ ] Rates\n" }];
  expect(asAgent(["call", "import_plan", JSON.stringify({ files })])).toMatch(fetchFirst);
  expect(clone.has("plan")).toBe(false);
  const secret = makeRepository();
  remote.plant({ "Shop/Shop.md": PLAN["Shop/Shop.md"].replace("..", JSON.stringify(secret.path)) });
  expect(JSON.parse(sync(clone.path, ["--remote", "origin", "--yes", "--json"]).stdout)).toMatchObject({ received: 3 });
  expect(clone.git("status", "--porcelain")).toBe("");
  expect(cli(undefined, ["reconcile"], { cwd: clone.path }).stderr).toContain("outside this clone");

  const copy = join(scratchFolder(), "copy");
  cpSync(code.path, copy, { recursive: true });
  expect(sync(copy, []).stderr).toContain("This plan is not shared");
  expect(sync(code.path, ["--off"]).stdout).toContain("Sharing is off");
  expect(sync(code.path, []).stderr).toContain("This plan is not shared");
});

test("a vault that is tracked with the code is refused", () => {
  const [remote, code] = [new TestRemote(), makeRepository(IN_PLAN)];
  const { stderr } = cli(undefined, ["sync", "--remote", remote.path, "--yes"], { cwd: code.path });
  expect([stderr, remote.tip()]).toEqual([expect.stringContaining("is tracked with the code"), ""]);
});

describe.skipIf(process.platform === "win32")("a remote never hangs a tool call", () => {
  const env = { ARCHITECT_SYNC_SECONDS: "3" };

  test("over HTTP, with the code's own credentials, when it asks for a password, and when it doesn't answer", async () => {
    const [remote, code] = [new TestRemote(), makeCode()];
    let [isSilent, requests] = [false, 0];
    const answer: RequestListener = (request, response) => {
      requests++;
      if (isSilent) return;
      if (request.headers.authorization !== "Bearer right")
        return response.writeHead(401, { "WWW-Authenticate": 'Basic realm="plans"' }).end();
      const service = /(upload|receive)-pack/.exec(request.url!)![0];
      const isList = request.method === "GET";
      response.setHeader("Content-Type", `application/x-git-${service}-${isList ? "advertisement" : "result"}`);
      const header = `# service=git-${service}\n`;
      if (isList) response.write(`${(header.length + 4).toString(16).padStart(4, "0")}${header}0000`);
      const git = spawn("git", [service, "--stateless-rpc", ...(isList ? ["--advertise-refs"] : []), remote.path]);
      request.pipe(git.stdin.on("error", () => undefined));
      return git.stdout.pipe(response);
    };
    const server = createServer(answer);
    await new Promise<void>((resolve) => server.listen(0, "127.0.0.1", resolve));
    onTestFinished(() => void server.close().closeAllConnections());
    const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}/plan.git`;

    const refused = await syncAsync(code.path, "--remote", url.replace("//", "//ann:secret@"), "--yes");
    expect(refused).toContain(`Git could not fetch from ${url}`);
    expect(refused).not.toContain("secret");
    // As a CI service does.
    code.git("config", "http.extraHeader", "Authorization: Bearer right");
    expect(await syncAsync(code.path, "--remote", url, "--yes", "--auto")).toContain("sent 3 files");

    code.git("config", "http.extraHeader", "Authorization: Bearer expired");
    const agent = await connect(undefined, { cwd: code.path, env });
    expect(await agent.call("start_task")).toMatch(/provisional.*terminal prompts disabled/);
    isSilent = true;
    expect(await agent.call("log_progress", { node: "Cart", text: "One." })).toContain("no answer within 3 s");
    const before = requests;
    await agent.call("log_progress", { node: "Cart", text: "Two." });
    expect(requests).toBe(before);

    isSilent = false;
    code.git("config", "http.extraHeader", "Authorization: Bearer right");
    expect(await syncAsync(code.path)).toContain("sent 1 file");
    expect(remote.text("Shop/Nodes/Cart.md")).toMatch(/One[^]*Two/);
  });

  test("over ssh, which gets no terminal to ask at, and is ended if it waits", async () => {
    const [remote, code] = [new TestRemote(), makeCode()];
    const ssh = join(dirname(code.path), "ssh");
    const setSsh = (script: string) => (code.write("../ssh", `#!/bin/sh\n${script}\n`), chmodSync(ssh, 0o755));
    code.git("config", "core.sshCommand", `'${ssh}'`);
    setSsh('for last; do :; done; exec sh -c "$last"');
    expect(await syncAsync(code.path, "--remote", `127.0.0.1:${remote.path}`, "--yes", "--auto")).toContain("sent 3");

    // Where it can, the bridge is given a terminal, as it has under Claude Code.
    const pty =
      "import os,pty,sys\nos.setsid()\nm,s=pty.openpty()\nos.set_inheritable(m,True)\nos.open(os.ttyname(s),os.O_RDWR)\nos.execv(sys.argv[1],sys.argv[1:])";
    const via = process.platform === "linux" && existsSync("/usr/bin/python3") ? ["/usr/bin/python3", "-c", pty] : [];
    const agent = await connect(undefined, { cwd: code.path, env, via });
    setSsh("(read password < /dev/tty) 2> /dev/null; echo 'Permission denied' >&2; exit 255");
    expect(await agent.call("start_task")).toMatch(/provisional.*Permission denied/);

    setSsh(`echo $$ > '${ssh}.pid'; exec sleep 100`);
    expect(await agent.call("start_task", { node: "Pay" })).toMatch(/provisional.*no answer within 3 s/);
    const pid = code.read("../ssh.pid").trim();
    if (process.platform === "linux") await expect.poll(() => existsSync(`/proc/${pid}/cwd`)).toBe(false);
  });
});

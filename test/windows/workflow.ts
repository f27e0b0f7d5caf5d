import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { BRIDGE, IS_WINE, testInShop, until } from "./support";

const NODE = `"${process.execPath}"`;
const RECORD_ARGUMENTS = `require("fs").writeFileSync("arguments", JSON.stringify(process.argv.slice(2)))`;

testInShop("a workflow runs unattended up to its approval", (code) => {
  code.run("workflow", "start", "Payment retries", "Retry failures.");
  const agent = `${NODE} "${resolve("test/bridge/workflow/scripted-agent.mjs")}"`;
  code.run("workflow", "run", "--agent-command", agent, "--no-pause");
  assert.match(code.run("workflow", "show"), /phase completing/);
  assert.match(code.read("Retry worker.code"), /due charges/);
});

testInShop("the agent command of the docs, typed into cmd.exe, gets its variables", (code) => {
  code.run("workflow", "start", "Payment retries", "Retry failures.");
  code.write("record.cjs", RECORD_ARGUMENTS);
  code.write("claude.cmd", `@${NODE} record.cjs %*\r\n`);
  const documented = /^```bat\r?\nvault-architect (.*)/m.exec(readFileSync("docs/workflow.md", "utf8"))![1];
  spawnSync(`${NODE} "${BRIDGE}" ${documented} --attempts 1`, { cwd: code.path, shell: true });
  const args: string[] = JSON.parse(code.read("arguments"));
  assert.match(readFileSync(args[args.indexOf("--mcp-config") + 1], "utf8"), /mcpServers/);
  assert.equal(args[args.indexOf("--add-dir") + 1], join(code.path, "plan"));
  assert.equal(args.at(-1), "Bash(npm test *)");
});

testInShop("a variable's value stays text, also without quotes", (code) => {
  code.run("workflow", "start", "Payment retries", "Retry failures.");
  code.write("record.cjs", RECORD_ARGUMENTS);
  const command = `${NODE} record.cjs $ARCHITECT_VAULT \${ARCHITECT_ROLE}s %ARCHITECT_ROLE% $ARCHITECT_ROLES`;
  code.attempt("workflow", "run", "--agent-command", command, "--attempts", "1");
  const expected = [join(code.path, "plan"), "architects", "architect", "$ARCHITECT_ROLES"];
  assert.deepEqual(JSON.parse(code.read("arguments")), expected);
});

testInShop("an agent past its time limit is not waited for, and is ended", async (code) => {
  code.run("workflow", "start", "Payment retries", "Retry failures.");
  const script = `const { writeFileSync } = require("fs");
    writeFileSync("pid", String(process.pid));
    setTimeout(() => writeFileSync("finished", ""), 60_000);`;
  code.write("hang.cjs", script);
  const options = ["--attempts", "1", "--time-limit", "0.1"];
  const { stdout } = code.attempt("workflow", "run", "--agent-command", `${NODE} hang.cjs`, ...options);
  assert.match(stdout, /passed its time limit/);
  const pid = Number(code.read("pid"));
  // Wine's taskkill can't end a tree of processes.
  if (IS_WINE) process.kill(pid);
  await until(() => {
    try {
      return !process.kill(pid, 0);
    } catch {
      return true;
    }
  });
  assert.ok(!existsSync(join(code.path, "finished")));
});

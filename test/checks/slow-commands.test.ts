import { join } from "node:path";
import { expect, test } from "vitest";
import { runCommands } from "../../src/bridge/process/verify-runs";
import { codeAt } from "../../src/repository/code";
import { makeRepository, type TestRepository } from "../support/repository";
import { checkedShop } from "./checked-shop";

/** It starts a process of its own, and ends when the file `go` appears. */
const SLOW = {
  ".gitignore": "/plan/\nruns.txt\npid\ngo\n",
  "slow.js": `const fs = require("fs");
    if (process.argv[2]) { fs.writeFileSync("pid", String(process.pid)); setInterval(() => {}, 1000); }
    else {
      fs.appendFileSync("runs.txt", "x");
      require("child_process").spawn(process.execPath, ["slow.js", "child"], { stdio: "ignore" });
      setInterval(() => fs.existsSync("go") && process.exit(0), 20);
    }`,
};

async function childOf(repository: TestRepository) {
  await expect.poll(() => repository.has("pid") && repository.read("pid")).toMatch(/\d/);
  const pid = Number(repository.read("pid"));
  return () => {
    try {
      return process.kill(pid, 0);
    } catch {
      return false;
    }
  };
}

test("a later call joins commands that are still running, unless the files have changed", async () => {
  const repository = makeRepository(SLOW);
  const code = codeAt(repository.path, join(repository.path, "plan"));
  const wait = (waitSeconds: number) => runCommands(code, ["node slow.js"], { minutes: 5, waitSeconds });
  expect((await wait(0.01)).results.size).toBe(0);
  const isFirstAlive = await childOf(repository);
  expect(await wait(0.01)).toEqual({ results: new Map(), wasRestarted: false });
  expect(repository.read("runs.txt")).toBe("x");

  repository.write("new.js", "");
  expect((await wait(0.01)).wasRestarted).toBe(true);
  await expect.poll(isFirstAlive).toBe(false);
  repository.write("go", "");
  expect((await wait(30)).results.get("node slow.js")?.passed).toBe(true);
  expect(repository.read("runs.txt")).toBe("xx");
});

test.each(["its time limit", "a cancelled call", "a killed bridge", "a client that leaves"])(
  "a command's whole process tree ends with %s",
  async (cause) => {
    const minutes = cause === "its time limit" ? 0.05 : 5;
    const { repository, agent } = checkedShop({ project: { verify: "node slow.js", verify_minutes: minutes } });
    repository.writeAll(SLOW);
    const bridge = await agent();
    const cancel = new AbortController();
    const reply = bridge.client
      .callTool({ name: "check_work" }, undefined, { signal: cancel.signal })
      .catch(() => undefined);
    const isAlive = await childOf(repository);
    if (cause === "its time limit") expect(JSON.stringify(await reply)).toContain("was stopped at its time limit");
    if (cause === "a cancelled call") cancel.abort();
    if (cause === "a killed bridge") await bridge.kill();
    if (cause === "a client that leaves") await bridge.client.close();
    await expect.poll(isAlive).toBe(false);
  },
);

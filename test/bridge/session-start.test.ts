import { readdirSync } from "node:fs";
import { expect, test } from "vitest";
import { cli, connect } from "../support/bridge";
import { exampleVault, makeVault, note, scratchFolder, shop } from "../support/vault";

test("it is silent, and writes nothing, where this code has no plan", () => {
  const cwd = scratchFolder();
  expect(cli(undefined, ["session-start"], { cwd })).toMatchObject({ status: 0, stdout: "", stderr: "" });
  expect(readdirSync(cwd)).toEqual([]);
  expect(cli(makeVault(shop({}, { repo: "../../other" })), ["session-start"]).stdout).toBe("");
});

test("it gives a short context", async () => {
  await expect(cli(exampleVault(), ["session-start"]).stdout).toMatchFileSnapshot("session-start.txt");
});

test("the task in hand comes back after a compaction and after a crash, but not to a second agent", async () => {
  const vault = makeVault(shop({ Cart: { type: "task", body: "Holds the items." } }));
  const agent = await connect(vault);
  await agent.call("start_task");
  await agent.call("log_progress", { node: "Cart", text: "The sum is left." });
  expect(cli(vault, ["session-start", "--continued"]).stdout).toMatch(
    /task in hand[^]*Holds the items[^]*The sum is left/,
  );
  expect(cli(vault, ["session-start"]).stdout).not.toContain("Holds the items");
  expect(cli(vault, ["session-start", "--continued"], { cwd: scratchFolder() }).stdout).not.toContain(
    "Holds the items",
  );
  await agent.kill();
  expect(cli(vault, ["session-start"]).stdout).toMatch(/was interrupted[^]*The sum is left/);
});

test("a long brief is cut to what a hook may say, and says so", async () => {
  const vault = makeVault(shop({ Cart: { type: "task", body: "A line of the description.\n".repeat(1_000) } }));
  await (await connect(vault)).call("start_task");
  const { stdout } = cli(vault, ["session-start", "--continued"]);
  expect(stdout.length).toBeLessThan(10_000);
  expect(stdout).toContain("The brief is cut here");
});

test("several projects are listed", () => {
  const vault = makeVault({ ...shop(), "Blog/Blog.md": note({ type: "project", architect: 1 }) });
  expect(cli(vault, ["session-start"]).stdout).toMatch(/get_project_context\(pid\)[^]*- Blog[^]*- Shop/);
});

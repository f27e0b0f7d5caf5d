import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { taskMasterJson } from "./bench/products";
import { makePlan } from "./bench/generate";
import { cli, connect } from "./support/bridge";
import { HOSTS } from "./support/view-hosts";
import { makeVault, scratchFolder } from "./support/vault";

test("an agent works an imported plan to its end, while both hosts follow each step", async () => {
  const source = join(scratchFolder(), "tasks.json");
  writeFileSync(source, taskMasterJson(makePlan(36)));
  const vault = makeVault();
  expect(cli(vault, ["import", source]).status).toBe(0);
  const onDisk = () => {
    const paths = vault.paths().filter((path) => path.includes("/Nodes/"));
    return paths.map((path) => ({ link: `[[${path.replace(/.*\/|\.md$/g, "")}]]`, ...vault.properties(path) }));
  };
  const childrenIn = (nodes: ReturnType<typeof onDisk>, parent: { link: string }) =>
    nodes.filter((node) => node.parent === parent.link);
  const atStart = onDisk();
  const openLeaves = atStart.filter((node) => node.status !== "done" && childrenIn(atStart, node).length === 0);
  const views = await Promise.all(HOSTS.map(async ([, open]) => (await open(vault, "wbs")).view));
  const shown = (id: string, status: string) =>
    Promise.all(
      views.map((view) => view.locator(`[data-key="${id}"][data-status="${status}"]`).waitFor({ state: "attached" })),
    );
  const agent = await connect(vault);

  const worked: string[] = [];
  const idIn = (reply: string) => /^Next: .* \(([\w-]+)\)$/m.exec(reply)?.[1];
  for (let id = idIn(await agent.call("get_next_task")); id;) {
    const nodes = onDisk();
    const byLink = (link: string) => nodes.find((node) => node.link === link);
    for (let node = nodes.find((each) => each.id === id); node; node = byLink(node.parent)) {
      for (const dependency of node.depends_on ?? []) expect(byLink(dependency).status).toBe("done");
    }
    await agent.call("start_task", { node: id });
    await shown(id, "in-progress");
    const reply = await agent.call("complete_task", { node: id, summary: "Built." });
    await shown(id, "done");
    const after = onDisk();
    for (const parent of after.filter((node) => childrenIn(after, node).length > 0)) {
      expect(parent.status === "done").toBe(childrenIn(after, parent).every(({ status }) => status === "done"));
    }
    worked.push(id);
    id = idIn(reply);
  }
  expect(openLeaves.length).toBeGreaterThan(15);
  expect(worked.sort()).toEqual(openLeaves.map(({ id }) => id).sort());
}, 180_000);

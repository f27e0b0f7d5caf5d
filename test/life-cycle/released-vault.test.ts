import { cpSync, readFileSync } from "node:fs";
import { hostname } from "node:os";
import { join } from "node:path";
import { expect, test } from "vitest";
import { cli, connect, nextIn } from "../support/bridge";
import { makeVault } from "../support/vault";

/** Written through the MCP server of release 0.1.0. `as-released.json` is what that release said of it. */
const FIXTURE = join(import.meta.dirname, "../fixtures/format-1");
const released = JSON.parse(readFileSync(join(FIXTURE, "as-released.json"), "utf8"));

function releasedVault() {
  const vault = makeVault();
  cpSync(join(FIXTURE, "vault"), vault.path, { recursive: true });
  const machine = hostname()
    .split(".")[0]
    .toLowerCase()
    .replace(/[^\w-]/g, "-");
  cpSync(join(FIXTURE, "claims"), join(vault.path, ".architect", machine, "claims"), { recursive: true });
  return vault;
}

test("a vault of release 0.1.0 opens with the same statuses, flags, claims, logs and backlog, and is not written to", async () => {
  const vault = releasedVault();
  const before = vault.snapshot();
  const agent = await connect(vault);
  const flagged = await agent.call("search_project", { recheck: true });
  for (const [title, node] of Object.entries<{ status; release; recheck; holder; log }>(released.nodes)) {
    const brief = await agent.call("get_node", { node: title });
    expect(brief.split("\n")[1].split(" · "), title).toEqual(
      expect.arrayContaining([
        node.status,
        node.release ? `release ${node.release}` : "unplanned",
        ...(node.holder ? [`with ${node.holder.replace(/ in \/.*/, "")}`] : []),
      ]),
    );
    const flags = [...brief.matchAll(/^- (.*) \(r-\w+\) was (changed|added)$/gm)].map(
      ([, rule, reason]) => `${rule} ${reason}`,
    );
    expect(flags, title).toEqual(node.recheck);
    expect(flagged.includes(`- ${title} (`), title).toBe(node.recheck.length > 0);
    const log = node.log
      .map(({ time, who, text }) => `- ${time} ${who}: ${text.replaceAll("\n", "\n    ")}`)
      .join("\n");
    expect(/^## Log\n([^]*?)(?:\n\n## |$(?![^]))/m.exec(brief)?.[1] ?? "", title).toBe(log);
  }
  const { backlog, problems } = JSON.parse(cli(vault, ["context", "--json"]).stdout);
  expect([backlog.first.map(({ title }) => title), problems.total]).toEqual([released.ready, 0]);
  expect(await agent.call("validate_project", { fix: true })).not.toContain("Repaired");
  expect(vault.snapshot()).toEqual(before);
});

test("its work goes on under today's rules", async () => {
  const vault = releasedVault();
  const { call } = await connect(vault);
  const status = (title: string) => vault.properties(title).status;

  expect(nextIn(await call("get_next_task"))).toBe("Invoices");
  expect(await call("start_task", { node: "Invoices" })).toContain("Needs a recheck");
  // Only its boxes held Payment, while a person was asked to review Tax and sent Coupons back.
  expect(await call("complete_task", { node: "Payment", summary: "Receipts.", checked: "2" })).toMatch(/^Done/);
  await call("update_node", { node: "Tax", append: "## Done when\n- [ ] Rounded" });
  expect(await call("complete_task", { node: "Tax", summary: "Rounding.", checked: "all" })).toMatch(/^In review/);
  expect(await call("complete_task", { node: "Coupons", summary: "Expiry." })).toMatch(/^In review/);
  // The log says that Wish list was finished before it got a child, and that nobody finished Accounts itself.
  await call("delete_node", { node: "Shared lists" });
  await call("move_node", { nodes: ["Sign-up form", "Sign-in form"], parent: "Search" });
  expect([status("Wish list"), status("Accounts")]).toEqual(["done", "todo"]);

  await call("pause_task", { node: "Invoices" });
  await call("plan_release", { title: "v2", ship: true });
  expect(await call("search_project", { recheck: true })).toMatch(/Cart[^]*Invoices/);
  await call("update_requirement", { requirement: "Search store", status: "retired" });
  expect(await call("get_node", { node: "Search index" })).toMatch(/Database .* was changed/);
  await call("advance_workflow", { event: "plan_written" });
  expect(nextIn(await call("get_next_task", { under: "Payment retries" }))).toBe("Retry queue");
});

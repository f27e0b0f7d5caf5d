import { execFile } from "node:child_process";
import { promisify } from "node:util";
import { expect, test } from "vitest";
import { BRIDGE, cli, connect } from "../support/bridge";
import { IS_LONG } from "../support/test-size";
import { openInBrowser, openInObsidian, type Screen } from "../support/view-hosts";
import { link, makeVault, shop } from "../support/vault";

const upTo = (length: number) => Array.from({ length }, (_, at) => at);
const TASKS = IS_LONG ? 800 : 64;
const ROUNDS = upTo(IS_LONG ? 15 : 2);

test(
  "16 bridges, the command line, a page and the plugin change one project together",
  { timeout: 600_000 },
  async () => {
    const sides = ["Left", "Right"];
    const parentOf = (task: number) => (task % 16 < 2 ? `${sides[task % 2]} 0` : "Rest");
    const vault = makeVault(
      shop({
        ...Object.fromEntries(sides.map((side) => [`${side} 0`, { id: side, type: "epic" }])),
        ...Object.fromEntries(upTo(TASKS).map((at) => [`Task ${at}`, { parent: link(parentOf(at)) }])),
        Rest: { type: "epic" },
        Diary: { type: "epic", status: "draft" },
      }),
    );
    const screens = await Promise.all([openInBrowser(vault, "wbs"), openInObsidian(vault, "wbs")]);
    const agents = await Promise.all(upTo(16).map((who) => connect(vault, { args: ["--agent", `agent${who}`] })));

    /** Each rename rewrites notes that the agents are working on. */
    async function renameInView({ page, view }: Screen, side: string) {
      page.setDefaultTimeout(300_000);
      for (const round of ROUNDS) {
        await view.getByRole("treeitem", { name: `${side} ${round}`, exact: true }).dispatchEvent("click");
        await view.getByRole("tree").focus();
        await page.keyboard.press("F2");
        await view.getByRole("textbox", { name: "Title" }).fill(`${side} ${round + 1}`);
        await page.keyboard.press("Enter");
        await view.getByRole("textbox", { name: "Title" }).waitFor({ state: "detached" });
      }
    }
    async function logFromShell() {
      for (const round of ROUNDS) {
        const input = JSON.stringify({ node: "Diary", text: `shell ${round}.` });
        await promisify(execFile)(process.execPath, [BRIDGE, "call", "log_progress", input, "--vault", vault.path]);
      }
    }
    const working = agents.map(async ({ call }) => {
      const finished: string[] = [];
      for (let node; (node = /^Started: (Task \d+)/.exec(await call("start_task"))?.[1]); finished.push(node)) {
        await call("log_progress", { node: "Diary", text: `on ${node}.` });
        await call("complete_task", { node, summary: "It works." });
      }
      return finished;
    });
    await Promise.all([...working, logFromShell(), ...screens.map((screen, at) => renameInView(screen, sides[at]))]);

    const finished = await Promise.all(working);
    const notes = vault.snapshot();
    const diary = notes["Shop/Nodes/Diary.md"];
    expect(finished.flat()).toHaveLength(TASKS);
    for (const [who, tasks] of finished.entries()) {
      expect(tasks.length, "nobody starves").toBeGreaterThan(0);
      for (const task of tasks) {
        const log = notes[`Shop/Nodes/${task}.md`].match(/agent\d+: \w+/g);
        expect(log).toEqual([`agent${who}: started`, `agent${who}: completed`]);
        expect(diary).toContain(`agent${who}: on ${task}.`);
      }
    }
    expect(diary.match(/shell \d+/g)).toHaveLength(ROUNDS.length);
    for (const side of sides) expect(vault.properties(`${side} ${ROUNDS.length}`).status).toBe("done");
    expect(cli(vault, ["validate"]).stdout).toContain(`${TASKS + 4} nodes, no problems`);
    for (const { view } of screens) await view.locator(`[data-key="Left"][data-status="done"]`).waitFor();
  },
);

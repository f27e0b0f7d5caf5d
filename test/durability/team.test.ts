import { renameSync } from "node:fs";
import { setTimeout as delay } from "node:timers/promises";
import { expect, test } from "vitest";
import { connect, type Agent } from "../support/bridge";
import { makeTeam, PLAN_BRANCH, type TestMachine } from "../support/team";
import { IS_LONG } from "../support/test-size";
import { shop } from "../support/vault";

const [CLONES, TASKS] = IS_LONG ? [8, 200] : [3, 9];

test(
  `${CLONES} clones work ${TASKS} tasks through one remote, through an outage and kills: none twice, no line lost`,
  { timeout: IS_LONG ? 1_800_000 : 180_000 },
  async () => {
    const titles = Array.from({ length: TASKS }, (_, at) => `Part ${at}`);
    const plan = shop(
      Object.fromEntries(titles.map((title, at) => [title, { id: `n-${at}`, type: "task", status: "todo" }])),
    );
    const { remote, machines } = await makeTeam(plan, CLONES, { auto: true });
    /** By task: the clones that were told, with no reservation, that it is theirs. */
    const owners = new Map<string, Set<number>>();
    const logged: [task: string, text: string][] = [];
    const seen = { provisional: 0, lost: 0, kills: 0, done: 0 };
    let outage: Promise<void> | undefined;
    let isDown = false;

    async function goDown() {
      renameSync(remote.path, `${remote.path}-away`);
      isDown = true;
      await expect.poll(() => seen.provisional, { timeout: 120_000 }).toBeGreaterThanOrEqual(CLONES - 1);
      renameSync(`${remote.path}-away`, remote.path);
      isDown = false;
    }

    /** Kills the bridge a varying time after its call has taken the sync lock. */
    async function killDuringSync(agent: Agent, { vault }: TestMachine, call: Promise<unknown>) {
      let isOver = false;
      void call.catch(() => undefined).then(() => (isOver = true));
      const lock = `${machines[0].agent.session.store.machine.folder}/sync/lock/`;
      while (!isOver && vault.paths(lock).length === 0) await delay(1);
      await delay((seen.kills * 137) % 1_000);
      if (!isOver) seen.kills++;
      await agent.kill();
    }

    async function work(machine: TestMachine, clone: number) {
      // They all go by the same name, as agents do by default.
      let agent = await connect(machine.vault);
      for (let round = 1; ; round++) {
        if (clone % 4 === 0 && round % 2 === 1) {
          const held = round % 4 === 1 ? "start_task" : "get_next_task";
          await killDuringSync(agent, machine, agent.attempt(held));
          agent = await connect(machine.vault);
        }
        const { text: reply, isError } = await agent.attempt("start_task");
        if (isError) expect(reply).toContain("too busy");
        if (isError) continue;
        const task = /^Started: .* \((n-\d+)\)/.exec(reply)?.[1];
        if (!task) return;
        const text = `Line of clone ${clone}, round ${round}.`;
        const replies = [await agent.call("log_progress", { node: task, text })];
        logged.push([task, text]);
        if (reply.includes("provisional")) {
          seen.provisional++;
          while (isDown) await delay(50);
          // It goes on only once its claim has reached the remote.
          do replies.push(await agent.call("get_project_context"));
          while (replies.at(-1)!.includes("Not shared yet"));
        }
        if (replies.some((each) => each.includes(`(${task}) is no longer yours`))) {
          seen.lost++;
          continue;
        }
        owners.set(task, (owners.get(task) ?? new Set<number>()).add(clone));
        await agent.call("complete_task", { node: task, summary: `Built by clone ${clone}.` });
        if (++seen.done >= TASKS / 4) outage ??= goDown();
      }
    }

    await Promise.all(machines.map(work));
    await outage;
    for (const machine of [...machines, ...machines]) await machine.sync();

    const { vault } = machines[0];
    const textOf = (task: string) => vault.read(`Shop/Nodes/Part ${task.slice(2)}.md`);
    expect([...owners].filter(([, clones]) => clones.size !== 1)).toEqual([]);
    expect(owners.size).toBe(TASKS);
    expect(logged.filter(([task, text]) => textOf(task).split(text).length !== 2)).toEqual([]);
    for (const task of owners.keys()) {
      expect(textOf(task)).toContain("status: done");
      expect(textOf(task).match(/claude: started|Built by/g), textOf(task)).toEqual(["claude: started", "Built by"]);
    }
    expect(vault.paths()).toEqual(Object.keys(plan).sort());
    for (const other of machines) expect(other.vault.snapshot()).toEqual(vault.snapshot());
    expect(remote.git("rev-list", "--merges", PLAN_BRANCH)).toBe("");
    expect(Math.min(seen.provisional, seen.kills)).toBeGreaterThan(0);
    if (IS_LONG) console.log(seen);
  },
);

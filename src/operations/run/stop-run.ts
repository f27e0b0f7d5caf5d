import { Refusal } from "../../domain/refusal";
import { field } from "../input";
import { defineOperation } from "../operation";
import { readPlan } from "../plans";
import { count } from "../text-format";
import { isAlive, runsOf, stopPath } from "./get-runs";

export const stopRun = defineOperation({
  name: "stop_run",
  description: "Ask the project's runs on this machine to stop, as Ctrl-C does.",
  input: () => ({ process: field.line("Only the run of this process").optional(), pid: field.pid() }),
  async run(input, session) {
    const { store } = session;
    const runs = await readPlan(session, input, (plan) => runsOf(store, plan));
    const live = runs.filter((run) => isAlive(run) && run.process === (input.process ?? run.process));
    if (live.length === 0) throw new Refusal("not-found", "No run is under way on this machine.");
    for (const run of live) await store.storage.append(stopPath(store, run), "stop\n");
    return { stopping: live.length };
  },
  reply: ({ stopping }) => `Asked ${count(stopping, "run")} to stop. The agents' work is kept.`,
});

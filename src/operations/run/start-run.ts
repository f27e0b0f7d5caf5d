import { Refusal } from "../../domain/refusal";
import { defineOperation } from "../operation";
import { pollDelay } from "../workflow/poll-delay";
import { getRuns } from "./get-runs";
import { previewRun } from "./preview-run";

const MAX_START_MS = 60_000;

export const startRun = defineOperation({
  name: "start_run",
  description: "Start a run with Claude Code, in the background.",
  input: () => previewRun.input(),
  async run(input, session) {
    const { args, commandLine, obstacles, agentCommand } = await previewRun.run(input, session);
    if (!agentCommand) {
      throw new Refusal("set-up", "Only the page of serve can start a run, and only if Claude Code is installed.", {
        advice: `Run this in a terminal: ${commandLine}`,
        fix: `Run this in a terminal: ${commandLine}`,
      });
    }
    if (obstacles.length > 0) throw new Refusal("set-up", obstacles.join(" "));
    const startedAt = Date.now();
    const child = await session.launcher!.start(args);
    // A view follows a run from its record, so this waits until there is one.
    for (;;) {
      const hasExited = child.hasExited();
      if ((await getRuns.run(input, session)).some((run) => run.startedAt >= startedAt)) return { commandLine };
      if (hasExited || Date.now() - startedAt > MAX_START_MS)
        throw new Refusal("set-up", `The run has not started. To see why, run this in a terminal: ${commandLine}`);
      await pollDelay(Date.now());
    }
  },
  reply: ({ commandLine }) => `Started: ${commandLine}`,
});

import { Refusal } from "../../domain/refusal";
import { defineOperation } from "../operation";
import { previewRun, runFields } from "./preview-run";

export const startRun = defineOperation({
  name: "start_run",
  description: "Start a run with Claude Code, in the background.",
  input: runFields,
  async run(input, session) {
    const { args, commandLine, obstacles, hasLauncher } = await previewRun.run(input, session);
    if (!hasLauncher) {
      throw new Refusal("set-up", "Only the page of serve can start a run, and only if Claude Code is installed.", {
        advice: `Run this in a terminal: ${commandLine}`,
        fix: `Run this in a terminal: ${commandLine}`,
      });
    }
    if (obstacles.length > 0) throw new Refusal("set-up", obstacles.join(" "));
    await session.launcher!.start(args);
    return { commandLine };
  },
  reply: ({ commandLine }) => `Started: ${commandLine}`,
});

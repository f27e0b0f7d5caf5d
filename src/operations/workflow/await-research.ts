import * as z from "zod";
import { LIMITS } from "../../domain/limits";
import { isOutstanding } from "../../domain/workflow/research";
import { field } from "../input";
import { defineOperation } from "../operation";
import { bullets, lines, paragraphs, untruncated } from "../text-format";
import { readWorkflow, workflowFields } from "./find-workflow";
import { pollDelay } from "./poll-delay";
import { researchHandoff } from "./prompts/placeholders";
import { researchLine, statusOf } from "./status";

/** Clients commonly give up on a call after 60 seconds. */
const DEFAULT_SECONDS = 50;
const HEARTBEAT_MS = 10_000;

export const awaitResearch = defineOperation({
  name: "await_research",
  description: "Wait for all research, and get its summaries.",
  readOnly: true,
  input: () => ({
    timeout_seconds: z.number().min(0).max(LIMITS.waitSeconds).optional(),
    page: field.page(),
    ...workflowFields(),
  }),
  async run(input, session) {
    const seconds = input.timeout_seconds ?? DEFAULT_SECONDS;
    const start = Date.now();
    let reported = { message: "", at: 0 };
    // Each poll is a separate read, so other calls can run in between.
    for (let target = input; ;) {
      const polledAt = Date.now();
      const status = await readWorkflow(session, target, async (plan, workflow) => ({
        ...(await statusOf(session, plan, workflow)),
        handoff: researchHandoff({ session, plan, workflow }),
      }));
      target = { ...input, workflow: status.id };
      // Nobody but an orchestrator tries a faulty task again.
      const awaited = status.research.filter((task) =>
        status.isOrchestrated ? isOutstanding(task) : task.state === "pending",
      );
      const waited = Date.now() - start;
      const isOver = awaited.length === 0 || waited >= seconds * 1000 || session.signal?.aborted;
      if (isOver) return { ...status, timedOut: awaited.length > 0 };

      const done = status.research.filter(({ state }) => state === "done").length;
      const message = `${done} of ${done + awaited.length} done. Waiting for ${awaited.map(({ name }) => name).join(", ")}`;
      if (message !== reported.message || waited - reported.at >= HEARTBEAT_MS) {
        session.progress?.(waited / 1000, seconds, message);
        reported = { message, at: waited };
      }
      await pollDelay(polledAt);
    }
  },
  reply(status) {
    const outstanding = status.research.filter(isOutstanding);
    if (status.research.length === 0) return "No research was dispatched. See dispatch_research.";
    if (outstanding.length === 0) return paragraphs("All research is done.", status.handoff);
    const ways =
      'send a task again with dispatch_research, or drop it with advance_workflow(event: "research_cancelled", text: its name)';
    return paragraphs(
      lines(
        status.timedOut ? "Timed out. Outstanding:" : "Some research has no result:",
        bullets(untruncated(outstanding), (task) => researchLine(task, status)),
        status.timedOut ? `Call await_research again. If nobody is at work on it, ${ways}.` : `To go on, ${ways}.`,
      ),
      status.research.some(({ state }) => state === "done") && `Done so far:\n\n${status.handoff}`,
    );
  },
});

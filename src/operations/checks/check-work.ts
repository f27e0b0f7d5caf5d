import { listPhrase, phrase } from "../../domain/phrase";
import { NODE } from "../../domain/plan/item";
import { Refusal } from "../../domain/refusal";
import { readClaims } from "../../store/claims-file";
import { find, named } from "../find-notes";
import { field } from "../input";
import { defineOperation } from "../operation";
import { readPlan } from "../plans";
import { fetchFirst } from "../sharing/working-loop";
import { label, paragraphs } from "../text-format";
import { tasksInHand } from "../work/ownership";
import { taskChanges } from "../work/task-changes";
import type { CheckReport } from "./check-report";
import { failuresText, otherResultsText } from "./report-text";
import { runChecks } from "./run-checks";

const HEADLINES: Record<CheckReport["outcome"], string> = {
  passed: "The checks pass",
  failed: "The checks fail",
  unverified: "Nothing failed, but some checks could not be made",
  running: "The checks are still running",
  none: "No check applies",
};

export const checkWork = defineOperation({
  name: "check_work",
  description: "Run a task's checks, as complete_task will, without finishing it.",
  input: () => ({ node: field.line().optional(), agent: field.line().optional(), pid: field.pid() }),
  async run(input, session) {
    await fetchFirst(session);
    const { plan, node } = await readPlan(session, input, async (plan) => {
      if (input.node) return { plan, node: find(plan, NODE, input.node) };
      const tasks = tasksInHand(plan, await readClaims(session.store, plan), session.caller);
      if (tasks.length > 1)
        throw new Refusal("ambiguous", phrase`You are on ${listPhrase(tasks)}.`, { fix: "Pass one as node." });
      return { plan, node: tasks[0] };
    });
    const work = node
      ? await taskChanges(session, { node: node.ref, pid: plan.folder })
      : { changes: await session.workspace?.codeOf(plan).changesIn({ kind: "uncommitted" }) };
    return { node: node && named(node), ...(await runChecks(session, { plan, node, ...work })) };
  },
  reply: (report) =>
    paragraphs(
      `${HEADLINES[report.outcome]}, for ${report.node ? label(report.node) : "the uncommitted changes"}.`,
      failuresText(report),
      otherResultsText(report),
      report.outcome === "running" && "Change no file, and call again. It waits for the same run.",
    ),
});

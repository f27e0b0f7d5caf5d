import type { Plan } from "../../domain/plan/plan";
import { problemsOf, type Problem } from "../../domain/problems";
import { Refusal } from "../../domain/refusal";
import { isStale } from "../../store/stored-statuses";
import { field } from "../input";
import { defineOperation } from "../operation";
import { changePlan, readPlan } from "../plans";
import { leftOutText, listProblems, problemLine } from "../problem-list";
import { bullets, count, lines, paragraphs, truncate } from "../text-format";
import { repair } from "./repairs";
import { repairTables, staleTables } from "./stale-tables";

/** Keeps a reply with repairs to one page. A call for page 2 would list no repairs, so its page breaks would differ. */
const MAX_LIST_CHARS = 12_000;

export const validateProject = defineOperation({
  name: "validate_project",
  destructive: true,
  description: "List the problems in the notes, with their fixes.",
  writesWith: "fix",
  input: () => ({ fix: field.flag(), page: field.page(), pid: field.pid() }),
  run(input, session) {
    const report = (plan: Plan, repairs: string[], tables: Problem[] = []) => ({
      project: plan.project.title,
      nodes: plan.nodeCount,
      repairs: truncate(repairs, 50, String),
      problems: listProblems(session, [...tables, ...problemsOf(plan)], Infinity),
      leftOut: listProblems(session, session.store.index.problemsOutsideProjects()),
      staleStatuses: plan.nodes.filter(isStale).length,
    });
    if (!input.fix)
      return readPlan(session, input, async (plan) => report(plan, [], await staleTables(session.store, plan)));
    if ((input.page ?? 1) !== 1)
      throw new Refusal("bad-input", 'Pass "fix" without "page". Then read the pages without "fix".');
    return changePlan(session, input, async (change) => {
      const repairs = [...(await repair(change, session.store.journal)), ...(await repairTables(change))];
      change.summary = `made ${count(repairs.length, "repair")}`;
      return report(change.plan, repairs);
    });
  },
  reply: ({ project, nodes, repairs, problems, leftOut, staleStatuses }) =>
    paragraphs(
      repairs.total > 0 && `Repaired:\n${bullets(repairs, String, "", MAX_LIST_CHARS)}`,
      lines(
        `${project}: ${count(nodes, "node")}, ${problems.total > 0 ? count(problems.total, "problem") : "no problems"}.`,
        staleStatuses > 0 &&
          `The stored status of ${count(staleStatuses, "parent")} is behind its children's. Only Bases and Dataview see that; fix stores it.`,
        bullets(problems, problemLine, "validate again, without fix", repairs.total > 0 ? MAX_LIST_CHARS : Infinity),
      ),
      leftOutText(leftOut),
    ),
});

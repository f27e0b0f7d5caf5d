import { randomText } from "../../domain/ids";
import { isBegun } from "../../domain/life-cycle/status-traits";
import { foldName, joinPath } from "../../domain/paths";
import { phrase } from "../../domain/phrase";
import { WORKFLOW } from "../../domain/plan/item";
import { PlanNode } from "../../domain/plan/node";
import { Refusal } from "../../domain/refusal";
import { fileNameFor, withSuffix } from "../../notes/file-names";
import { replaceDescription } from "../../notes/log";
import { FOLDERS, type PlanChange } from "../../store/plan-change";
import { findScope } from "../find-notes";
import { field, requireText } from "../input";
import { defineOperation } from "../operation";
import { changePlan } from "../plans";
import { label, lines } from "../text-format";
import { enterPhase } from "./enter-phase";
import { nextRoleText, statusOf } from "./status";

export const startWorkflow = defineOperation({
  name: "start_workflow",
  description: "Take a feature through research, architecture, plan and code.",
  input: () => ({
    title: field.line(),
    request: field.text("What the person wants, in their words"),
    node: field.line("Where the plan goes").optional(),
    product_management: field.flag(),
    pid: field.pid(),
  }),
  run: (input, session) =>
    changePlan(session, input, (change) => {
      const { title } = input;
      const duplicate = change.plan.names.named(title, WORKFLOW).find(({ note }) => note.phase !== "done");
      if (duplicate)
        throw new Refusal("duplicate", phrase`${duplicate} is already open.`, {
          fix: "See get_workflow, or use another title.",
          advice: "Use another title.",
        });
      const node = findScope(change.plan, input.node);
      const phase = input.product_management ? "product_management" : "architecting";
      const workflow = change.create(WORKFLOW, {
        type: "workflow",
        title,
        folder: freeFolder(change, title),
        properties: {
          phase,
          node: node && change.linkTo(node),
          planned: node && !isPlaceholder(node) ? [] : undefined,
        },
        body: replaceDescription("", requireText("request", input.request), "\n"),
      });
      change.log(workflow, { type: "started" });
      enterPhase(session, change, workflow, phase);
      change.summary = `started the workflow ${title}`;
      return statusOf(session, change.plan, workflow);
    }),
  reply: (status) =>
    lines(`Started the workflow ${label(status)}, in the phase ${status.phase}.`, nextRoleText(status)),
});

/** It stands for the feature that the workflow will plan. Any other node has work that is not the workflow's. */
function isPlaceholder({ status, note, unsortedChildren }: PlanNode): boolean {
  return unsortedChildren.length === 0 && !isBegun(status) && note.assignee === undefined;
}

/** An empty folder for a new workflow, so that it can't inherit the files of one whose note was deleted by hand. */
function freeFolder({ transaction, plan }: PlanChange, title: string): string {
  const folder = joinPath(FOLDERS.workflow, fileNameFor(title).replace(/^node_modules$/, "node modules"));
  const prefix = foldName(joinPath(plan.folder, folder));
  const isTaken = [...transaction.index.paths()].some((path) => {
    const folded = foldName(path);
    return folded.startsWith(`${prefix}/`) || folded === `${prefix}.md`;
  });
  return isTaken ? withSuffix(folder, randomText(4)) : folder;
}

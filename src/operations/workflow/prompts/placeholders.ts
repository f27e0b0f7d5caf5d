import { bindingOn } from "../../../domain/inheritance";
import { lessonsForNode } from "../../../domain/lessons";
import { eventsOf } from "../../../domain/life-cycle/log-events";
import { bodyOf } from "../../../domain/note";
import { labelOf, type Workflow } from "../../../domain/plan/item";
import { PlanNode, subtrees, topmost } from "../../../domain/plan/node";
import type { Plan } from "../../../domain/plan/plan";
import { isInScope } from "../../../domain/scope";
import { ARCHITECTURE, BRIEF, seriesIn, textIn } from "../../../domain/workflow/files";
import { isOutstanding, researchFile, researchIn, type Research } from "../../../domain/workflow/research";
import { rootsOf } from "../../../domain/workflow/tasks";
import { fenced } from "../../../formats/note-text";
import { descriptionIn, readLog } from "../../../notes/log";
import { outlineOf } from "../../context/outline";
import { outlineLayout } from "../../context/outline-text";
import { describeLesson, lessonsText } from "../../lessons/describe-lesson";
import { describeRequirement, requirementLine } from "../../requirements/describe-requirement";
import { absolutePath, type Session } from "../../session";
import { bullets, clip, lines, paragraphs, truncate, untruncated } from "../../text-format";
import { wasStartedWithoutNode } from "../adopt-nodes";
import { filesOf, pathIn } from "../workflow-files";

/** What a prompt is about. */
export interface PromptContext {
  readonly session: Session;
  readonly plan: Plan;
  readonly workflow: Workflow;
  readonly research?: Pick<Research, "name" | "kind" | "topic" | "request">;
  /** The prompt goes into the vault, which others share, so it may not say where things are on this machine. */
  readonly isStored?: boolean;
}

const PLAN_CHARS = 8_000;
const LESSONS_CHARS = 3_000;
const REMARKS_CHARS = 8_000;

/** Their names are public: a project's own prompts use them. */
export const PLACEHOLDERS: Record<string, (context: PromptContext) => string> = {
  title: ({ workflow }) => workflow.title,
  workflow: ({ workflow }) => workflow.ref,
  project: ({ plan }) => plan.project.title,
  pid: ({ plan }) => plan.project.ref,
  levels: ({ plan }) => plan.levels.join(" > "),
  code: ({ session, plan, isStored }) =>
    isStored ? "CODE" : (session.workspace?.codeOf(plan).root ?? "your working folder"),
  folder: (context) => locate(context, ""),
  request: ({ workflow }) => quoted(descriptionIn(bodyOf(workflow.note))),
  brief: (context) => fileText(context, BRIEF) ?? "None was written: the request stands alone.",
  architecture: (context) => fileText(context, ARCHITECTURE) ?? "None yet.",
  architecture_file: (context) => locate(context, ARCHITECTURE),
  feedback,
  remarks,
  nodes,
  plan: planState,
  requirements,
  lessons,
  research_handoff: (context) => paragraphs(researchHandoff(context), outstandingResearch(context)),
  research_request: ({ research }) => quoted(research?.request ?? ""),
  research_folder: (context) => locate(context, `03_research/${context.research?.name ?? ""}`),
  kind: ({ research }) => research?.kind ?? "",
  topic: ({ research }) => research?.topic ?? "",
};

/** In a fence that nothing in the text can close, so that its headings are never taken for the prompt's. */
function quoted(text: string): string {
  return fenced(text, "text");
}

function locate({ session, plan, workflow, isStored }: PromptContext, name: string): string {
  const path = pathIn(plan, workflow, name);
  return isStored ? `VAULT/${path}` : absolutePath(session, path);
}

function fileText({ plan, workflow }: PromptContext, name: string): string | undefined {
  const text = textIn(filesOf(plan, workflow), name);
  return text && quoted(text);
}

function feedback({ plan, workflow }: PromptContext): string {
  const [latest, ...earlier] = seriesIn(filesOf(plan, workflow), "feedback").reverse();
  if (!latest) return "None: this is the first round.";
  return paragraphs(
    quoted(latest.text),
    earlier.length > 0 && "Earlier feedback, newest first. It still holds, unless later feedback overrules it:",
    ...earlier.map(({ text }) => quoted(text)),
  );
}

/** What the coders said of the work: their reports on each round, and what they wrote in the tasks' logs. */
function remarks({ workflow }: PromptContext): string {
  const reports = eventsOf(readLog(bodyOf(workflow.note)), "workflow").filter(
    ({ step }) => step === "implementation_finished",
  );
  const logLines = subtrees(rootsOf(workflow)).flatMap((node) =>
    node.note.content.log
      .filter(({ event }) => ["remark", "paused", "blocked", "answered", "completed", "sent-back"].includes(event.type))
      .map(({ text }) => `${labelOf(node)}: ${clip(text, 600)}`),
  );
  const text = paragraphs(
    ...reports.reverse().map((report) => report.text && clip(report.text, 3_000)),
    bullets(untruncated(logLines), String, "get_node gives a task's whole log", REMARKS_CHARS),
  );
  return text ? quoted(text) : "They left none.";
}

function nodes({ workflow }: PromptContext): string {
  const line = (node: PlanNode): string => {
    const about = clip(descriptionIn(bodyOf(node.note)), 1_200);
    return `${labelOf(node)}, ${node.level}${about && `: ${about}`}`;
  };
  const places = topmost([...workflow.nodes]);
  const hasOtherWork = places.some((node) => !isInScope(node, [workflow]));
  return lines(
    places.length > 0 ? bullets(untruncated(places), line) : "It has no node yet.",
    hasOtherWork && "Only what is planned there for this workflow is its own. Leave the other work there as it is.",
    wasStartedWithoutNode(workflow) && "Top-level nodes that are built while it is in planning become its own.",
  );
}

function planState({ workflow }: PromptContext): string {
  const { text, isWhole } = outlineLayout(outlineOf(rootsOf(workflow), [], { foldsFinished: false })).within(
    PLAN_CHARS,
  );
  return lines(text || "Nothing is planned yet.", !isWhole && "get_project_context(focus: a node) opens a fold.");
}

function requirements({ plan, workflow }: PromptContext): string {
  const scopes = workflow.nodes.size > 0 ? [...workflow.nodes] : [undefined];
  const binding = new Set(scopes.flatMap((node) => bindingOn(plan, node).map(({ requirement }) => requirement)));
  return (
    bullets(untruncated([...binding]), (each) => requirementLine(describeRequirement(plan, each))) ||
    "None are recorded."
  );
}

/** The lessons on the workflow's nodes and the general ones, and then the rest: a design may touch any file. */
function lessons({ plan, workflow }: PromptContext): string {
  const nearest = [...workflow.nodes, undefined].flatMap((node) => lessonsForNode(plan, node));
  const text = lessonsText(truncate([...new Set([...nearest, ...plan.lessons])], 40, describeLesson), LESSONS_CHARS);
  return text ? quoted(text) : "None are recorded.";
}

/** Each finished summary, and where its detail is. */
export function researchHandoff(context: PromptContext): string {
  const parts = researchIn(filesOf(context.plan, context.workflow)).map(
    ({ name, summary, hasDetail }) =>
      summary &&
      lines(`### ${name}`, quoted(summary), hasDetail && `Detail: ${locate(context, researchFile(name, "detail.md"))}`),
  );
  return paragraphs(...parts) || "No research has been finished.";
}

function outstandingResearch({ plan, workflow }: PromptContext): string {
  const names = researchIn(filesOf(plan, workflow))
    .filter(isOutstanding)
    .map(({ name }) => name);
  return names.length > 0 ? `Dispatched, and still without a result: ${names.join(", ")}. See await_research.` : "";
}

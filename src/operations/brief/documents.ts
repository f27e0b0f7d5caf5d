import { documentsOn } from "../../domain/documents";
import { bodyOf } from "../../domain/note";
import type { Named } from "../../domain/phrase";
import { WORKFLOW, type Doc, type Item, type Workflow } from "../../domain/plan/item";
import type { PlanNode } from "../../domain/plan/node";
import type { Plan } from "../../domain/plan/plan";
import { ARCHITECTURE, textIn } from "../../domain/workflow/files";
import { researchFile, researchIn } from "../../domain/workflow/research";
import { sectionsOf } from "../../notes/prose";
import { named } from "../find-notes";
import { absolutePath, type Session } from "../session";
import { clip, lines, truncate, type Truncated } from "../text-format";
import { filesOf, pathIn, readingCall } from "../workflow/workflow-files";

const MAX_DOCUMENT_CHARS = 12_000;
/** Workflows have a budget of their own, so that neither they nor the documents crowd the other out. */
const MAX_WORKFLOW_CHARS = 14_000;

export interface BriefDocument extends Named {
  readonly file: string;
  /** The node that it is attached to. */
  readonly from: string;
  readonly length: number;
  /** The call that gives all of it. */
  readonly readWith: string;
  /** The text if it fits, and else its headings. */
  readonly text?: string;
  readonly sections?: string[];
}

interface Source extends Named {
  readonly path: string;
  readonly text: string;
  readonly readWith: string;
}

/** The documents on a node, its ancestors and the project, and their workflows' findings. The nearest are given in full first. */
export function documentsFor(session: Session, plan: Plan, node: PlanNode): Truncated<BriefDocument> {
  const budgets = { doc: { left: MAX_DOCUMENT_CHARS }, workflow: { left: MAX_WORKFLOW_CHARS } };
  const isCurrent = ([item]: [Doc | Workflow, Item]): number =>
    Number(WORKFLOW.has(item) && item.note.phase !== "done");
  const sources = [...documentsOn(plan, node)]
    .sort((a, b) => isCurrent(b) - isCurrent(a))
    .flatMap(([item, { title: from }]) =>
      WORKFLOW.has(item)
        ? findingsOf(session, plan, item).map((source) => ({ source, from, budget: budgets.workflow }))
        : [{ source: sourceOf(item), from, budget: budgets.doc }],
    );
  return truncate(sources, 30, ({ source: { path, text, ...rest }, from, budget }) => {
    const common = { ...rest, file: absolutePath(session, path), from, length: text.length };
    if (text.length > budget.left) {
      const sections = sectionsOf(text).slice(0, 15);
      return { ...common, sections: sections.map(({ title }) => clip(title, 60)) };
    }
    budget.left -= text.length;
    return { ...common, text };
  });
}

function sourceOf(doc: Doc): Source {
  return { ...named(doc), path: doc.path, text: bodyOf(doc.note).trim(), readWith: `get_doc(doc: "${doc.ref}")` };
}

/** The architecture, and the summary of each finished research task. */
function findingsOf(session: Session, plan: Plan, workflow: Workflow): Source[] {
  const files = filesOf(plan, workflow);
  const source = (what: string, name: string, text: string): Source => ({
    id: workflow.ref,
    title: `${what} of ${workflow.title}`,
    path: pathIn(plan, workflow, name),
    text,
    readWith: readingCall(workflow, name),
  });
  const architecture = textIn(files, ARCHITECTURE);
  const summaries = researchIn(files).flatMap(({ name, summary, hasDetail }) => {
    const detail =
      hasDetail && `Detail: ${absolutePath(session, pathIn(plan, workflow, researchFile(name, "detail.md")))}`;
    return summary ? [source(`Research ${name}`, researchFile(name, "summary.md"), lines(summary, detail))] : [];
  });
  return architecture ? [source("Architecture", ARCHITECTURE, architecture), ...summaries] : summaries;
}

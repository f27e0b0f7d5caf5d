import type { ImportedPlan } from "../../imported-plan";
import { paragraphs, section } from "../../note-text";
import { bodyOf, isHeading, partsIn, plain, type Part } from "./parts";
import type { TaskLine } from "./task-line";
import { isFinished, type Work } from "./work";

/** Spec Kit's "Validation Checklist" is not among them: it checks the list of tasks, and not the work. */
const NAME = String.raw`definition of done|dod|done when|(?:success|acceptance|completion|exit) criteria|(?:verification|acceptance|completion) checklist`;
const WHOSE = String.raw`(?:phase|user story|US) ?[\d.]+|overall|final|feature|mvp`;
/** The whole of a heading or label. "Phase 5: Verification checklist" and "Acceptance criteria editor" are work. */
const LABEL = new RegExp(
  String.raw`^\P{L}*(?:(?:${WHOSE}) )?(?:${NAME})(?: checklist| validation| verification)?(?: \(.*\)| for .*| [-–—] .*)?\P{L}*$`,
  "iu",
);
/** As against "3 retries" and "99.9% uptime". */
const TASK_NUMBER = /^(?:T|\d+\.(?:\d+(?:\.\d+)*\.?)? \P{Ll})/u;

export const isCriteriaLabel = (text: string): boolean => LABEL.test(text);

/** A plain line has no parts below it, so it is given the boxes that follow it. */
function withBoxesBelow(label: Part, fits: (part: Part) => boolean): Part {
  if (label.kind !== "line") return label;
  const siblings = label.parent!.children;
  const children: Part[] = [];
  for (let at = siblings.indexOf(label) + 1; siblings[at]?.kind === "item" && fits(siblings[at]!); at++)
    children.push(siblings[at]!);
  return { ...label, kind: "item", children, end: children.at(-1)?.end ?? label.end };
}

/** Each label's list, if it has boxes and none of them brings in a task by its number. */
export function criteriaLists(labels: readonly Part[], lines: ReadonlyMap<Part, TaskLine>): Map<Part, Part> {
  // Few criteria name a task, so this is seldom built.
  let firstUses: Map<string | undefined, Part> | undefined;
  const isFirstUse = (part: Part, id: string): boolean =>
    (firstUses ??= new Map([...lines].reverse().map(([each, line]) => [line.id, each]))).get(id) === part;
  const isTask = (part: Part): boolean => {
    const { id, text } = lines.get(part)!;
    return id !== undefined && TASK_NUMBER.test(plain(text)) && (!id.startsWith("T") || isFirstUse(part, id));
  };
  const hasBox = (part: Part): boolean => part.kind === "item" && lines.get(part)!.box !== undefined;
  const lists = new Map<Part, Part>();
  let end = 0;
  for (const label of labels) {
    if (label.start < end) continue;
    const list = withBoxesBelow(label, (part) => hasBox(part) && !isTask(part));
    const parts = partsIn(list);
    const mayBeTask = (part: Part): boolean => hasBox(part) || (isHeading(part) && part.text.startsWith("T"));
    if (!parts.some(hasBox) || parts.filter(mayBeTask).some(isTask)) continue;
    lists.set(label, list);
    end = list.end;
  }
  return lists;
}

/** Ends the work's text with the lists, under the heading that makes their boxes hold it. */
export function addDoneWhen(work: Work, lists: readonly Part[], plan: ImportedPlan): void {
  if (lists.length === 0) return;
  const texts = lists.map((list) => paragraphs(`### ${plain(list.text).replace(/:$/, "")}`, bodyOf(list)));
  work.body = paragraphs(work.body, section("Done when", paragraphs(...texts)));
  const what =
    isFinished(work) && texts.some((text) => text.includes("[ ]"))
      ? 'Is finished, though some of its "Done when" boxes are unticked'
      : 'Its criteria became "Done when" boxes';
  plan.warnings.push({ what, item: work.title });
}

import type { Status } from "../../../domain/vocabulary";
import type { ImportedPlan } from "../../imported-plan";
import { TASK_LABEL } from "../languages/spec-words";
import { criteriaLists, isCriteriaLabel } from "./criteria";
import { cellsOf, headingsAbove, isHeading, partsIn, sentenceOf, type Part } from "./parts";
import { isPlaceholder, PLACEHOLDER_REMARK } from "./placeholders";
import { isCriterion, readTaskLine, type TaskLine } from "./task-line";
import { isOtherSection, unboxedSteps } from "./unboxed-steps";

/** Sections whose boxes are checks on the list, and whose bullets only mention tasks. */
const ABOUT_TASKS =
  /checklist|definition of done|(?:success|acceptance|completion) criteria|dependenc|parallel|execution|strategy|summary|progress|legend|^\W*(?:format|notes)\b|completeness/i;
export const PHASE = /^\P{L}*(?:Phase|Fase|Phần|阶段|階段|フェーズ)\s*(\d+(?:\.\d+)*[a-z]?)/iu;

/** Spares reading the prose between tasks: a box or an id comes before any word but "Task", or is in a table. */
const MAY_BE_TASK = new RegExp(String.raw`^\P{L}*(?:[[\d|T]|Subtask|${TASK_LABEL})`, "u");
const TASK_HEADING = new RegExp(String.raw`^[^\p{L}\p{N}]*(?:${TASK_LABEL}) ?\d`, "u");
const NO_TASK = readTaskLine("");

const isOpenStep = ({ box, id, isOptional }: TaskLine): boolean => box === "todo" && !id && !isOptional;

/** Headings that have criteria, and are no piece of work. */
const ABOUT_CHECKS = /^\P{L}*(?:final )?(?:validation|verification|testing|quality|review|acceptance)\b/iu;

/** Whether a heading with criteria and no tasks is itself the task. */
export const namesWork = (part: Part): boolean =>
  part.level > 1 && !isOtherSection(part) && !ABOUT_TASKS.test(part.text) && !ABOUT_CHECKS.test(part.text);

export interface FoundTasks {
  readonly lines: Map<Part, TaskLine>;
  /** Lists such as a "Definition of Done", by their labels. */
  readonly criteria: Map<Part, Part>;
}

/** Checkboxes are tasks. So are headings, bullets and rows that bring in an id such as `T012`, or else plain steps. */
export function taskLinesIn(root: Part, plan: ImportedPlan, dash?: Status): FoundTasks {
  const read = (part: Part): TaskLine => readTaskLine(cellsOf(part).join(" ") || sentenceOf(part), dash);
  const all = new Map<Part, TaskLine>();
  const labels: Part[] = [];
  for (const part of partsIn(root)) {
    const line = MAY_BE_TASK.test(part.text) ? read(part) : NO_TASK;
    all.set(part, line);
    if (!line.box && part.level !== 1 && isCriteriaLabel(part.text)) labels.push(part);
  }
  const criteria = criteriaLists(labels, all);
  const inCriteria = new Set([...criteria].flatMap(([label, list]) => [label, ...partsIn(list)]));
  for (const part of inCriteria) all.set(part, NO_TASK);
  const isAboutTasks = (part: Part): boolean => {
    const headings = headingsAbove(part).filter(({ level, start }) => level > 1 && start > root.start);
    return headings.some(({ text }) => ABOUT_TASKS.test(text) && !PHASE.test(text) && !/^\d/.test(text));
  };
  const boxed = [...all].filter(([part, { box }]) => box && part.kind !== "line");
  const known = new Set(boxed.map(([, { id }]) => id));
  const numberedLists = new Set(boxed.filter(([, { id }]) => id).map(([{ parent }]) => parent));
  const isTaskHeading = (part: Part): boolean => isHeading(part) && TASK_HEADING.test(part.text);
  const isWork = (part: Part): boolean => {
    const { id, box } = all.get(part)!;
    return isTaskHeading(part) || (box ? !isCriterion(part) : /^T\d/.test(id ?? ""));
  };
  // With steps or smaller tasks below it, "Task 2" only groups them.
  const isOneTask = (part: Part): boolean => isTaskHeading(part) && !partsIn(part).some(isWork) && !isAboutTasks(part);
  const hasIds =
    numberedLists.size > 0 ||
    [...all].some(([part, { id }]) => isHeading(part) && (id?.startsWith("T") || isOneTask(part)));
  const lines = new Map<Part, TaskLine>();
  const seen = new Set<string | undefined>();
  // Beside boxes, "TC-1" is more likely a test case than a task.
  const hasTaskId = (part: Part | undefined): boolean =>
    (boxed.length > 0 ? /^T(?:ASK)?\d/ : /^T/).test((part && all.get(part)!.id) ?? "");
  const boxedIds = new Set([...all.values()].filter(({ box }) => box).map(({ id }) => id));
  const visit = (part: Part, at: number, isInTask: boolean): void => {
    const line = all.get(part)!;
    const { id, box, words } = line;
    const isBoxed = box !== undefined && part.kind !== "line";
    // A sentence may wrap just before an id, but hardly twice in a row.
    const startsLine = (): boolean =>
      !part.isContinuation || [at - 1, at + 1].some((index) => hasTaskId(part.parent!.children[index]));
    const isNew = isOneTask(part) || (hasTaskId(part) && !known.has(id) && startsLine() && !isAboutTasks(part));
    const bringsId = isNew && !isInTask && (box !== undefined || !boxedIds.has(id));
    const isRepeat = id?.startsWith("T") && seen.has(id);
    const isUnnumbered = !id && !isInTask && hasIds && !numberedLists.has(part.parent);
    const isCheck = (): boolean => Boolean(isRepeat || isUnnumbered) && isAboutTasks(part);
    const isBlank = (): boolean => id === "TXXX" || isPlaceholder(words);
    const remark =
      isBoxed || bringsId
        ? isBlank()
          ? PLACEHOLDER_REMARK
          : isCheck() && "A box of a checklist about the tasks stays text"
        : box === "todo" && !isInTask && "A box that is not in a list stays text";
    if (remark)
      plan.warnings.push({
        what: remark,
        item: line.text || `line ${part.source.slice(0, part.start).split("\n").length}`,
      });
    const isTask = (isBoxed || bringsId) && !remark;
    if (isTask) {
      lines.set(part, line);
      known.add(id);
      seen.add(id);
    }
    const boxes = isTask
      ? partsIn(part)
          .map((each) => all.get(each)!)
          .filter((each) => each.box)
      : [];
    // The boxes under a heading that is one task are its steps and criteria.
    if (isTask && isHeading(part) && !boxes.some((each) => each.id?.startsWith("T"))) return;
    if (box === "done" && boxes.length > 0 && boxes.every(isOpenStep))
      plan.warnings.push({
        what: "Is ticked and none of its steps are, so they stay boxes in its text",
        item: line.text,
      });
    else part.children.forEach((child, index) => visit(child, index, isInTask || isTask));
  };
  root.children.forEach((child, at) => visit(child, at, false));
  if ([...lines.keys()].every(isAboutTasks)) {
    const isText = (part: Part): boolean =>
      inCriteria.has(part) || all.get(part)!.box !== undefined || isAboutTasks(part);
    // Some put the box at the end of such a line, where it counts for the status.
    for (const part of unboxedSteps(root, isText))
      lines.set(part, readTaskLine(sentenceOf(part).replace(/ \[[ x]\]$/i, "")));
  }
  return { lines, criteria };
}

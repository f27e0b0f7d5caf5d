import type { Status } from "../../../domain/vocabulary";
import { twoPartKey, uniqueKeys, type ImportedPlan } from "../../imported-plan";
import { paragraphs } from "../../note-text";
import { STATUS_LABEL, TASKS_LABEL } from "../languages/spec-words";
import { markedStatus, statedStatus, statusInTitle } from "../markdown-status";
import { addDoneWhen } from "./criteria";
import { namesWork, PHASE, taskLinesIn } from "./find-tasks";
import { normalId } from "./ids";
import {
  bodyOf,
  cellsOf,
  fieldOf,
  findParts,
  headingsAbove,
  isHeading,
  ownLines,
  partsIn,
  sourceOf,
  titleOf,
  wrappedLines,
  type Part,
} from "./parts";
import { readTaskLine, type TaskLine } from "./task-line";
import { linkStatedOrder, markParallelParents, nestByNumber } from "./task-order";
import { titleFrom } from "./titles";
import { isFinished, type Work } from "./work";

export interface TaskList {
  readonly tasks: Work[];
  /** The lists of criteria that belong to no task or phase. */
  readonly criteria: Part[];
  /** The parts of the file that the tasks and criteria were made from. */
  readonly taken: Part[];
}

const PUT_OFF = /out of scope|\bfuture (?:enhancements|work|improvements)|[([]deferred\b|^\P{L}*deferred\P{L}*$/iu;
/** How far below a heading its own status is looked for. */
const OPENING_LINES = 6;
const ALL_TASKS = new RegExp(
  `^(?:implementation |実装)?(?:${TASKS_LABEL}|task (?:list|breakdown)|plan)(?:列表|清单|一覧|リスト)?$`,
  "i",
);

export interface TaskListOptions {
  /** What `[-]` means. */
  readonly dash?: Status;
  /** The feature's status, if that is known. */
  readonly status?: Status;
}

/** The tasks in a file or section, below the headings that group them. */
export function readTaskList(
  root: Part,
  featureKey: string,
  plan: ImportedPlan,
  options: TaskListOptions = {},
): TaskList {
  const { dash, status: featureStatus } = options;
  const { lines, criteria } = taskLinesIn(root, plan, dash);
  const unique = uniqueKeys();
  const taken: Part[] = [];
  // Each waits here for the nearest work above it.
  const unplaced: Part[] = [];
  const hasTask = (part: Part): boolean => lines.has(part) || part.children.some(hasTask);
  const chapters = root.children.filter((part) => part.level === 1 && hasTask(part));
  const title = chapters.length === 1 ? titleOf(root) : undefined;
  const visit = (part: Part, at: number, siblings: readonly Part[]): Work[] => {
    const list = criteria.get(part);
    if (list) {
      taken.push(list);
      unplaced.push(list);
      return [];
    }
    const line = lines.get(part);
    const [from, firstList] = [taken.length, unplaced.length];
    const children = nestByNumber(part.children.flatMap(visit));
    const hasWork = children.length > 0 || (unplaced.length > firstList && namesWork(part));
    const isGroup = hasWork && part !== title && isLabel(part, lines) && !ALL_TASKS.test(part.text);
    if (!line && !isGroup) return children;
    const { box, id, text, words, isParallel, isOptional } = line ?? readTaskLine(part.text);
    const { title: name, rest } = titleFrom(text);
    const isPlainLine = part.kind === "line" && cellsOf(part).length === 0;
    const following = isPlainLine ? ownLines(siblings, at, (next) => hasTask(next) || criteria.has(next)) : [];
    const body = paragraphs(rest, sourceOf(following) || bodyOf(part, [...taken.splice(from), ...wrappedLines(part)]));
    taken.push(part, ...following);
    const phase = PHASE.exec(text)?.[1];
    const key = unique(twoPartKey(featureKey, id ?? "", words));
    const isPutOff = !line && PUT_OFF.test(text) && (children.length === 0 || !children.every(isFinished));
    if (isPutOff) plan.warnings.push({ what: "Its heading puts it off, so it is a draft", item: name });
    if (box === "draft" || box === "cancelled")
      plan.warnings.push({ what: `By its mark or label it was read as ${box}`, item: name });
    const groupStatus = isPutOff ? "draft" : undefined;
    const isTask = line !== undefined || (children.length === 0 && !isPutOff);
    const status = isTask ? (box ?? statusWithoutBox(part, plan, featureStatus)) : groupStatus;
    const ownId = phase ? `PHASE${normalId(phase)}` : id;
    const work: Work = { key, id: ownId, title: name, body, status, isParallel, isOptional, children };
    addDoneWhen(work, unplaced.splice(firstList), plan);
    return [work];
  };
  const tasks = nestByNumber(root.children.flatMap(visit));
  markParallelParents(tasks);
  linkStatedOrder(tasks);
  reportHiddenBoxes(root, plan);
  return { tasks, criteria: unplaced, taken };
}

/** A heading, or a list item that is used as one, as in `1. **Backend**`. Inside a task, an item is only its text. */
function isLabel(part: Part, tasks: ReadonlyMap<Part, TaskLine>): boolean {
  const isInTask = ({ parent }: Part): boolean => parent !== undefined && (tasks.has(parent) || isInTask(parent));
  return isHeading(part) || (part.kind === "item" && !isInTask(part));
}

/** A tick before a heading's words is often only decoration. */
function isMarkedDone(heading: Part): boolean {
  const inTitle = markedStatus(heading.text.slice(-3)) ?? statusInTitle(heading.text);
  const opening = { ...heading, children: heading.children.slice(0, OPENING_LINES) };
  return (inTitle ?? statedStatus(fieldOf(opening, STATUS_LABEL) ?? "")) === "done";
}

function statusWithoutBox(part: Part, plan: ImportedPlan, featureStatus?: Status): Status {
  const stated = [fieldOf(part, STATUS_LABEL) ?? "", ...cellsOf(part)].map(statedStatus).find(Boolean);
  const boxes = findParts(part, ({ text }) => readTaskLine(text).box !== undefined).map(
    ({ text }) => readTaskLine(text).box,
  );
  const isTicked = /\[x\]/i.test(part.text) || (boxes.length > 0 && boxes.every((box) => box === "done"));
  const isDone = isTicked || featureStatus === "done" || headingsAbove(part).some(isMarkedDone);
  const status = stated ?? markedStatus(part.text) ?? statusInTitle(part.text) ?? (isDone ? "done" : "todo");
  plan.warnings.push({ what: `Has no checkbox, and was read as ${status}`, item: part.text });
  return status;
}

/** What looks like an open task in the file's text, and is none to a reader. */
function reportHiddenBoxes(root: Part, plan: ImportedPlan): void {
  const starts = new Set(partsIn(root).map(({ start }) => start));
  for (const { 0: line, index } of root.source.slice(root.start, root.end).matchAll(/^[ \t]*[-*+] \[ \].*/gm)) {
    if (!starts.has(root.start + index))
      plan.warnings.push({ what: "A box in a comment or a code block stays text", item: line.trim() });
  }
}

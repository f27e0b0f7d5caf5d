import type { Status } from "../../../domain/vocabulary";
import { twoPartKey, uniqueKeys, type ImportedPlan } from "../../imported-plan";
import { paragraphs } from "../../note-text";
import { markedStatus, statedStatus, statusInTitle } from "../markdown-status";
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
  sentenceOf,
  sourceOf,
  titleOf,
  wrappedLines,
  type Part,
} from "./parts";
import { isPlaceholder, PLACEHOLDER_REMARK } from "./placeholders";
import { readTaskLine, type TaskLine } from "./task-line";
import { linkStatedOrder, markParallelParents, nestByNumber } from "./task-order";
import { titleFrom } from "./titles";
import { isFinished, type Work } from "./work";

export interface TaskList {
  readonly tasks: Work[];
  /** The parts of the file that the tasks were made from. */
  readonly taken: Part[];
}

/** Sections whose boxes are checks on the list, and whose bullets only mention tasks. */
const ABOUT_TASKS =
  /checklist|definition of done|(?:success|acceptance|completion) criteria|dependenc|parallel|execution|strategy|summary|progress|legend|^\W*(?:format|notes)\b|completeness/i;
const PUT_OFF = /out of scope|\bfuture (?:enhancements|work|improvements)|[([]deferred\b|^\P{L}*deferred\P{L}*$/iu;
const ALL_TASKS =
  /^(?:(?:implementation )?(?:tasks|task (?:list|breakdown)|plan)|tareas|tarefas|tâches|aufgaben|задачи|任[务務](?:列表|清单)?|(?:実装)?タスク(?:一覧|リスト)?|작업|태스크)$/i;
const PHASE = /^\P{L}*(?:Phase|Fase|Phần|阶段|階段|フェーズ)\s*(\d+(?:\.\d+)*[a-z]?)/iu;

/** The tasks in a file or section, below the headings that group them. `dash` is what `[-]` means. */
export function readTaskList(root: Part, featureKey: string, plan: ImportedPlan, dash?: Status): TaskList {
  const lines = taskLinesIn(root, plan, dash);
  const unique = uniqueKeys();
  const taken: Part[] = [];
  const hasTask = (part: Part): boolean => lines.has(part) || part.children.some(hasTask);
  const chapters = root.children.filter((part) => part.level === 1 && hasTask(part));
  const title = chapters.length === 1 ? titleOf(root) : undefined;
  const visit = (part: Part, at: number, siblings: readonly Part[]): Work[] => {
    const line = lines.get(part);
    const from = taken.length;
    const children = nestByNumber(part.children.flatMap(visit));
    const isGroup = children.length > 0 && part !== title && isLabel(part, lines) && !ALL_TASKS.test(part.text);
    if (!line && !isGroup) return children;
    const { box, id, text, words, isParallel, isOptional } = line ?? readTaskLine(part.text);
    const { title: name, rest } = titleFrom(text);
    const isPlainLine = part.kind === "line" && cellsOf(part).length === 0;
    const following = isPlainLine ? ownLines(siblings, at, hasTask) : [];
    const body = paragraphs(rest, sourceOf(following) || bodyOf(part, [...taken.splice(from), ...wrappedLines(part)]));
    taken.push(part, ...following);
    const phase = PHASE.exec(text)?.[1];
    const key = unique(twoPartKey(featureKey, id ?? "", words));
    const isPutOff = !line && PUT_OFF.test(text) && !children.every(isFinished);
    if (isPutOff) plan.warnings.push({ what: "Its heading puts it off, so it is a draft", item: name });
    const status = line ? (box ?? statusWithoutBox(part, plan)) : isPutOff ? "draft" : undefined;
    return [
      { key, id: phase ? `PHASE${normalId(phase)}` : id, title: name, body, status, isParallel, isOptional, children },
    ];
  };
  const tasks = nestByNumber(root.children.flatMap(visit));
  markParallelParents(tasks);
  linkStatedOrder(tasks);
  reportHiddenBoxes(root, plan);
  return { tasks, taken };
}

/** A heading, or a list item that is used as one, as in `1. **Backend**`. Inside a task, an item is only its text. */
function isLabel(part: Part, tasks: ReadonlyMap<Part, TaskLine>): boolean {
  const isInTask = ({ parent }: Part): boolean => parent !== undefined && (tasks.has(parent) || isInTask(parent));
  return isHeading(part) || (part.kind === "item" && !isInTask(part));
}

/** Spares reading the prose between tasks: a box or an id comes before any word but "Task", or is in a table. */
const MAY_BE_TASK = /^\P{L}*(?:[[\d|T]|Subtask)/u;
const NO_TASK = readTaskLine("");

/** Checkboxes are tasks. So are headings, bullets and rows that bring in an id such as `T012`. */
function taskLinesIn(root: Part, plan: ImportedPlan, dash?: Status): Map<Part, TaskLine> {
  const read = (part: Part): TaskLine => readTaskLine(cellsOf(part).join(" ") || sentenceOf(part), dash);
  const all = new Map(partsIn(root).map((part) => [part, MAY_BE_TASK.test(part.text) ? read(part) : NO_TASK]));
  const isAboutTasks = (part: Part): boolean => {
    const headings = headingsAbove(part).filter(({ level, start }) => level > 1 && start > root.start);
    return headings.some(({ text }) => ABOUT_TASKS.test(text) && !PHASE.test(text) && !/^\d/.test(text));
  };
  const boxed = [...all].filter(([part, { box }]) => box && part.kind !== "line");
  const known = new Set(boxed.map(([, { id }]) => id));
  const numberedLists = new Set(boxed.filter(([, { id }]) => id).map(([{ parent }]) => parent));
  const hasIds = numberedLists.size > 0 || [...all].some(([part, { id }]) => isHeading(part) && id?.startsWith("T"));
  const lines = new Map<Part, TaskLine>();
  const seen = new Set<string | undefined>();
  // Beside boxes, "TC-1" is more likely a test case than a task.
  const hasTaskId = (part: Part | undefined): boolean =>
    (boxed.length > 0 ? /^T(?:ASK)?\d/ : /^T/).test((part && all.get(part)!.id) ?? "");
  const visit = (part: Part, at: number, isInTask: boolean): void => {
    const line = all.get(part)!;
    const { id, box, words } = line;
    const isBoxed = box !== undefined && part.kind !== "line";
    // A sentence may wrap just before an id, but hardly twice in a row.
    const startsLine = (): boolean =>
      !part.isContinuation || [at - 1, at + 1].some((index) => hasTaskId(part.parent!.children[index]));
    const bringsId = hasTaskId(part) && !known.has(id) && !isInTask && startsLine() && !isAboutTasks(part);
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
    // The boxes under a heading that is one task are its steps and criteria.
    const isWhole =
      isTask &&
      isHeading(part) &&
      !partsIn(part).some((each) => all.get(each)!.box && all.get(each)!.id?.startsWith("T"));
    const steps =
      isTask && box === "done"
        ? partsIn(part)
            .map((each) => all.get(each)!)
            .filter((each) => each.box)
        : [];
    const isTickedAsOne =
      !isWhole && steps.length > 0 && steps.every((step) => step.box === "todo" && !step.id && !step.isOptional);
    if (isTickedAsOne)
      plan.warnings.push({
        what: "Is ticked and none of its steps are, so they stay boxes in its text",
        item: line.text,
      });
    else if (!isWhole) part.children.forEach((child, index) => visit(child, index, isInTask || isTask));
  };
  root.children.forEach((child, at) => visit(child, at, false));
  return lines;
}

function statusWithoutBox(part: Part, plan: ImportedPlan): Status {
  const stated = [fieldOf(part, "status|estado") ?? "", ...cellsOf(part)].map(statedStatus).find(Boolean);
  const boxes = findParts(part, ({ text }) => readTaskLine(text).box !== undefined).map(
    ({ text }) => readTaskLine(text).box,
  );
  const isTicked = /\[x\]/i.test(part.text) || (boxes.length > 0 && boxes.every((box) => box === "done"));
  const status = stated ?? markedStatus(part.text) ?? statusInTitle(part.text) ?? (isTicked ? "done" : "todo");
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

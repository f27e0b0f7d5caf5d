import type { Status } from "../../../domain/vocabulary";
import { TASK_LABEL } from "../languages/spec-words";
import { normalId, TASK_ID } from "./ids";
import { plain, type Part } from "./parts";
import { readBox, statusOfOpenTask } from "./task-box";

/** What a line such as `[ ] T012 [P] [US1] Loan model` says. */
export interface TaskLine {
  readonly box?: Status;
  readonly id?: string;
  /** Without the box and the mark for parallel work. */
  readonly text: string;
  /** Without the id and labels too. */
  readonly words: string;
  readonly isParallel: boolean;
  readonly isOptional: boolean;
}

/** As in `**T012**: [X] Loan model`. */
const BOX_AFTER_ID = new RegExp(String.raw`^(\**${TASK_ID}[*:.]*(?: \[P\])?) (\[[ xX]\])(?!\()`);
const ID = new RegExp(
  String.raw`^[^\p{L}\p{N}]{0,6}(?:(?:${TASK_LABEL}) ?|Subtask )?(${TASK_ID}|TXXX|\d+(?:\.\d+)*[a-z]?)(?![\p{L}\p{N}])[\].:]*`,
  "u",
);
/** Kiro puts a star after the box of an optional task, which formatters escape. */
const OPTIONAL_BOX = /^(\\?\[.?\\?\]) ?\\?\*(?=\s|\d)/;
/** Some put it after the task's number. */
const OPTIONAL_NUMBER = /^\d+(?:\.\d+)*\\?\*\s/;
const OPTIONAL_WORD = /[([]optional[)\]]|^[^\p{L}]*optional:/iu;
/** As in "Add name (required), notes (optional)", where the word is about a part of what is built. */
const OPTIONAL_THING =
  /\(required\)|(?:`|,[^,]{1,30}) \(optional\)(?:[,)]| and | \p{Ll})|\(optional\)(?:[,)]| (?:fields?|param|prop|column|arg))/iu;
const PARALLEL = /\s?(?:\\?\[P\\?\]|\(P\))/;

/** `dash` is what `[-]` means in this format. */
export function readTaskLine(line: string, dash: Status = "cancelled"): TaskLine {
  const unmarked = line
    .replace(BOX_AFTER_ID, "$2 $1")
    .replace(OPTIONAL_BOX, "$1 ")
    .replace(/^\\\[(.?)\\?\]/, "[$1]")
    .replace(/^(\[.\])(?=[\d*`[])/, "$1 ");
  const { box, text: rest } = readBox(unmarked, dash);
  const text = rest.replace(PARALLEL, "").trim();
  const [label = "", id] = ID.exec(plain(text)) ?? [];
  const words = plain(text)
    .slice(label.length)
    .replace(/^(?:\s*\[US\d+\])+/, "")
    .trim();
  return {
    box: box === "todo" ? statusOfOpenTask(text, words) : box,
    id: id && normalId(id),
    text,
    words,
    isParallel: PARALLEL.test(rest),
    isOptional:
      OPTIONAL_BOX.test(line) ||
      OPTIONAL_NUMBER.test(text) ||
      (OPTIONAL_WORD.test(words) && !OPTIONAL_THING.test(words)),
  };
}

/** Whether the label or heading above a box says that it is a criterion. */
export function isCriterion(box: Part): boolean {
  const label = box.parent!.children.findLast((part) => part.start < box.start && part.kind === "line") ?? box.parent!;
  return /criteria/i.test(label.text);
}

import { statusWords } from "../../../domain/spellings";
import type { Status } from "../../../domain/vocabulary";
import { readCheckbox } from "../../outline/checkbox";
import { markedStatus, statedStatus } from "../markdown-status";
import { TASK_ID } from "./ids";
import { plain } from "./parts";

interface Boxed {
  readonly box?: Status;
  readonly text: string;
}

/** As in `[DONE] T012` and `[s] 2.1`. Without an id after it, a word in brackets is a label. */
const WORDED_BOX = new RegExp(String.raw`^\[(?!P\])(\p{L}[^\]]{0,60})\] +(?=\**(?:${TASK_ID}|\d+\.))`, "u");
const SET_ASIDE: readonly [RegExp, Status][] = [
  [/^(?:deferred|postponed)\b/i, "draft"],
  [/^(?:skip(?:ped)?|cancell?ed|dropped|descoped|obsolete|n\/a)\b/i, "cancelled"],
];
/** What is in brackets among the labels after a task's id, or at its end. */
const LEADING_LABELS = /^[^[(\p{Ll}]{0,30}((?:[[(][^[\]()]*[\])] ?)+)/u;
const LAST_LABEL = /[[(][^[\]()]*[\])]\.?$/;
/** "(skip empty rows)" says how to do the task. A verdict stands alone, or has its reason after a mark. */
const VERDICT = /^[\w/]+(?:$|[:,]| [-–—] | (?:to|until) )/;

const asideStatus = (label: string): Status | undefined => SET_ASIDE.find(([word]) => word.test(label))?.[1];

/** The box that starts a task's line, and the text after it. `dash` is what `[-]` means in this format. */
export function readBox(line: string, dash: Status): Boxed {
  const { box, text } = readCheckbox(line);
  if (!box) return readWordedBox(line) ?? { text };
  if (box === "cancelled") return { box: dash, text };
  // Where `[-]` is the task in progress, `[~]` is one that is queued.
  if (dash === "in-progress" && line.startsWith("[~]")) return { box: "todo", text };
  return { box, text };
}

/** A box that says more than a status stays in the title. */
function readWordedBox(line: string): Boxed | undefined {
  const [mark, words] = WORDED_BOX.exec(line) ?? [];
  if (!mark || !words) return undefined;
  const text = line.slice(mark.length);
  const whole = asideStatus(words) ?? statedStatus(words);
  const isOnlyStatus = /^\p{L}+$/u.test(words) || statusWords.read(words) !== undefined;
  if (whole && isOnlyStatus) return { box: whole, text };
  const box = whole ?? statedStatus(words.split(" ")[0]!);
  // A letter of unknown meaning is no open box, so its task is not offered.
  if (box || words.length === 1) return { box: box ?? "draft", text: `${text} [${words}]` };
  return undefined;
}

/** An open box doesn't count if the task is struck out, or has a label such as `[DEFERRED]` or "(skipped: no budget)". */
export function statusOfOpenTask(text: string, words: string): Status {
  if (markedStatus(text) === "cancelled" || markedStatus(words) === "cancelled") return "cancelled";
  if (!/[[(]/.test(text)) return "todo";
  const line = plain(text);
  const labels = `${LEADING_LABELS.exec(line)?.[1] ?? ""}${LAST_LABEL.exec(line)?.[0] ?? ""}`.split(/[[\]()]/);
  const verdicts = labels.filter((label) => VERDICT.test(label));
  return verdicts.map(asideStatus).find(Boolean) ?? "todo";
}

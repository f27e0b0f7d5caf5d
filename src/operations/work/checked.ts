import { bodyOf } from "../../domain/note";
import { REQUIREMENT, type Requirement } from "../../domain/plan/item";
import type { PlanNode } from "../../domain/plan/node";
import { Plan } from "../../domain/plan/plan";
import { Refusal } from "../../domain/refusal";
import { booleanWords } from "../../domain/spellings";
import { criteriaIn, type Criterion } from "../../notes/criteria";
import { matchesFor, meantBy } from "../find-notes";
import { boxKey } from "../life-cycle/boxes";
import { clip } from "../text-format";

export interface Checked {
  /** The unmet boxes to tick, by their places among the node's boxes. */
  readonly boxes: ReadonlySet<number>;
  readonly requirements: readonly Requirement[];
  /** Some were named by a number or by "all", which mean other boxes once the list changes. */
  readonly isByPosition: boolean;
}

/** A shorter start, such as "a", fits one box only by chance. */
const MIN_START_CHARS = 3;
const ALL = /^(?:all|true)$/;
const NUMBER_LIST = /^\d+(?:(?:[\s,;]|and)+\d+)+$/;
const NONE = /^(?:no|none|false|)$/;

/** As agents quote a box: without its code marks and emphasis, or its full stop. */
const unmarked = (text: string): string => boxKey(text.replace(/[`*]|\.$/g, ""));

/** What `checked` names: boxes by number, by their whole text or by a start that fits only one; or requirements. */
export function readChecked(plan: Plan, node: PlanNode, checked: readonly string[]): Checked {
  const criteria = criteriaIn(bodyOf(node.note));
  const where = (fits: (box: Criterion, at: number) => boolean): number[] =>
    criteria.flatMap((box, at) => (fits(box, at) ? at : []));
  const boxes: number[] = [];
  const requirements: Requirement[] = [];
  const names = checked.flatMap((name) => splitNumbers(name, criteria));
  for (const name of names) {
    const typed = boxKey(name);
    const exact = where(({ text }, at) => boxKey(text) === typed || String(at + 1) === typed);
    const whole = exact.length > 0 ? exact : where(({ text }) => unmarked(text) === unmarked(name));
    const [requirement, other] = matchesFor(plan, REQUIREMENT, name);
    if (whole.length > 0) boxes.push(onlyOne(name, whole, criteria));
    else if (ALL.test(typed)) boxes.push(...where(({ isRework }) => !isRework));
    else if (requirement && !other) requirements.push(requirement);
    else if (!NONE.test(typed)) {
      const mayBeStart = typed.length >= MIN_START_CHARS && !/^\d+$/.test(typed) && !booleanWords.read(typed);
      const starts = where(({ text }) => mayBeStart && unmarked(text).startsWith(unmarked(name)));
      // A box may begin with the same id as a requirement's title, and is then what is meant.
      const meant = starts.length === 0 ? meantBy(plan, REQUIREMENT, name) : [];
      if (meant.length === 1) requirements.push(...meant);
      else boxes.push(onlyOne(name, starts, criteria));
    }
  }
  return {
    boxes: new Set(boxes.filter((at) => !criteria[at]!.isMet)),
    requirements,
    isByPosition: names.some((name) => /^\d+$/.test(name) || ALL.test(boxKey(name))),
  };
}

/** "1, 2" names two boxes, unless it is a box's own text. */
function splitNumbers(name: string, criteria: readonly Criterion[]): string[] {
  const isList = NUMBER_LIST.test(name) && !criteria.some(({ text }) => unmarked(text) === unmarked(name));
  return isList ? name.match(/\d+/g)! : [name];
}

function onlyOne(name: string, fitting: readonly number[], criteria: readonly Criterion[]): number {
  if (fitting.length === 1) return fitting[0]!;
  const quoted = `checked: "${clip(name, 200)}"`;
  const cause =
    fitting.length > 1 ? `${quoted} fits several boxes.` : `${quoted} is none of the task's boxes, and no requirement.`;
  const list = criteria.map(({ text, isMet }, at) => `\n${at + 1}. ${text}${isMet ? " (met)" : ""}`).join("");
  throw new Refusal(fitting.length > 1 ? "ambiguous" : "not-found", cause, {
    fix: `Other proof goes in evidence. ${list ? `Name boxes by number or whole text, or pass "all":${list}` : "This task has no boxes."}`,
  });
}

/** A node's unmet boxes, each with the number that names it. */
export function unmetBoxesOf({ note }: PlanNode): { number: number; text: string; isRework: boolean }[] {
  if (note.content.unmetBoxes.length === 0) return [];
  return criteriaIn(bodyOf(note)).flatMap(({ text, isMet, isRework }, at) =>
    isMet ? [] : { number: at + 1, text: clip(text, 200), isRework },
  );
}

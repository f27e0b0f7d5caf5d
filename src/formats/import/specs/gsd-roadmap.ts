import { digest } from "../../../domain/ids";
import { uniqueKeys, type ImportedPlan } from "../../imported-plan";
import { paragraphs } from "../../note-text";
import { STATUS_LABEL } from "../languages/spec-words";
import { markedStatus, statedStatus, statusInTitle } from "../markdown-status";
import { PHASE_NUMBER, Phases } from "./gsd-phases";
import { byNumber, normalId, numbersIn } from "./ids";
import {
  bodyOf,
  cellsOf,
  fieldOf,
  findParts,
  headingsAbove,
  isHeading,
  partsIn,
  plain,
  sentenceOf,
  titleOf,
  wrappedLines,
  type Part,
} from "./parts";
import { isPlaceholder, PLACEHOLDER_REMARK } from "./placeholders";
import { isCriterion, readTaskLine, type TaskLine } from "./task-line";
import { titleFrom } from "./titles";
import type { Work } from "./work";

const PHASE = new RegExp(
  String.raw`^\P{L}*(?:Phase|Fase|阶段)\s*(${PHASE_NUMBER})(?![-–]?\d|\w)\s*[:：.—–-]?\s*(.*)`,
  "iu",
);
const PLAN = new RegExp(
  String.raw`^\W*(?:Plan )?(${PHASE_NUMBER}(?:-\d+[a-z]?)+)(?:-(?:PLAN|SUMMARY)(?:\.md)?)?\b\x60?(?:\]\([^)]*\))?[\s:：—–-]*(.*)`,
  "i",
);

const ROW = new RegExp(String.raw`^(?:Phase )?(${PHASE_NUMBER})(?![-–]?\d)[\s:.—–-]*(.*)`, "i");

export interface Roadmap {
  readonly phases: Phases;
  /** Tasks that are in no phase. */
  readonly others: Work[];
  readonly taken: Part[];
}

const taskLines = new WeakMap<Part, TaskLine>();

function lineOf(part: Part): TaskLine {
  if (!taskLines.has(part)) taskLines.set(part, readTaskLine(sentenceOf(part)));
  return taskLines.get(part)!;
}

const isBox = (part: Part): boolean => part.kind === "item" && lineOf(part).box !== undefined;
const phaseOn = (part: Part): string[] | null =>
  isHeading(part) || isBox(part) ? PHASE.exec(plain(lineOf(part).text)) : null;
const isPhase = (part: Part): boolean => phaseOn(part) !== null;
/** The boxes in a part, less those of the phases in it. */
const boxesIn = (part: Part): Part[] =>
  findParts(part, (each) => isBox(each) || isPhase(each)).filter((each) => !isPhase(each));

/** A phase may be there three times: as a box in the overview, as a section, and as a row of the progress table. */
export function readRoadmap(file: Part, sourceKey: string, plan: ImportedPlan): Roadmap {
  const roadmap: Roadmap = {
    phases: new Phases(sourceKey, /<details|\bshipped\b|^#+ .*\bv\d/im.test(file.source)),
    others: [],
    taken: [],
  };
  const { phases, taken } = roadmap;
  const addTasks = taskAdder(sourceKey, plan);
  const mentions = partsIn(file).filter(isPhase);
  const dependencies = new Map<Work, string>();
  // The latest milestone comes first, since it is the one that a bare number means.
  for (const part of [...mentions.filter(isHeading).reverse(), ...mentions.filter(isBox).reverse()]) {
    const { box, text } = lineOf(part);
    const [, number = "", name = ""] = phaseOn(part)!;
    if (name && isPlaceholder(name)) {
      plan.warnings.push({ what: PLACEHOLDER_REMARK, item: text });
      continue;
    }
    const { title } = titleFrom(box ? plain(text).split(/ (?:[—–-]|--) /)[0]! : text);
    const phase = phases.find(number, name) ?? phases.add(number, title);
    const boxes = boxesIn(part);
    // Beside numbered plans, other boxes are the phase's criteria.
    const plans = boxes.filter((each) => PLAN.test(plain(lineOf(each).text)));
    const tasks = addTasks(
      plans.length > 0 ? plans : boxes.filter((each) => !isCriterion(each)),
      phase.children,
      phase.key,
    );
    const summary = box && plain(text) !== title ? text : "";
    phase.body = paragraphs(
      summary,
      phase.body,
      bodyOf(part, [...tasks, ...findParts(part, isPhase), ...wrappedLines(part)]),
    );
    const stated = box ?? statedStatus(fieldOf(part, STATUS_LABEL) ?? "") ?? markedStatus(text) ?? statusInTitle(text);
    const isShipped = headingsAbove(part).some(
      (heading) => heading !== titleOf(file) && !isPhase(heading) && /✅|\bshipped\b/i.test(heading.text),
    );
    if (stated !== "todo" && phase.status !== "done") phase.status = stated ?? (isShipped ? "done" : phase.status);
    const dependsOn = fieldOf(part, "depends on|dependencies");
    if (dependsOn !== undefined)
      dependencies.set(phase, dependsOn.replace(/\([^)]*\)|\bv\d[\d.]*|(milestone) \d[\d.]*/gi, "$1"));
    taken.push(part);
  }
  for (const row of partsIn(file))
    if (cellsOf(row).length > 0 && !headingsAbove(row).some(isPhase)) readProgressRow(cellsOf(row), phases);
  for (const [phase, stated] of dependencies) {
    phase.waitsFor = phasesNamedIn(stated, phase, phases);
  }
  const isMilestone = (part: Part): boolean => /^\W*v\d/.test(lineOf(part).text);
  taken.push(
    ...addTasks(
      boxesIn(file).filter((part) => !isMilestone(part)),
      roadmap.others,
      sourceKey,
    ),
  );
  return roadmap;
}

const NOTHING =
  /^\P{L}*(?:$|nothing|none|no |n\/a|independent|nada|ningun|nenhum|aucun|rien|keine|нет|ничего|无|無|なし|없음)/iu;

/** Undefined if the words name no phase and don't say "nothing" either. The phase then waits for the one before it. */
function phasesNamedIn(stated: string, phase: Work, phases: Phases): Work[] | undefined {
  const numbers = numbersIn(stated.replace(/\bphases? /gi, ""));
  if (numbers.length > 0)
    return numbers.flatMap((number) => phases.find(number) ?? []).filter((other) => other !== phase);
  if (/^\W*(?:all|every)/i.test(stated)) return phases.all.filter((other) => byNumber(other.id!, phase.id!) < 0);
  return NOTHING.test(stated) ? [] : undefined;
}

/** Makes tasks of boxes, and returns the boxes that it took. */
function taskAdder(
  sourceKey: string,
  plan: ImportedPlan,
): (boxes: readonly Part[], siblings: Work[], parentKey: string) => Part[] {
  const unique = uniqueKeys();
  return (boxes, siblings, parentKey) =>
    boxes.filter((part) => {
      const { box: status, text } = lineOf(part);
      const [, number, words = text] = PLAN.exec(plain(text)) ?? [];
      const id = number && normalId(number);
      const isRepeat = id && siblings.some((each) => each.id === id);
      if (isRepeat || (words && isPlaceholder(words.replace(/^TBD\b.*/, "")))) {
        plan.warnings.push({
          what: isRepeat ? "Repeats a plan's number, so it stays text" : PLACEHOLDER_REMARK,
          item: text,
        });
        return false;
      }
      const { title, rest } = titleFrom(number ? `${number}${words && `: ${words}`}` : text);
      const key = unique(id ? `${sourceKey}/plan-${id}` : `${parentKey}/${digest(text)}`);
      const body = paragraphs(rest, bodyOf(part, wrappedLines(part)));
      siblings.push({ key, id, title, body, status, children: [] });
      return true;
    });
}

/** An open phase may be in the table alone. */
function readProgressRow([first = "", ...cells]: readonly string[], phases: Phases): void {
  const [, number, name = ""] = ROW.exec(first) ?? [];
  const status = cells.map(statedStatus).find(Boolean);
  if (!number || !status) return;
  const isNew = status !== "done" && !phases.find(number) && !isPlaceholder(name);
  const phase = isNew ? phases.add(number, `Phase ${number}: ${name}`) : phases.find(number, name);
  if (phase && phase.status !== "done" && ["done", "draft", "cancelled"].includes(status)) phase.status = status;
}

import { digest } from "../../../domain/ids";
import { uniqueKeys, type ImportedPlan } from "../../imported-plan";
import { paragraphs } from "../../note-text";
import { markedStatus, statedStatus, statusInTitle } from "../markdown-status";
import { normalId, numbersIn } from "./ids";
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
  wrappedLines,
  type Part,
} from "./parts";
import { isPlaceholder, PLACEHOLDER_REMARK } from "./placeholders";
import { readTaskLine } from "./task-line";
import { titleFrom } from "./titles";
import type { Work } from "./work";

export const PHASE_NUMBER = String.raw`\d+[a-z]?(?:\.\d+)*`;
const PHASE = new RegExp(
  String.raw`^\P{L}*(?:Phase|Fase|阶段)\s*(${PHASE_NUMBER})(?![-–]?\d|\w)\s*[:：.—–-]?\s*(.*)`,
  "iu",
);
const PLAN = new RegExp(
  String.raw`^\W*(?:Plan )?(${PHASE_NUMBER}(?:-\d+[a-z]?)+)(?:-(?:PLAN|SUMMARY)(?:\.md)?)?\b\x60?(?:\]\([^)]*\))?[\s:：—–-]*(.*)`,
  "i",
);

export interface Roadmap {
  readonly phases: Map<string, Work>;
  /** Tasks that are in no phase. */
  readonly others: Work[];
  readonly taken: Part[];
}

export function phaseIn(phases: Map<string, Work>, sourceKey: string, number: string, title: string): Work {
  const id = normalId(number);
  // GSD parks ideas as phases 999.1, 999.2 and so on.
  const status = id.startsWith("999") ? "draft" : undefined;
  if (!phases.has(id)) phases.set(id, { key: `${sourceKey}/phase-${id}`, id, title, body: "", status, children: [] });
  return phases.get(id)!;
}

/** A phase may be there three times: as a box in the overview, as a section, and as a row of the progress table. */
export function readRoadmap(file: Part, sourceKey: string, plan: ImportedPlan): Roadmap {
  const roadmap: Roadmap = { phases: new Map(), others: [], taken: [] };
  const { phases, taken } = roadmap;
  const unique = uniqueKeys();
  const lineOf = (part: Part) => readTaskLine(sentenceOf(part));
  const phaseOn = (part: Part) =>
    isHeading(part) || (part.kind === "item" && lineOf(part).box) ? PHASE.exec(plain(lineOf(part).text)) : null;
  const isBox = (part: Part): boolean => part.kind === "item" && lineOf(part).box !== undefined;

  const addTasks = (boxes: readonly Part[], siblings: Work[], parentKey: string): Part[] =>
    boxes.filter((part) => {
      const { box, text } = lineOf(part);
      const [, number, words = text] = PLAN.exec(plain(text)) ?? [];
      if (words && isPlaceholder(words.replace(/^TBD\b.*/, ""))) {
        plan.warnings.push({ what: PLACEHOLDER_REMARK, item: text });
        return false;
      }
      const id = number && normalId(number);
      if (id && siblings.some((each) => each.id === id)) {
        plan.warnings.push({ what: "Repeats a plan's number, so it stays text", item: text });
        return false;
      }
      const { title, rest } = titleFrom(number ? `${number}${words && `: ${words}`}` : text);
      const key = unique(id ? `${sourceKey}/plan-${id}` : `${parentKey}/${digest(text)}`);
      siblings.push({
        key,
        id,
        title,
        body: paragraphs(rest, bodyOf(part, wrappedLines(part))),
        status: box,
        children: [],
      });
      return true;
    });

  const mentions = partsIn(file).filter(phaseOn);
  for (const part of [...mentions.filter(isHeading), ...mentions.filter(isBox)]) {
    const { box, text } = lineOf(part);
    const [, number = "", name = ""] = phaseOn(part)!;
    if (name && isPlaceholder(name)) {
      plan.warnings.push({ what: PLACEHOLDER_REMARK, item: text });
      continue;
    }
    const { title } = titleFrom(box ? plain(text).split(/ (?:[—–-]|--) /)[0]! : text);
    const phase = phaseIn(phases, sourceKey, number, title);
    const inner = findParts(part, (each) => mentions.includes(each));
    const boxes = findParts(part, (each) => isBox(each) || inner.includes(each)).filter(
      (each) => !inner.includes(each),
    );
    // Beside numbered plans, other boxes are the phase's criteria.
    const plans = boxes.filter((each) => PLAN.test(plain(lineOf(each).text)));
    const tasks = addTasks(
      plans.length > 0 ? plans : boxes.filter((each) => !isCriterion(each)),
      phase.children,
      phase.key,
    );
    const summary = box && plain(text) !== title ? text : "";
    phase.body = paragraphs(summary, phase.body, bodyOf(part, [...tasks, ...inner, ...wrappedLines(part)]));
    const stated = box ?? statedStatus(fieldOf(part, "status") ?? "") ?? markedStatus(text) ?? statusInTitle(text);
    const isShipped = headingsAbove(part).some((heading) => !phaseOn(heading) && /✅|\bshipped\b/i.test(heading.text));
    if (stated !== "todo" && phase.status !== "done") phase.status = stated ?? (isShipped ? "done" : phase.status);
    taken.push(part);
  }
  for (const cells of partsIn(file).map(cellsOf)) {
    const number = new RegExp(String.raw`^(?:Phase )?(${PHASE_NUMBER})(?![-–]?\d)`, "i").exec(cells[0] ?? "")?.[1];
    const phase = phases.get(normalId(number ?? ""));
    const status = cells.slice(1).map(statedStatus).find(Boolean);
    if (phase && phase.status !== "done" && (status === "done" || status === "draft" || status === "cancelled"))
      phase.status = status;
  }
  for (const part of mentions.filter(isHeading)) {
    const phase = phases.get(normalId(phaseOn(part)![1]!));
    const stated = fieldOf(part, "depends on|dependencies")?.replace(/\([^)]*\)|\bv\d[\d.]*/g, "");
    if (!phase || stated === undefined) continue;
    phase.waitsFor = numbersIn(stated)
      .flatMap((id) => phases.get(id) ?? [])
      .filter((other) => other !== phase);
  }
  const loose = findParts(file, (part) => isBox(part) || mentions.includes(part)).filter(
    (part) => !mentions.includes(part) && !/^\W*v\d/.test(lineOf(part).text),
  );
  taken.push(...addTasks(loose, roadmap.others, sourceKey));
  return roadmap;
}

/** Whether the label or heading above a box says that it is a criterion. */
function isCriterion(box: Part): boolean {
  const label = box.parent!.children.findLast((part) => part.start < box.start && part.kind === "line") ?? box.parent!;
  return /criteria/i.test(label.text);
}

import { digest } from "../domain/ids";
import { mayHaveBox } from "./boxes";
import { criteriaListsIn } from "./criteria-lists";
import { mapSpans } from "./markdown/spans";

/** A checkbox under "Done when", "Acceptance criteria" or "Rework", outside the log. */
export interface Criterion {
  readonly text: string;
  /** The character between its brackets. */
  readonly mark: string;
  /** Where the mark is. */
  readonly at: number;
  /** Ticked with `x`, or dropped with `-`. Marks such as `/` and `?` say that it is not done yet. */
  readonly isMet: boolean;
  readonly isRework: boolean;
}

const MET_MARKS = "xX-";
const MAY_HAVE_UNMET_BOX = new RegExp(String.raw`\[[^\]${MET_MARKS}]\]\s`);

export function criteriaIn(body: string): Criterion[] {
  if (!mayHaveBox(body)) return [];
  return criteriaListsIn(body)
    .flatMap(({ kind, boxes }) =>
      boxes.map(({ text, mark, at }) => ({
        text,
        mark,
        at,
        isMet: MET_MARKS.includes(mark),
        isRework: kind === "rework",
      })),
    )
    .sort((a, b) => a.at - b.at);
}

/** Cheap enough to ask of every finished node: a text whose boxes are all met is not parsed. */
export function unmetCriteriaIn(body: string): Criterion[] {
  return MAY_HAVE_UNMET_BOX.test(body) ? criteriaIn(body).filter(({ isMet }) => !isMet) : [];
}

/** Differs when a box is added, removed, reworded or moved, but not when one is ticked. */
export function criteriaDigest(body: string): string {
  return digest(
    criteriaIn(body)
      .map(({ text }) => text)
      .join("\n"),
  );
}

/** Marks each unmet one with `x`. */
export function tick(body: string, criteria: readonly Criterion[]): string {
  const offsets = new Set(criteria.filter(({ isMet }) => !isMet).map(({ at }) => at));
  const marks = [...offsets].sort((a, b) => a - b).map((at) => ({ start: at, end: at + 1 }));
  return mapSpans(body, marks, () => "x");
}

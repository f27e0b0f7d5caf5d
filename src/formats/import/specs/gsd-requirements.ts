import type { ImportedPlan } from "../../imported-plan";
import type { Phases } from "./gsd-phases";
import { normalId, numbersIn } from "./ids";
import { cellsOf, headingsAbove, partsIn, partsOf } from "./parts";
import { addRequirements, reportIfNone, requirementsById } from "./requirements";
import { addDoc, type SpecFile, type SpecSource } from "./spec-source";
import { withUnnumbered } from "./unnumbered-requirements";

const LATER = /^\P{L}*(?:v[2-9]\S* requirements|future|deferred|later|backlog)/iu;

export function addGsdRequirements(source: SpecSource, file: SpecFile, phases: Phases, plan: ImportedPlan): void {
  const parts = partsOf(file);
  const stated = withUnnumbered(parts, requirementsById(parts, source.key, plan, true), source.key);
  reportIfNone(stated, file, plan);
  const byId = new Map(stated.map(({ id, requirement }) => [id, requirement]));
  for (const [id, ...cells] of partsIn(parts).map(cellsOf)) {
    if (!id) continue;
    const named = cells.find((cell) => /^(?:phases? )?\d/i.test(cell))?.replace(/[:(].*/, "") ?? "";
    const { appliesTo = [] } = byId.get(normalId(id)) ?? {};
    appliesTo.push(
      ...numbersIn(named)
        .flatMap((number) => phases.find(number)?.key ?? [])
        .filter((key) => !appliesTo.includes(key)),
    );
  }
  addRequirements(plan, stated, phases.all);
  for (const {
    requirement,
    parts: [part],
  } of stated) {
    const headings = headingsAbove(part!).map(({ text }) => text);
    const isLater =
      [...headings, /[([](\w+)[)\]]/.exec(requirement.title)?.[1] ?? ""].some((text) => LATER.test(text)) &&
      (requirement.appliesTo.length === 0 || !/^\[.\]/.test(part!.text));
    const status = headings.some((text) => /out of scope/i.test(text)) ? "retired" : isLater ? "proposed" : undefined;
    if (!status) continue;
    requirement.status = status;
    plan.warnings.push({ what: `Is not for this milestone, so it is ${status}`, item: requirement.title });
  }
  addDoc(plan, source, file, { without: stated.flatMap((each) => each.parts) });
}

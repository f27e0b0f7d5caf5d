import type { ImportedPlan } from "../../imported-plan";
import { listOf, paragraphs, textOf } from "../../note-text";
import { PHASE_NUMBER } from "./gsd-phases";
import { byNumber, normalId } from "./ids";
import { partsOf } from "./parts";
import { addDoc, propertyOf, wholeText, type SpecFile, type SpecSource } from "./spec-source";
import { titleFrom } from "./titles";
import { isFinished, type Work } from "./work";

const PLAN_FILE = new RegExp(`/(${PHASE_NUMBER}-\\d+[a-z]?)(?:-[^/]+)?-(plan|summary)\\.md$`);

/** A plan's file is its text, and GSD takes a summary beside it to mean that it is done. */
export function addPhaseFiles(source: SpecSource, phase: Work, files: readonly SpecFile[], plan: ImportedPlan): void {
  const planOf = (id: string): Work | undefined => phase.children.find((each) => each.id === normalId(id));
  const fileOf = new Map<Work, SpecFile>();
  for (const file of files) {
    const [, id = "", kind] = PLAN_FILE.exec(file.name) ?? [];
    if (kind === "plan" && !planOf(id)) {
      phase.children.push({
        key: `${source.key}/plan-${normalId(id)}`,
        id: normalId(id),
        title: id,
        body: "",
        status: "todo",
        children: [],
      });
    }
    const work = planOf(id);
    if (work && kind === "plan" && !fileOf.has(work)) {
      fileOf.set(work, file);
      // The roadmap may give only the plan's number.
      const objective = /<objective>\s*(.+)/.exec(file.text)?.[1] ?? phase.title;
      if (normalId(work.title) === work.id) work.title = titleFrom(`${work.title}: ${objective}`).title;
      work.body = paragraphs(work.body, wholeText(file, partsOf(file)));
      work.hasOwnFile = true;
      work.files = listOf(propertyOf(file, "files_modified"));
      continue;
    }
    if (work && kind === "summary" && !isFinished(work)) {
      if (phase.status !== "done")
        plan.warnings.push({ what: "Is not ticked, but has a summary, so it is done", item: work.title });
      work.status = "done";
    }
    addDoc(plan, source, file, { on: work ?? phase });
  }
  if (phase.children.every(({ id }) => id)) phase.children.sort((a, b) => byNumber(a.id!, b.id!));
  const waveOf = (work: Work): number => Number(textOf(fileOf.has(work) && propertyOf(fileOf.get(work)!, "wave")));
  for (const [work, file] of fileOf) {
    if (!waveOf(work)) continue;
    const named = listOf(propertyOf(file, "depends_on")).flatMap(
      (id) => planOf(id) ?? planOf(`${phase.id}-${id}`) ?? [],
    );
    work.waitsFor = [...named, ...phase.children.filter((other) => waveOf(other) < waveOf(work))].filter(
      (other) => other !== work,
    );
    work.isUnordered = true;
  }
}

/** GSD often ticks a phase and not its plans. */
export function closePlans(phase: Work, plan: ImportedPlan): void {
  for (const work of phase.children.filter((each) => each.id && !isFinished(each))) {
    work.status = "done";
    plan.warnings.push({ what: "Is not ticked, but its phase is complete, so it is done", item: work.title });
  }
}

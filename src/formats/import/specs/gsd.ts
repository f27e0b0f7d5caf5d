import { groupBy } from "../../../domain/multimap";
import type { ImportedPlan } from "../../imported-plan";
import { listOf, paragraphs, textOf } from "../../note-text";
import { fileNamed } from "./feature";
import { PHASE_NUMBER, phaseIn, readRoadmap } from "./gsd-roadmap";
import { byNumber, normalId, numbersIn } from "./ids";
import { cellsOf, headingsAbove, partsIn, readParts, titleOf } from "./parts";
import { addRequirements, requirementsById } from "./requirements";
import {
  addDoc,
  parentFolder,
  propertyOf,
  wholeText,
  type SpecFile,
  type SpecFormat,
  type SpecSource,
} from "./spec-source";
import { titleFrom, titleFromSlug } from "./titles";
import { addWork, isFinished, type Work } from "./work";

const PHASE_FOLDER = new RegExp(`^(?:phases|milestones/[^/]+-phases)/(${PHASE_NUMBER})-?([^/]*)/`);
const PLAN_FILE = new RegExp(`/(${PHASE_NUMBER}-\\d+[a-z]?)(?:-[^/]+)?-(plan|summary)\\.md$`);
const LATER = /^\P{L}*(?:v[2-9]\S* requirements|future|deferred|later|backlog)/iu;

export const gsd: SpecFormat = {
  name: "a GSD roadmap",
  id: "gsd",
  isReadWhole: true,
  folderOf: ({ path }) =>
    /^(?:.*\/)?\.planning(?=\/(?:(?:roadmap|project|requirements)\.md$|phases\/))/i.exec(path)?.[0],
  read(source, plan) {
    const roadmapFile = fileNamed(source, "roadmap.md");
    const { phases, others, taken } = readRoadmap(readParts(roadmapFile?.text ?? ""), source.key, plan);
    const history: Work = {
      key: `${source.key}/history`,
      title: "Earlier milestones",
      body: "",
      status: "done",
      children: [],
      isUnordered: true,
      isArchived: true,
    };
    const requirementsFile = fileNamed(source, "requirements.md");
    const folders = groupBy(
      source.files,
      ({ name }) => PHASE_FOLDER.exec(name)?.[0] ?? /^quick\/[^/]+\/|^todos\/.+/.exec(name)?.[0],
    );
    for (const [folder, files] of folders) {
      const [, number, slug = ""] = PHASE_FOLDER.exec(folder ?? "") ?? [];
      const isShipped = folder?.startsWith("milestones/") && phases.get(normalId(number!))?.status !== "done";
      if (folder && !number) others.push(sideWork(source, folder, files, plan));
      else if (number && !isShipped)
        addPhaseFiles(
          source,
          phaseIn(phases, source.key, number, `Phase ${normalId(number)}: ${titleFromSlug(slug)}`),
          files,
          plan,
        );
      else {
        for (const file of files.filter((each) => each !== requirementsFile))
          addDoc(plan, source, file, {
            on: /^(?:milestones|debug)\//.test(file.name) ? history : undefined,
            without: file === roadmapFile ? taken : [],
          });
      }
    }
    const ordered = [...phases.values()].sort((a, b) => byNumber(a.id!, b.id!));
    for (const phase of ordered) {
      // A phase that names what it depends on waits for that alone.
      phase.isUnordered = phase.waitsFor !== undefined;
      if (phase.status === "in-progress" && phase.children.length > 0) phase.status = undefined;
      if (phase.status === "done") closePlans(phase, plan);
    }
    const hasHistory = plan.docs.some(({ attachedTo }) => attachedTo.includes(history.key));
    addWork(plan, [...(hasHistory ? [history] : []), ...ordered, ...others]);
    if (requirementsFile) addGsdRequirements(source, requirementsFile, phases, plan);
  },
};

/** A plan's file is its text, and GSD takes a summary beside it to mean that it is done. */
function addPhaseFiles(source: SpecSource, phase: Work, files: readonly SpecFile[], plan: ImportedPlan): void {
  const planOf = (id: string): Work | undefined => phase.children.find((each) => each.id === normalId(id));
  const fileOf = new Map<Work, SpecFile>();
  for (const file of files) {
    const [, id = "", kind] = PLAN_FILE.exec(file.name) ?? [];
    if (kind === "plan" && !planOf(id)) {
      const objective = /<objective>\s*(.+)/.exec(file.text)?.[1] ?? phase.title;
      phase.children.push({
        key: `${source.key}/plan-${normalId(id)}`,
        id: normalId(id),
        title: titleFrom(`${id}: ${objective}`).title,
        body: "",
        status: "todo",
        children: [],
      });
    }
    const work = planOf(id);
    if (work && kind === "plan" && !fileOf.has(work)) {
      fileOf.set(work, file);
      work.body = paragraphs(work.body, wholeText(file, readParts(file.text)));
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
function closePlans(phase: Work, plan: ImportedPlan): void {
  for (const work of phase.children.filter((each) => each.id && !isFinished(each))) {
    work.status = "done";
    plan.warnings.push({ what: "Is not ticked, but its phase is complete, so it is done", item: work.title });
  }
}

/** A quick task or a to-do, which is outside the roadmap and so is optional. */
function sideWork(source: SpecSource, folder: string, files: readonly SpecFile[], plan: ImportedPlan): Work {
  const [first] = files as [SpecFile];
  const name = folder
    .replace(/\/$|\.md$/, "")
    .split("/")
    .at(-1)!;
  const isTodo = folder.startsWith("todos/");
  const parts = readParts(first.text);
  const isDone = isTodo
    ? /done|completed/.test(parentFolder(folder))
    : files.some((file) => file.name.endsWith("summary.md"));
  const title = (isTodo && (textOf(propertyOf(first, "title")) || titleOf(parts)?.text)) || titleFromSlug(name);
  const work: Work = {
    key: `${source.key}/${name}`,
    title,
    body: wholeText(first, parts),
    status: isDone ? "done" : "todo",
    isOptional: !isDone,
    isUnordered: true,
    children: [],
  };
  for (const file of files.slice(1)) addDoc(plan, source, file, { on: work });
  return work;
}

function addGsdRequirements(
  source: SpecSource,
  file: SpecFile,
  phases: ReadonlyMap<string, Work>,
  plan: ImportedPlan,
): void {
  const parts = readParts(file.text);
  const stated = requirementsById(parts, source.key, plan, true);
  for (const [id = "", ...cells] of partsIn(parts).map(cellsOf)) {
    const named = cells.find((cell) => /^(?:phases? )?\d/i.test(cell))?.replace(/[:(].*/, "") ?? "";
    const { appliesTo = [] } = stated.find((each) => each.id === normalId(id))?.requirement ?? {};
    appliesTo.push(
      ...numbersIn(named)
        .flatMap((number) => phases.get(number)?.key ?? [])
        .filter((key) => !appliesTo.includes(key)),
    );
  }
  addRequirements(plan, stated, [...phases.values()]);
  for (const {
    requirement,
    parts: [part],
  } of stated) {
    const headings = headingsAbove(part!).map(({ text }) => text);
    const isLater =
      headings.some((text) => LATER.test(text)) && (requirement.appliesTo.length === 0 || !/^\[.\]/.test(part!.text));
    const status = headings.some((text) => /out of scope/i.test(text)) ? "retired" : isLater ? "proposed" : undefined;
    if (!status) continue;
    requirement.status = status;
    plan.warnings.push({ what: `Is not for this milestone, so it is ${status}`, item: requirement.title });
  }
  addDoc(plan, source, file, { without: stated.flatMap((each) => each.parts) });
}

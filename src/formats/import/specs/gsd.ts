import { groupBy } from "../../../domain/multimap";
import type { ImportedPlan } from "../../imported-plan";
import { textOf } from "../../note-text";
import { fileNamed } from "./feature";
import { PHASE_NUMBER } from "./gsd-phases";
import { addPhaseFiles, closePlans } from "./gsd-plans";
import { addGsdRequirements } from "./gsd-requirements";
import { readRoadmap } from "./gsd-roadmap";
import { byNumber, normalId } from "./ids";
import { partsOf, titleOf } from "./parts";
import {
  addDoc,
  parentFolder,
  propertyOf,
  wholeText,
  type SpecFile,
  type SpecFormat,
  type SpecSource,
} from "./spec-source";
import { titleFromSlug } from "./titles";
import { addWork, type Work } from "./work";

const PHASE_FOLDER = new RegExp(`^(?:phases|milestones/[^/]+-phases)/(${PHASE_NUMBER})-?([^/]*)/`);

export const gsd: SpecFormat = {
  name: "a GSD roadmap",
  id: "gsd",
  isReadWhole: true,
  folderOf: ({ path }) =>
    /^(?:.*\/)?\.planning(?=\/(?:(?:roadmap|project|requirements)\.md$|phases\/))/i.exec(path)?.[0],
  read(source, plan) {
    const roadmapFile = fileNamed(source, "roadmap.md");
    const { phases, others, taken } = readRoadmap(partsOf(roadmapFile), source.key, plan);
    if (roadmapFile && taken.length === 0)
      plan.warnings.push({ what: "Has no phases, so it is only a document", item: roadmapFile.path });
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
      const isShipped = folder?.startsWith("milestones/") && phases.find(number!, slug)?.status !== "done";
      if (folder && !number) others.push(sideWork(source, folder, files, plan));
      else if (number && !isShipped)
        addPhaseFiles(
          source,
          phases.find(number, slug) ??
            phases.find(number) ??
            phases.add(number, `Phase ${normalId(number)}: ${titleFromSlug(slug)}`),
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
    const ordered = phases.all.toSorted((a, b) => byNumber(a.id!, b.id!));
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

/** A quick task or a to-do, which is outside the roadmap and so is optional. */
function sideWork(source: SpecSource, folder: string, files: readonly SpecFile[], plan: ImportedPlan): Work {
  const [first] = files as [SpecFile];
  const name = folder
    .replace(/\/$|\.md$/, "")
    .split("/")
    .at(-1)!;
  const isTodo = folder.startsWith("todos/");
  const parts = partsOf(first);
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

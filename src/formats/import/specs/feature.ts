import { isClosed } from "../../../domain/life-cycle/status-traits";
import type { ImportedPlan } from "../../imported-plan";
import { STATUS_LABEL } from "../languages/spec-words";
import { statedStatus } from "../markdown-status";
import { addDoneWhen } from "./criteria";
import { bodyOf, fieldOf, partsOf, sectionNamed, titleOf, type Part } from "./parts";
import { addDoc, type SpecFile, type SpecSource } from "./spec-source";
import { readTaskList, type TaskListOptions } from "./task-list";
import type { Work } from "./work";

export interface FeatureOptions extends TaskListOptions {
  readonly title: string;
  /** The file that says what the feature is for. */
  readonly spec?: SpecFile;
  /** The parts of each file that became requirements. */
  readonly taken?: ReadonlyMap<SpecFile, readonly Part[]>;
}

const PURPOSE = /^\P{L}*(?:introduction|overview|why|intent|purpose|summary)$/iu;

/** A folder's feature, with the tasks of its `tasks.md` below it. All other text becomes documents on it. */
export function readFeature(source: SpecSource, plan: ImportedPlan, options: FeatureOptions): Work {
  const { title, spec } = options;
  const specParts = partsOf(spec);
  const purpose = [sectionNamed(specParts, PURPOSE)].find((part) => part?.children.every(({ level }) => !level));
  const header = titleOf(specParts) ?? specParts;
  const body = purpose ? bodyOf(purpose) : (fieldOf(header, "input") ?? "");
  const feature: Work = { key: source.key, title, body, children: [], isUnordered: true, status: options.status };
  const tasksFile = fileNamed(source, "tasks.md") ?? source.files.find(({ name }) => name.endsWith("/tasks.md"));
  for (const file of source.files) {
    const without = [...(options.taken?.get(file) ?? []), ...(file === spec && purpose ? [purpose] : [])];
    if (file === tasksFile) {
      const { tasks, criteria, taken } = readTaskList(partsOf(file), source.key, plan, options);
      feature.children = tasks;
      addDoneWhen(feature, criteria, plan);
      without.push(...taken);
    } else if (/task|todo/.test(file.name) && /^\s*[-*+] \[ \]/m.test(file.text))
      plan.warnings.push({ what: "Is not the feature's tasks.md, so its open boxes stay text", item: file.path });
    addDoc(plan, source, file, { on: feature, without });
  }
  if (feature.children.length === 0 && !feature.status) {
    const stated = statedStatus(fieldOf(header, STATUS_LABEL) ?? "");
    feature.status = stated && isClosed(stated) ? stated : "draft";
    plan.warnings.push({ what: `Has no tasks, and was read as ${feature.status}`, item: title });
  }
  return feature;
}

export const fileNamed = ({ files }: SpecSource, name: string): SpecFile | undefined =>
  files.find((file) => file.name === name);

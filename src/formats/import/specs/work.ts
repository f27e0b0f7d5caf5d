import type { Status } from "../../../domain/vocabulary";
import { importedNode, type ImportedNode, type ImportedPlan } from "../../imported-plan";

/** A node to be, with what its source says about when it is done. */
export interface Work extends Partial<ImportedNode> {
  key: string;
  title: string;
  body: string;
  children: Work[];
  /** What the source calls it, such as `T012` or `2.1`. */
  id?: string;
  /** May run beside its neighbours that say the same. */
  isParallel?: boolean;
  isOptional?: boolean;
  /** What the source says that it waits for. */
  waitsFor?: Work[];
  /** It waits for nothing but `waitsFor`, whatever comes before it. */
  isUnordered?: boolean;
}

const BEGUN: readonly Status[] = ["in-progress", "in-review", "done"];

export function allWork(works: readonly Work[]): Work[] {
  return works.flatMap((work) => [work, ...allWork(work.children)]);
}

/** As the project will have it, where open work reopens a parent that was ticked. */
export function isFinished({ status, children, isArchived }: Work): boolean {
  if (status === "cancelled" || isArchived) return true;
  return children.length > 0 ? status !== "in-review" && children.every(isFinished) : status === "done";
}

/** Begun and not finished. */
export const isUnderWay = (work: Work): boolean =>
  !isFinished(work) && allWork([work]).some(({ isStarted, status = "todo" }) => isStarted || BEGUN.includes(status));

/** The author went on without these, so what follows them doesn't wait. */
const isPassedOver = (work: Work): boolean =>
  !isFinished(work) && (work.isOptional === true || work.status === "draft" || work.status === "in-review");

/** What to depend on, to wait for all that is required of this work. */
function requiredIn(work: Work): Work[] {
  if (isPassedOver(work)) return [];
  return !isFinished(work) && allWork(work.children).some(isPassedOver) ? work.children.flatMap(requiredIn) : [work];
}

/** Adds the nodes. Each depends on the step before it, which is one node or a row of parallel ones. */
export function addWork(plan: ImportedPlan, works: readonly Work[], parent?: Work): void {
  let [step, previous, unfinished]: [Work[], Work[], Work[]] = [[], [], []];
  let isParallelStep = false;
  for (const work of works) {
    if (step.length > 0 && !(isParallelStep && work.isParallel)) {
      [previous, step] = [step, []];
      if (!previous.every(isFinished)) unfinished = previous.filter((each) => !isFinished(each));
    }
    // A step that was finished out of turn doesn't release the work after it.
    const before = work.isUnordered ? [] : isFinished(work) ? previous : [...previous, ...unfinished];
    const stated = (work.waitsFor ?? []).flatMap((each) => (each.children.length > 0 ? requiredIn(each) : each));
    const waitsFor = isFinished(work) ? [...before, ...stated].filter(isFinished) : [...before, ...stated];
    addNode(plan, work, parent, waitsFor);
    addWork(plan, work.children, work);
    const required = requiredIn(work);
    if (required.length === 0) continue;
    step.push(...required);
    isParallelStep = work.isParallel === true;
  }
}

function addNode(plan: ImportedPlan, work: Work, parent: Work | undefined, waitsFor: readonly Work[]): void {
  const { key, title, body, level, isGroup, hasOwnFile, isOptional, tags = [], files = [] } = work;
  work.isArchived ??= parent?.isArchived;
  if (isOptional && !isFinished(work))
    plan.warnings.push({ what: "Is optional, so it is P3 and nothing waits for it", item: title });
  plan.nodes.push(
    importedNode({
      key,
      title,
      body,
      level,
      isGroup,
      hasOwnFile,
      isStarted: !parent && isUnderWay(work),
      files,
      isArchived: work.isArchived,
      parent: parent?.key,
      status: work.status ?? (isFinished(work) ? "done" : undefined),
      priority: isOptional ? "P3" : work.priority,
      tags: isOptional ? [...tags, "optional"] : tags,
      dependsOn: [...new Set(waitsFor.map((each) => each.key))],
    }),
  );
}

/** Moves started features ahead of the first that is not begun, since `next` goes by the plan's order. */
export function startedFirst(nodes: readonly ImportedNode[]): ImportedNode[] {
  const at = nodes.findIndex(({ parent, isStarted, status = "todo" }) => !parent && !isStarted && status === "todo");
  if (at < 0) return [...nodes];
  const rest = nodes.slice(at);
  return [...nodes.slice(0, at), ...rest.filter((node) => node.isStarted), ...rest.filter((node) => !node.isStarted)];
}

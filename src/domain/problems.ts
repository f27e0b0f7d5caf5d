import { checkFaultsIn } from "./checks/check-faults";
import { dependencyLoops, describeLoop } from "./dependency-loops";
import { globProblem } from "./globs";
import { conflictingOverridesOf } from "./inheritance";
import { LIMITS } from "./limits";
import type { Fault, Note } from "./note";
import { supersedingLoops } from "./overrides";
import { labelOf, NODE, REQUIREMENT, WORKFLOW, type Item, type Requirement } from "./plan/item";
import { fitsUnder, type PlanNode } from "./plan/node";
import { byPath } from "./plan/order";
import { memoizeByVersion, type Plan } from "./plan/plan";
import { workflowFaults } from "./workflow/research";

export interface Problem {
  readonly path: string;
  readonly line: number;
  readonly message: string;
  readonly fix: string;
}

export const problemsOf = memoizeByVersion((plan): readonly Problem[] => {
  const problems: Problem[] = [];
  for (const item of plan.needsValidation) {
    // Other notes are always checked again, because their problems can come from notes that they link to.
    if (isValidNode(plan, item)) plan.needsValidation.delete(item);
    else problems.push(...problemsIn(plan, item));
  }
  for (const loop of dependencyLoops(plan)) {
    const first = loop.find((node) => node.dependsOn.length > 0);
    const message = `Dependency loop: ${describeLoop(loop)}`;
    if (first) problems.push(locate(first.note, { property: "depends_on", message, fix: "Remove one dependency" }));
  }
  return problems.sort((a, b) => byPath(a, b) || a.line - b.line);
});

function isValidNode(plan: Plan, item: Item): boolean {
  const isClean = !item.sharesId && item.linkFaults.length === 0 && item.note.faults.length === 0;
  return isClean && NODE.has(item) && !positionFault(plan, item) && globFaults(item.note).length === 0;
}

function globFaults(note: Note): Fault[] {
  return ("files" in note ? note.files : []).flatMap((glob) => {
    const problem = globProblem(glob);
    if (!problem) return [];
    const message = `The glob "${glob.slice(0, 60)}" ${problem}, so it is read as a plain path`;
    return { property: "files", message, fix: "Write it as several simpler globs" };
  });
}

export function problemsIn(plan: Plan, item: Item): Problem[] {
  const faults = [...item.note.faults, ...item.linkFaults, ...globFaults(item.note)];
  // A note that is left out has its own fix.
  if (item.sharesId && item.note.type !== "unreadable") {
    const others = plan.names.withId(item.id).filter((other) => other !== item);
    faults.push({
      property: "id",
      message: `The id ${item.id} is also in ${others.sort(byPath)[0]?.path ?? "another note"}`,
      fix: "Keep one, with what both say. If they are two notes, take the id out of the copy: validate with fix does that where it can tell which it is",
    });
  }
  const misplaced = NODE.has(item) ? positionFault(plan, item) : undefined;
  if (misplaced) faults.push(misplaced);
  if (REQUIREMENT.has(item) && item.supersedes.length > 0) faults.push(...overrideFaults(plan, item));
  if (REQUIREMENT.has(item) && item.note.status !== "retired") faults.push(...checkFaultsIn(item.note));
  if (WORKFLOW.has(item)) faults.push(...workflowFaults(plan.workflowFiles.of(item.path)));
  if (item.note.type === "project" && item !== plan.project) {
    const message = `This folder is already the project ${plan.project.title}`;
    faults.push({
      property: "architect",
      message,
      fix: "Move it to a folder of its own, or delete it if it is a copy",
    });
  }
  return faults.map((fault) => locate(item.note, fault));
}

function overrideFaults(plan: Plan, requirement: Requirement): Fault[] {
  if (supersedingLoops(plan).has(requirement)) {
    return [{ property: "supersedes", message: "It ends up superseding itself", fix: "Remove one supersedes" }];
  }
  const conflicts = conflictingOverridesOf(plan, requirement).slice(0, 5).map(labelOf).join(", ");
  const message = `It replaces the same rule on the same scope as ${conflicts}, so they all bind and may contradict`;
  return conflicts
    ? [{ property: "supersedes", message, fix: "Let the newer one supersede the other too, or retire one" }]
    : [];
}

function positionFault(plan: Plan, node: PlanNode): Fault | undefined {
  if (node.parent !== node.namedParent) {
    const isLoop = plan.tree.misplaced.get(node) === "loop";
    const message = isLoop ? "Its parents form a loop" : `It is nested more than ${LIMITS.depth} deep`;
    return { property: "parent", message, fix: "Give it another parent" };
  }
  const { level } = node.note;
  const { levels } = plan;
  if (level === undefined) return undefined;
  if (!levels.includes(level)) {
    return { property: "type", message: `"${level}" is no level of this project`, fix: `Use ${levels.join(", ")}` };
  }
  if (node.parent && !fitsUnder(levels, level, node.parent.level)) {
    const message = `The ${level} "${node.title}" can't be under the ${node.parent.level} "${node.parent.title}"`;
    return { property: "type", message, fix: `Use a lower level (${levels.join(" > ")}), or another parent` };
  }
  return undefined;
}

const MAY_BE_REQUIREMENT = /Requirements\/|^applies.?to|^type: ?["']?req/im;

/** The problems that may make what is said about one node wrong. */
export function problemsAround(plan: Plan, node: PlanNode): Problem[] {
  const line = [node, ...node.ancestors];
  const related = new Set<Item>([
    plan.project,
    ...line,
    ...line.flatMap((each) => [...each.dependsOn, ...each.attached]),
  ]);
  // A requirement that can't be read or placed might be meant for this node.
  for (const requirement of plan.requirements) {
    if (requirement.projectWide || requirement.note.broken || requirement.targets.length === 0)
      related.add(requirement);
  }
  for (const item of plan.unreadable) if (MAY_BE_REQUIREMENT.test(`${item.path}\n${item.note.text}`)) related.add(item);
  for (const child of node.unsortedChildren) if (child.note.broken) related.add(child);
  return [...related].flatMap((item) => problemsIn(plan, item));
}

function locate(note: Note, { message, fix, property, line }: Fault): Problem {
  return { path: note.path, line: line ?? lineOf(note, property), message, fix };
}

function lineOf(note: Note, property = ""): number {
  const key = new RegExp(`^["']?${property.replaceAll("_", "[ _-]?")}["']?\\s*:`, "i");
  const lines = note.text.slice(0, note.bodyStart).split("\n");
  return (
    Math.max(
      0,
      lines.findIndex((line) => key.test(line)),
    ) + 1
  );
}

import type { Inherited } from "../../domain/inheritance";
import { NODE, type Requirement } from "../../domain/plan/item";
import type { PlanNode } from "../../domain/plan/node";
import type { RequirementStatus } from "../../domain/vocabulary";
import { updateRequirement } from "../../operations/requirements/update-requirement";
import { confirmDeleteNote, canRewriteLinks } from "../actions/note-edits";
import { askForRequirement, editRequirement } from "../actions/requirement-dialog";
import { tryOperation } from "../actions/run-operation";
import { showPicker } from "../controls/picker";
import type { MenuEntry, MenuPosition } from "../host";
import type { PlanProps } from "../view";

type Placement = Pick<Inherited, "requirement" | "from">;

function applyTo({ host, plan }: PlanProps, requirement: Requirement, nodes: readonly PlanNode[]): unknown {
  if (!canRewriteLinks(host, requirement, "applies_to", requirement.targets)) return;
  const refs = [...new Set(nodes)].map(({ ref }) => ref);
  return tryOperation(host, plan, updateRequirement, { requirement: requirement.ref, applies_to: refs });
}

/** Moves a requirement from one of its nodes to another, and keeps the rest. Without `to`, it becomes project-wide. */
export function moveRequirement(view: PlanProps, { requirement, from }: Placement, to: PlanNode | undefined): unknown {
  const others = requirement.targets.filter((node) => node !== from);
  const isUnchanged = to ? to === from : requirement.projectWide;
  return isUnchanged || applyTo(view, requirement, to ? [...others, to] : []);
}

export function setStatus({ host, plan }: PlanProps, requirement: Requirement, status: RequirementStatus): unknown {
  return tryOperation(host, plan, updateRequirement, { requirement: requirement.ref, status });
}

/**
 * Asks for an overriding requirement: on `node` if that inherits this one, and otherwise on a node the person picks.
 */
export async function override(
  view: PlanProps,
  within: Element,
  requirement: Requirement,
  node?: PlanNode,
): Promise<void> {
  const { host, plan } = view;
  const { projectWide, targets } = requirement;
  const isUnder = (each: PlanNode): boolean => projectWide || targets.some((target) => each.isWithin(target));
  const scope =
    node && isUnder(node) && !targets.includes(node)
      ? node
      : await showPicker(within, `Override ${requirement.title} for`, plan.nodes.filter(isUnder));
  if (scope) await askForRequirement(host, plan, within, [scope], requirement);
}

/** `node` is the one whose requirements are listed. */
export function showRequirementMenu(
  view: PlanProps,
  placement: Placement,
  node: PlanNode | undefined,
  place: MenuPosition,
): void {
  const { host, plan } = view;
  const { requirement, from } = placement;
  const { targets, projectWide, note } = requirement;
  const { within } = place;
  const move = async (): Promise<void> => {
    const to = await showPicker(within, `Move ${requirement.title} to`, [plan.project, ...plan.nodes]);
    if (to) moveRequirement(view, placement, NODE.has(to) ? to : undefined);
  };
  const extend = async (): Promise<void> => {
    const to = await showPicker(within, `Also apply ${requirement.title} to`, plan.nodes);
    if (to) applyTo(view, requirement, [...targets, to]);
  };
  const detach = (): unknown =>
    applyTo(
      view,
      requirement,
      targets.filter((each) => each !== from),
    );
  const entries: (MenuEntry | false | undefined)[] = [
    { title: "Open note", icon: "file-text", section: "open", run: () => host.openNote(requirement.path) },
    { title: "Edit…", icon: "pencil", section: "edit", run: () => editRequirement(host, plan, within, requirement) },
    note.status === "active" && {
      title: "Override…",
      icon: "corner-down-right",
      section: "edit",
      run: () => override(view, within, requirement, node),
    },
    { title: "Move to…", icon: "move", section: "scope", run: move },
    !projectWide && { title: "Also apply to…", icon: "link", section: "scope", run: extend },
    targets.length > 1 && from && { title: `Take off ${from.title}`, icon: "unlink", section: "scope", run: detach },
    note.status !== "active" && {
      title: note.status === "proposed" ? "Accept" : "Make active",
      icon: "check",
      section: "status",
      run: () => setStatus(view, requirement, "active"),
    },
    note.status !== "retired" && {
      title: "Retire",
      icon: "x",
      section: "status",
      run: () => setStatus(view, requirement, "retired"),
    },
    { title: "Delete…", icon: "trash-2", section: "danger", run: () => confirmDeleteNote(view, within, requirement) },
  ];
  host.showMenu(
    entries.filter((entry) => !!entry),
    place,
  );
}

import { standingRequirements } from "../../domain/inheritance";
import { ANY_NOTE, labelOf, NODE, REQUIREMENT, type Item, type Requirement } from "../../domain/plan/item";
import { subtrees } from "../../domain/plan/node";
import { Refusal } from "../../domain/refusal";
import type { PlanChange } from "../../store/plan-change";
import { propertiesOf, referencesTo, repoint, setLinks } from "../../store/references";
import { settleFormerParent } from "../../store/stored-statuses";
import { field } from "../input";
import { find, named } from "../naming";
import { defineOperation } from "../operation";
import { changePlan } from "../plans";
import { count, inline, label, lines, some } from "../wording";
import { trashWorkflowFiles } from "../workflow/workflow-files";

export const deleteNode = defineOperation({
  name: "delete_node",
  description: "Move any note (node, requirement, release, document) to the trash. Prefer cancelling or retiring.",
  input: () => ({ node: field.line(), subtree: field.flag("Needed if it has children"), pid: field.pid() }),
  run: (input, session) =>
    changePlan(session, input, (change) => {
      const { plan } = change;
      const item = find(plan, ANY_NOTE, input.node);
      if (item === plan.project) throw new Refusal("bad-input", "A project is deleted by removing its folder.");
      const doomed = new Set<Item>(NODE.has(item) ? subtrees([item]) : [item]);
      if (doomed.size > 1 && !input.subtree) {
        throw new Refusal(
          "bad-input",
          `${labelOf(item)} has ${count(doomed.size - 1, "node")} below it. Pass subtree: true to delete them too, or move them first.`,
        );
      }
      const result = { ...named(item), below: doomed.size - 1 };
      const replaced = REQUIREMENT.has(item) ? item.supersedes : [];
      const parent = NODE.has(item) ? item.parent : undefined;
      const references = [...doomed].flatMap((each) => referencesTo(plan, each));
      const holders = new Set(
        references.flatMap(({ path }) => plan.at(path) ?? []).filter((each) => !doomed.has(each)),
      );
      const orphaned = [...holders].filter(REQUIREMENT.has).filter((each) => losesAllTargets(each, doomed));

      if (REQUIREMENT.has(item))
        for (const holder of [...holders].filter(REQUIREMENT.has)) keepChain(change, holder, item);
      for (const requirement of orphaned) if (!requirement.note.broken) change.set(requirement, { status: "retired" });
      const kept = new Set<Item | undefined>(orphaned);
      for (const reference of references) {
        const holder = plan.at(reference.path);
        if (holder && holders.has(holder) && !kept.has(holder)) repoint(change, reference, undefined);
      }
      trashWorkflowFiles(change, item);
      for (const each of doomed) change.trash(each);
      settleFormerParent(change, parent);
      change.summary = `deleted ${result.title}`;
      const unlinked = [...holders].filter((each) => !kept.has(each));
      const standing = new Set(replaced.length > 0 ? standingRequirements(change.plan) : []);
      const revived = some(
        replaced.filter((each) => standing.has(each)),
        10,
        named,
      );
      return { ...result, revived, retired: some(orphaned, 10, named), unlinked: some(unlinked, 10, named) };
    }),
  reply: (result) =>
    lines(
      `Moved ${label(result)}${result.below > 0 ? ` and ${count(result.below, "node")} below it` : ""} to the trash.`,
      result.unlinked.total > 0 && `No longer linked to it: ${inline(result.unlinked)}`,
      result.revived.total > 0 && `Binding again where it had replaced them: ${inline(result.revived)}`,
      result.retired.total > 0 && `Retired, with nothing left to apply to: ${inline(result.retired)}`,
    ),
});

function losesAllTargets({ projectWide, targets }: Requirement, doomed: ReadonlySet<Item>): boolean {
  return !projectWide && targets.length > 0 && targets.every((target) => doomed.has(target));
}

/** What the deleted requirement had replaced stays replaced. */
function keepChain(change: PlanChange, newer: Requirement, deleted: Requirement): void {
  const older = deleted.supersedes.filter((each) => each !== newer && !newer.supersedes.includes(each));
  if (older.length === 0 || newer.note.broken) return;
  setLinks(change, newer, "supersedes", [
    ...propertiesOf(newer.note).list("supersedes"),
    ...older.map((each) => change.linkTo(each)),
  ]);
}

import { requireNothingAwaitsPerson } from "../../domain/life-cycle/guards";
import { listPhrase, phrase } from "../../domain/phrase";
import { ANY_NOTE, Attachment, DOC, NODE, REQUIREMENT, type Item, type Requirement } from "../../domain/plan/item";
import { PlanNode, subtrees } from "../../domain/plan/node";
import { Refusal } from "../../domain/refusal";
import { topmost } from "../../domain/topmost";
import type { PlanChange } from "../../store/plan-change";
import { propertiesOf, referencesTo, repoint, setLinks } from "../../store/references";
import { findNodeOrNodes, named, nodeOrNodesFields } from "../find-notes";
import { field } from "../input";
import { defineOperation } from "../operation";
import { changePlan } from "../plans";
import { putInRelease } from "../releases/set-release";
import { withRuleEffects } from "../requirements/rule-effects";
import { count, inline, truncate } from "../text-format";
import { trashWorkflowFiles } from "../workflow/workflow-files";

export const deleteNode = defineOperation({
  name: "delete_node",
  destructive: true,
  description: "Move any note (node, requirement, release, document) to the trash. Prefer cancelling or retiring.",
  input: () => ({ ...nodeOrNodesFields(), subtree: field.flag("Needed if it has children"), pid: field.pid() }),
  run: (input, session) =>
    changePlan(session, { ...input, node: input.node ?? input.nodes?.[0] }, (change) => {
      const { plan } = change;
      const items = findNodeOrNodes(plan, ANY_NOTE, input);
      if (items.includes(plan.project)) throw new Refusal("bad-input", "A project is deleted by removing its folder.");
      const doomed = new Set<Item>([...items, ...subtrees(topmost(items.filter(NODE.has)))]);
      const below = doomed.size - items.length;
      if (below > 0 && !input.subtree) {
        const parents = items
          .filter(NODE.has)
          .filter(({ children }) => children.some((child) => !items.includes(child)));
        const cause = phrase`${listPhrase(parents)} ${parents.length > 1 ? "have" : "has"} ${count(below, "node")} below ${parents.length > 1 ? "them" : "it"}.`;
        throw new Refusal("bad-input", cause, { fix: "Pass subtree: true to delete them too, or move them first." });
      }
      for (const node of items.filter(NODE.has)) requireNothingAwaitsPerson({ node, caller: change.caller });
      const [first] = items as [Item];
      const result = { ...named(first), deleted: truncate(items, 10, named), below };
      withRuleEffects(change, items.filter(REQUIREMENT.has), () => remove(change, doomed));
      change.summary = `deleted ${items.length > 1 ? count(items.length, "note") : first.title}`;
      return result;
    }),
  reply: ({ deleted, below }) =>
    `Moved ${inline(deleted)}${below > 0 ? ` and ${count(below, "node")} below ${deleted.total > 1 ? "them" : "it"}` : ""} to the trash.`,
});

function remove(change: PlanChange, doomed: ReadonlySet<Item>): void {
  const { plan, tracker } = change;
  const references = [...doomed].flatMap((each) => referencesTo(plan, each));
  const holders = [...new Set(references.flatMap(({ path }) => plan.at(path) ?? []))].filter(
    (each) => !doomed.has(each),
  );
  const unplanned = holders.filter(NODE.has).filter(({ ownRelease }) => ownRelease && doomed.has(ownRelease));
  // A retired requirement keeps the name of its node, so that it can't come back for the whole project.
  const retired = new Set<Item>(holders.filter(REQUIREMENT.has).filter((each) => losesAllTargets(each, doomed)));
  const unlinked = new Set(holders.filter((each) => !retired.has(each)));

  for (const holder of holders) {
    if (DOC.has(holder) && losesAllTargets(holder, doomed)) tracker.report("detached", holder);
    else if (unlinked.has(holder) && !unplanned.includes(holder as PlanNode)) tracker.report("unlinked", holder);
    if (!REQUIREMENT.has(holder) || holder.note.broken) continue;
    keepChain(change, holder, doomed);
    if (!retired.has(holder) || holder.note.status === "retired") continue;
    change.set(holder, { status: "retired" });
    tracker.report("retired", holder);
  }
  for (const node of unplanned) tracker.observe(node);
  for (const reference of references) if (unlinked.has(plan.at(reference.path)!)) repoint(change, reference, undefined);
  // Otherwise it would fall into its parent's release, which may be an earlier one.
  for (const node of unplanned.sort((a, b) => a.depth - b.depth))
    if (!node.note.broken) putInRelease(change, node, undefined);
  for (const each of doomed) {
    trashWorkflowFiles(change, each);
    change.trash(each);
    change.setClaim(each.id, undefined);
  }
}

function losesAllTargets({ projectWide, targets }: Attachment, doomed: ReadonlySet<Item>): boolean {
  return !projectWide && targets.length > 0 && targets.every((target) => doomed.has(target));
}

/** What a deleted requirement had replaced stays replaced. */
function keepChain(change: PlanChange, newer: Requirement, doomed: ReadonlySet<Item>): void {
  const reached = new Set(newer.supersedes);
  for (const each of reached) if (doomed.has(each)) for (const oldest of each.supersedes) reached.add(oldest);
  const older = [...reached].filter((each) => each !== newer && !doomed.has(each) && !newer.supersedes.includes(each));
  if (older.length === 0) return;
  setLinks(change, newer, "supersedes", [
    ...propertiesOf(newer.note).list("supersedes"),
    ...older.map((each) => change.linkTo(each)),
  ]);
}

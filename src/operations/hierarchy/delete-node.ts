import { requireNothingAwaitsPerson } from "../../domain/life-cycle/guards";
import { listPhrase, phrase } from "../../domain/phrase";
import {
  ANY_NOTE,
  Attachment,
  DOC,
  LESSON,
  NODE,
  REQUIREMENT,
  type Item,
  type Lesson,
  type Requirement,
} from "../../domain/plan/item";
import { PlanNode, subtrees, topmost } from "../../domain/plan/node";
import { Refusal } from "../../domain/refusal";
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
  description: "Move any note to the trash. Prefer cancelling or retiring.",
  input: () => ({ ...nodeOrNodesFields(), subtree: field.flag(), pid: field.pid() }),
  run: (input, session) =>
    changePlan(session, { ...input, node: input.node ?? input.nodes?.[0] }, (change) => {
      const { plan } = change;
      const items = findNodeOrNodes(plan, ANY_NOTE, input);
      if (items.includes(plan.project)) throw new Refusal("bad-input", "A project is deleted by removing its folder.");
      const toDelete = new Set<Item>([...items, ...subtrees(topmost(items.filter(NODE.has)))]);
      const below = toDelete.size - items.length;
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
      withRuleEffects(change, items.filter(REQUIREMENT.has), () => remove(change, toDelete));
      change.summary = `deleted ${items.length > 1 ? count(items.length, "note") : first.title}`;
      return result;
    }),
  reply: ({ deleted, below }) =>
    `Moved ${inline(deleted)}${below > 0 ? ` and ${count(below, "node")} below ${deleted.total > 1 ? "them" : "it"}` : ""} to the trash.`,
});

function remove(change: PlanChange, toDelete: ReadonlySet<Item>): void {
  const { plan, tracker } = change;
  const references = [...toDelete].flatMap((each) => referencesTo(plan, each));
  const referrers = [...new Set(references.flatMap(({ path }) => plan.at(path) ?? []))].filter(
    (each) => !toDelete.has(each),
  );
  const unplanned = referrers.filter(NODE.has).filter(({ ownRelease }) => ownRelease && toDelete.has(ownRelease));
  // Such a requirement is retired, and keeps its broken link: with none, it would apply to the whole project.
  const retired = new Set<Item>(referrers.filter(REQUIREMENT.has).filter((each) => losesAllTargets(each, toDelete)));
  const unlinked = new Set(referrers.filter((each) => !retired.has(each)));

  for (const referrer of referrers) {
    if (LESSON.has(referrer) && losesAllTargets(referrer, toDelete)) moveLessonUp(change, referrer, toDelete);
    else if (DOC.has(referrer) && losesAllTargets(referrer, toDelete)) tracker.report("detached", referrer);
    else if (unlinked.has(referrer) && !unplanned.includes(referrer as PlanNode)) tracker.report("unlinked", referrer);
    if (!REQUIREMENT.has(referrer) || referrer.note.broken) continue;
    keepChain(change, referrer, toDelete);
    if (!retired.has(referrer) || referrer.note.status === "retired") continue;
    change.set(referrer, { status: "retired" });
    tracker.report("retired", referrer);
  }
  for (const node of unplanned) tracker.observe(node);
  // Pointing a link at nothing removes it.
  for (const reference of references) if (unlinked.has(plan.at(reference.path)!)) repoint(change, reference, undefined);
  // The nodes of a deleted release would otherwise inherit their parent's release, which may be an earlier one.
  for (const node of unplanned.sort((a, b) => a.depth - b.depth))
    if (!node.note.broken) putInRelease(change, node, undefined);
  for (const each of toDelete) {
    trashWorkflowFiles(change, each);
    change.trash(each);
    change.setClaim(each.id, undefined);
  }
}

function losesAllTargets({ projectWide, targets }: Attachment, toDelete: ReadonlySet<Item>): boolean {
  return !projectWide && targets.length > 0 && targets.every((target) => toDelete.has(target));
}

/** What was learned outlasts the work, so the lesson goes to the nearest ancestor that stays, or to the project. */
function moveLessonUp(change: PlanChange, lesson: Lesson, toDelete: ReadonlySet<Item>): void {
  if (lesson.note.broken) return;
  const ancestor = lesson.targets.flatMap(({ ancestors }) => ancestors).find((node) => !toDelete.has(node));
  setLinks(change, lesson, "applies_to", ancestor ? [change.linkTo(ancestor)] : []);
  change.tracker.report("lesson-moved", lesson, ancestor?.title);
}

/** What a deleted requirement had replaced stays replaced. */
function keepChain(change: PlanChange, newer: Requirement, toDelete: ReadonlySet<Item>): void {
  const reached = new Set(newer.supersedes);
  for (const each of reached) if (toDelete.has(each)) for (const oldest of each.supersedes) reached.add(oldest);
  const older = [...reached].filter(
    (each) => each !== newer && !toDelete.has(each) && !newer.supersedes.includes(each),
  );
  if (older.length === 0) return;
  setLinks(change, newer, "supersedes", [
    ...propertiesOf(newer.note).list("supersedes"),
    ...older.map((each) => change.linkTo(each)),
  ]);
}

import { isClosed } from "../../domain/life-cycle/status-traits";
import { NODE, RELEASE } from "../../domain/plan/item";
import type { PlanNode } from "../../domain/plan/node";
import type { Plan } from "../../domain/plan/plan";
import type { ImportedPlan } from "../../formats/imported-plan";
import { findScope, named } from "../find-notes";
import { field } from "../input";
import { defineOperation } from "../operation";
import { changePlan } from "../plans";
import { bullets, count, inline, label, lines, truncate } from "../text-format";
import { newNodeLines, newNodes } from "../transfer/placing/new-nodes";
import { placeImportedPlan } from "../transfer/placing/place-imported-plan";
import { adoptNodes } from "../workflow/adopt-nodes";
import { checkPlacement, readOutline } from "./check-outline";
import { fillInMatches } from "./fill-in-matches";

const SHOWN = 150;

export const buildHierarchy = defineOperation({
  name: "build_hierarchy",
  description: `Create nodes from markdown: nested bullets or headings, titled as things ("Login form", not "Add login"). \
Text and "Done when" checkboxes under an item are its description. An item may end in any of \
{release: MVP; priority: P1; level: story; status: done; tags: a, b; files: src/x/**; depends_on: Title, Title}, a bug in {tags: bug; found_in: Title}. \
Resending doubles nothing.`,
  input: () => ({ outline: field.text(), parent: field.line().optional(), pid: field.pid() }),
  async run(input, session) {
    const importedPlan = await readOutline(input.outline);
    return changePlan(session, { pid: input.pid, node: input.parent }, (change) => {
      const parent = parentFor(change.plan, findScope(change.plan, input.parent), importedPlan);
      const placement = placeImportedPlan(change, importedPlan, { parent });
      const created = [...placement.created].filter(NODE.has);
      const hints = [...checkPlacement(placement, importedPlan, created), ...adoptNodes(session, change, created)];
      const { filledIn, kept } = fillInMatches(placement, importedPlan);
      const matched = [...placement.matched].filter(NODE.has);
      const [first] = created.length > 0 ? created : filledIn;
      const others = created.length > 1 ? ` and ${count(created.length - 1, "more node")}` : "";
      change.summary = `${created.length > 0 ? "added" : "filled in"} ${first?.title ?? "a description"}${others}`;
      return {
        created: newNodes(placement, SHOWN),
        releases: truncate([...placement.created].filter(RELEASE.has), 20, named),
        matched: truncate(matched, 20, named),
        finished: truncate(
          matched.filter((node) => isClosed(node.status)),
          SHOWN,
          (node) => ({ ...named(node), status: node.status }),
        ),
        filledIn: truncate(filledIn, 20, named),
        kept: truncate(kept, 20, (text) => text),
        described: placement.isDescribed ? (parent ?? change.plan.project).title : undefined,
        hints,
      };
    });
  },
  reply: ({ created, releases, matched, finished, filledIn, kept, described, hints }) =>
    lines(
      created.total > 0 ? `Created ${count(created.total, "node")}:` : "Created nothing.",
      ...newNodeLines(created, label),
      created.total > SHOWN && `- … ${created.total - SHOWN} more: get_project_context shows them.`,
      releases.total > 0 && `New releases, after the others: ${inline(releases)}.`,
      matched.total > 0 && `Already there, with their status kept: ${inline(matched)}.`,
      finished.total > 0 && "These are already done or cancelled. New work on one needs a node of its own:",
      bullets(finished, (node) => `${label(node)}: ${node.status}`),
      filledIn.total > 0 && `Added missing text or fields to ${inline(filledIn)}.`,
      kept.total > 0 && `Left as they are; change them with update_node:\n${bullets(kept, (text) => text)}`,
      described && `The text before the first item was added to the description of ${described}.`,
      ...hints,
    ),
});

/** An outline that starts by repeating its parent means that node, not a child of the same name. */
function parentFor(
  plan: Plan,
  parent: PlanNode | undefined,
  { nodes, description }: ImportedPlan,
): PlanNode | undefined {
  const isOneTree = nodes.length > 1 && !description && nodes.filter((node) => node.parent === undefined).length === 1;
  const repeats =
    isOneTree && nodes[0]?.title === parent?.title && plan.names.named(nodes[0]!.title, NODE).length === 1;
  return repeats ? parent?.parent : parent;
}

import { LIMITS } from "../../domain/limits";
import { groupBy } from "../../domain/multimap";
import type { PlanNode } from "../../domain/plan/node";
import { Refusal } from "../../domain/refusal";
import { notesOf, type ImportedPlan, type ImportWarning } from "../../formats/imported-plan";
import { readItems, type OutlineItem } from "../../formats/outline/items";
import { outlineToPlan } from "../../formats/outline/outline-to-plan";
import { checkTitles } from "../check-titles";
import { bullets, clip, lines, untruncated } from "../text-format";
import type { Placement, PlacementError } from "../transfer/placing/placement";

export async function readOutline(outline: string): Promise<ImportedPlan> {
  if (outline.length > LIMITS.messageBytes)
    throw new Refusal("over-limit", `An outline has at most ${LIMITS.messageBytes} characters.`);
  // Models often wrap markdown in a code fence.
  const unwrapped = /^```(?:md|markdown)?\r?\n([^]*)\n```$/.exec(outline.trim())?.[1] ?? outline;
  const items = await readItems(unwrapped, true);
  const importedPlan = outlineToPlan(items);
  importedPlan.warnings.push(...items.children.flatMap(fieldBulletsBelow));
  const { length } = importedPlan.nodes;
  if (notesOf(importedPlan).length > length) {
    throw new Refusal("bad-input", "An outline holds only nodes.", {
      fix: "Use plan_release, add_requirement or create_doc for other notes.",
    });
  }
  if (length === 0)
    throw new Refusal("bad-input", 'The outline has no items. Start each with "- " or "#", as in "- Login form".');
  if (length > LIMITS.nodesPerCall) {
    throw new Refusal(
      "over-limit",
      `The outline has ${length} items, and one call takes ${LIMITS.nodesPerCall}. Send it in parts.`,
    );
  }
  return importedPlan;
}

const FIELD_BULLET =
  /^(?:(?:description|depends[ _]on|dependencies|blocked by): \S|priority: (?:p\d|high|medium|low)$|status: (?:to ?do|draft|done|in.progress)$|files?: \S*[/*]|release: \S+$)/i;

/** Models list an item's fields as bullets under it, each of which would become a task. */
function fieldBulletsBelow({ children }: OutlineItem): ImportWarning[] {
  const what =
    "A bullet is a node. End the item's own line with its fields, as in {priority: P1; depends_on: Title}, and write its description below it with no bullet";
  return children.flatMap((child) => {
    const { content, number } = child.line;
    const isField = FIELD_BULLET.test(content.replaceAll("**", ""));
    return isField ? [{ what, item: `line ${number}: ${content}` }] : fieldBulletsBelow(child);
  });
}

/** Refuses with every fault at once, so that one more call is enough. Returns a person's hints. */
export function checkPlacement(
  { change, errors }: Placement,
  { warnings }: ImportedPlan,
  created: readonly PlanNode[],
): string[] {
  const wording: Partial<Record<PlacementError["kind"], string>> = {
    "missing dependency": "depends_on names no node of the outline or the plan (put a title with a comma in quotes)",
    "missing task": "found_in names no node of the outline or the plan",
    "ambiguous name":
      "Several nodes have this title. Use an id, or label a new one {id: label} and depend on the label",
    loop: "Dependencies would form a loop. A node also waits on its ancestors' dependencies, and a parent on its children",
    level: `A child's level is below its parent's, in ${change.plan.levels.join(" > ")}`,
  };
  const found = [...warnings, ...errors.map(({ kind, item }) => ({ what: wording[kind] ?? kind, item }))];
  const faults = [...groupBy(found, ({ what }) => what)].map(
    ([what, group]) => `${what}:\n${bullets(untruncated(group), ({ item }) => clip(item, 400), "", 4_000)}`,
  );
  const titles = created.map(({ title, note }) => ({ title, tags: note.tags }));
  const hints = checkTitles(change.caller, titles, faults);
  if (faults.length > 0)
    throw new Refusal("bad-input", lines("Nothing was written. Correct these and send it all again.", ...faults));
  return hints;
}

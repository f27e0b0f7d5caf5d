import { groupBy } from "../../domain/multimap";
import { nameOf } from "../../domain/paths";
import type { Named } from "../../domain/phrase";
import { NODE } from "../../domain/plan/item";
import { Refusal } from "../../domain/refusal";
import { parseCanvas } from "../../formats/canvas";
import type { ImportWarning } from "../../formats/imported-plan";
import type { PlanChange } from "../../store/plan-change";
import { titleHints } from "../check-titles";
import { findScope, named } from "../find-notes";
import { field } from "../input";
import { defineOperation } from "../operation";
import { changePlan, previewChange } from "../plans";
import { absolutePath, type Session } from "../session";
import { bullets, clip, count, inline, label, lines, truncate, untruncated, type Truncated } from "../text-format";
import { newNodeLines, newNodes, type NewNodeLine } from "../transfer/placing/new-nodes";
import { findCanvas } from "./find-canvas";
import { placeCanvas } from "./place-canvas";

const SHOWN = 100;

export interface AppliedDiagram {
  readonly isPreview: boolean;
  readonly created: Truncated<NewNodeLine>;
  readonly dependencies: Truncated<{ node: string; on: string }>;
  readonly matched: Truncated<Named>;
  readonly remarks: Truncated<ImportWarning>;
  readonly hints: readonly string[];
}

export const applyDiagram = defineOperation({
  name: "apply_diagram",
  description: "Add a canvas to the plan: cards become nodes, groups parents, and an arrow A→B makes B depend on A.",
  input: () => ({
    diagram: field.line("A .canvas, or a diagram embedding one"),
    parent: field.line().optional(),
    preview: field.flag(),
    pid: field.pid(),
  }),
  run: (input, session) =>
    (input.preview ? previewChange : changePlan)(session, { pid: input.pid, node: input.parent }, (change) =>
      apply(change, session, input),
    ),
  reply: ({ isPreview, created, dependencies, matched, remarks, hints }) =>
    lines(
      isPreview && "Preview: nothing was written.",
      `${isPreview ? "Would add" : "Added"} ${count(created.total, "node")} and ${count(dependencies.total, "dependency", "dependencies")}.`,
      // A preview's ids are never used.
      ...newNodeLines(created, isPreview ? ({ title }) => title : label),
      created.total > SHOWN && `- … ${created.total - SHOWN} more`,
      dependencies.total > 0 && `Dependencies:\n${bullets(dependencies, ({ node, on }) => `${node} depends on ${on}`)}`,
      matched.total > 0 && `Already there: ${inline(matched)}.`,
      ...[...groupBy(remarks.first, ({ what }) => what)].map(
        ([what, group]) => `${what}:\n${bullets(untruncated(group), ({ item }) => clip(item, 200))}`,
      ),
      remarks.total > SHOWN && `… and ${remarks.total - SHOWN} more such remarks.`,
      ...hints,
    ),
});

async function apply(
  change: PlanChange,
  session: Session,
  input: { diagram: string; parent?: string; preview?: boolean },
): Promise<AppliedDiagram> {
  const { plan, transaction } = change;
  const name = input.diagram.replace(absolutePath(session, ""), "");
  const { path, diagram } = findCanvas(transaction.index, plan, name);
  const file = await session.store.storage.read(path);
  if (!file || file.unreadable) throw new Refusal("broken-note", `${path} ${file?.unreadable ?? "is gone"}.`);
  const importedPlan = parseCanvas(file.text, path);
  if (importedPlan.nodes.length === 0)
    throw new Refusal("bad-input", `${path} has no card with a title, so there is nothing to add.`);

  const attachedTo = diagram?.targets.length === 1 ? diagram.targets[0] : undefined;
  const parent = input.parent ? findScope(plan, input.parent) : attachedTo;
  const { placement, dependencies, remarks } = placeCanvas(change, importedPlan, path, parent);
  const where = `The cards are in ${absolutePath(session, path)}`;
  if (placement.errors.length > 0) {
    const loops = bullets(untruncated(placement.errors), ({ item }) => clip(item, 400), "", 4_000);
    const rule = "A group waits on its cards, and they on whatever points at the group.";
    throw new Refusal(
      "bad-input",
      lines(`The arrows would form a loop, so nothing was written. ${rule}`, loops, where),
    );
  }
  const created = [...placement.created].filter(NODE.has);
  // The titles are those of whoever drew the canvas, so an agent that applies it is not refused for them.
  const hints = titleHints(created);
  change.summary = `applied ${nameOf(path)}`;
  return {
    isPreview: input.preview ?? false,
    created: newNodes(placement, SHOWN),
    dependencies: truncate(dependencies, SHOWN, ([node, on]) => ({ node: node.title, on: on.title })),
    matched: truncate([...placement.matched], 20, named),
    remarks: truncate(remarks, SHOWN, (remark) => remark),
    hints: hints.slice(0, 5),
  };
}

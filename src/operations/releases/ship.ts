import { isCancelled } from "../../domain/dependencies";
import { bodyOf } from "../../domain/note";
import { isInside, joinPath, nameOf, foldName } from "../../domain/paths";
import { labelOf, type Item, type Release } from "../../domain/plan/item";
import type { PlanNode } from "../../domain/plan/node";
import type { Plan } from "../../domain/plan/plan";
import { Refusal } from "../../domain/refusal";
import { logTime, summaryIn } from "../../notes/log";
import { appendParagraph } from "../../notes/prose";
import { moveNotes } from "../../store/move-notes";
import type { PlanChange } from "../../store/plan-change";
import { named, type Named } from "../naming";
import { bullets, clip, some } from "../wording";
import { putInRelease } from "./release-property";

const MOST_SUMMARIES = 2_000;

export interface Shipment {
  readonly finished: number;
  readonly carriedOver: number;
  readonly into?: Named;
}

/** Where its open work goes when a release is shipped. */
export function releaseAfter(plan: Plan, release: Release): Release | undefined {
  return plan.releases.slice(plan.releases.indexOf(release) + 1).find(({ note }) => note.status === "planned");
}

/** Moves a release's open work on, writes down what it brought, and archives its finished notes. */
export async function ship(change: PlanChange, release: Release): Promise<Shipment> {
  const { plan } = change;
  if (release.note.status === "shipped") throw new Refusal("wrong-status", `${labelOf(release)} is already shipped.`);
  const next = releaseAfter(plan, release);
  const members = plan.nodes.filter((node) => node.release === release);
  const isFinished = (node: PlanNode): boolean => node.status === "done" || isCancelled(node);
  const finished = members.filter(isFinished);

  // Parents come first, so a node is written only if it doesn't already inherit what it should have.
  for (const node of members.filter(({ note }) => !note.broken)) {
    putInRelease(change, node, isFinished(node) ? release : next);
  }

  const delivered = finished.filter((node) => node.status === "done" && (node.rollUp.isLeaf || node.note.heldTo));
  const summaries = bullets(
    some(delivered, MOST_SUMMARIES, (node) => ({ link: change.linkTo(node), summary: summaryIn(bodyOf(node.note)) })),
    ({ link, summary }) => (summary ? `${link}: ${clip(summary, 400)}` : link),
  );
  change.set(release, { status: "shipped", ...(!release.note.date && { date: logTime(new Date()).slice(0, 10) }) });
  if (summaries) change.editBody(release, (body, eol) => appendParagraph(body, `## Shipped\n${summaries}`, eol));

  const carriedOver = members.filter((node) => !isFinished(node) && node.rollUp.isLeaf).length;
  await moveNotes(change, archivePaths(change, finished));
  return { finished: delivered.length, carriedOver, into: next && named(next) };
}

function archivePaths(change: PlanChange, nodes: readonly PlanNode[]): Map<Item, string> {
  const archive = joinPath(change.plan.folder, "Archive");
  const used = new Set<string>();
  const paths = new Map<Item, string>();
  for (const node of nodes.filter(({ note, path }) => !note.broken && !isInside(path, archive))) {
    const name = nameOf(node.path);
    // Hand-written notes in different folders may share a name.
    const isTaken =
      used.has(foldName(name)) || change.draft.index.pathsNamed(name).some((path) => isInside(path, archive));
    used.add(foldName(name));
    paths.set(node, joinPath(archive, isTaken ? change.newId("node") : "", `${name}.md`));
  }
  return paths;
}

import { summaryOf } from "../../domain/life-cycle/summaries";
import { foldName, isInside, joinPath, nameOf } from "../../domain/paths";
import { phrase, type Named } from "../../domain/phrase";
import type { Item, Release } from "../../domain/plan/item";
import type { PlanNode } from "../../domain/plan/node";
import { flagsOn } from "../../domain/recheck";
import { Refusal } from "../../domain/refusal";
import { shipmentOf } from "../../domain/shipment";
import { logTime } from "../../notes/log";
import { appendParagraph } from "../../notes/prose";
import { moveNotes } from "../../store/move-notes";
import type { PlanChange } from "../../store/plan-change";
import { named } from "../find-notes";
import { freezeFlags } from "../requirements/stamps";
import { bullets, clip, paragraphs, truncate, type Truncated } from "../text-format";
import { archiveOf, putInRelease } from "./set-release";

const MAX_SUMMARIES = 2_000;

export interface Shipped {
  readonly finished: number;
  readonly carriedOver: number;
  readonly open: Truncated<Named>;
  readonly into?: Named;
  /** Shipped work that still needs a recheck. */
  readonly flagged: Truncated<Named>;
}

/** Moves a release's open work on, writes down what it brought, and archives its finished notes. */
export async function ship(change: PlanChange, release: Release): Promise<Shipped> {
  const { plan } = change;
  if (release.note.status === "shipped") throw new Refusal("wrong-status", phrase`${release} is already shipped.`);
  const { members, closed, finished, open, next } = shipmentOf(plan, release);
  const flagged = truncate(
    [...closed].filter((node) => flagsOn(plan, node).length > 0),
    10,
    named,
  );
  for (const node of members) change.tracker.markRequested(node, "release");
  for (const node of closed) if (node.status === "done") freezeFlags(change, node);
  // Parents come first, so a node is written only if it doesn't already inherit what it should have.
  for (const node of members.filter(({ note }) => !note.broken))
    putInRelease(change, node, closed.has(node) ? release : next);

  const parents = [...closed].filter((node) => node.status === "done" && !node.rollUp.isLeaf && summaryOf(node.note));
  const line = (node: PlanNode): string =>
    [change.linkTo(node), clip(summaryOf(node.note) ?? "", 400)].filter(Boolean).join(": ");
  const summaries = paragraphs(
    bullets(truncate(finished, MAX_SUMMARIES, line), String),
    ...parents.slice(0, MAX_SUMMARIES).map(line),
  );
  change.set(release, { status: "shipped", ...(!release.note.date && { date: logTime(new Date()).slice(0, 10) }) });
  if (summaries) change.editBody(release, (body, eol) => appendParagraph(body, `## Shipped\n${summaries}`, eol));

  await moveNotes(change, archivePaths(change, [...closed]));
  return {
    finished: finished.length,
    carriedOver: open.length,
    open: truncate(open, 10, named),
    into: next && named(next),
    flagged,
  };
}

function archivePaths(change: PlanChange, nodes: readonly PlanNode[]): Map<Item, string> {
  const archive = archiveOf(change.plan);
  const used = new Set<string>();
  const paths = new Map<Item, string>();
  for (const node of nodes.filter(({ note, path }) => !note.broken && !isInside(path, archive))) {
    const name = nameOf(node.path);
    // Hand-written notes in different folders may share a name.
    const isTaken =
      used.has(foldName(name)) || change.transaction.index.pathsNamed(name).some((path) => isInside(path, archive));
    used.add(foldName(name));
    paths.set(node, joinPath(archive, isTaken ? change.newId("node") : "", `${name}.md`));
  }
  return paths;
}

import { requireDate } from "../../domain/dates";
import { isClosed } from "../../domain/life-cycle/status-traits";
import { bodyOf } from "../../domain/note";
import { phrase } from "../../domain/phrase";
import { NODE, RELEASE, type Release } from "../../domain/plan/item";
import { subtrees } from "../../domain/plan/node";
import { Plan } from "../../domain/plan/plan";
import { Refusal } from "../../domain/refusal";
import { statisticsOf } from "../../domain/statistics";
import { asLines } from "../../notes/prose";
import { renameNote } from "../../store/move-notes";
import type { PlanChange } from "../../store/plan-change";
import { find, findAll, matchesFor, named } from "../find-notes";
import { orderBefore } from "../hierarchy/position";
import { field } from "../input";
import { defineOperation } from "../operation";
import { changePlan } from "../plans";
import { requireRevision } from "../revision";
import { count, inline, label, lines, truncate } from "../text-format";
import { meansNoRelease } from "./find-release";
import { setRelease } from "./set-release";
import { ship } from "./ship";

export const planRelease = defineOperation({
  name: "plan_release",
  destructive: true,
  description:
    "Create or change a release, and put nodes (with their subtrees) in it. Earlier releases are worked first.",
  input: () => ({
    title: field.line(),
    nodes: field.list().optional(),
    ship: field.flag("Archive finished work, and move the rest on"),
    goal: field.text().optional(),
    revision: field.line().optional(),
    date: field.line().optional(),
    before: field.line('The release it goes before; "" for last').optional(),
    rename: field.line().optional(),
    pid: field.pid(),
  }),
  run: (input, session) =>
    changePlan(session, { ...input, node: input.nodes?.[0] }, async (change) => {
      const { plan } = change;
      const { title, goal, before } = input;
      const isNew = matchesFor(plan, RELEASE, title).length === 0 && !input.rename && !(input.ship && !input.nodes);
      let release = isNew ? createRelease(change, title) : find(plan, RELEASE, title);
      if (input.date !== undefined) change.set(release, { date: input.date ? requireDate(input.date) : undefined });
      if (goal !== undefined && goal.trim() !== bodyOf(release.note).trim()) {
        requireRevision(bodyOf(release.note), input.revision);
        change.editBody(release, (_body, eol) => asLines(goal, eol));
      }
      if (before !== undefined) {
        const others = plan.releases.filter((each) => each !== release);
        change.set(release, { order: orderBefore(change, others, before ? find(plan, RELEASE, before) : undefined) });
      }
      const nodes = findAll(plan, NODE, input.nodes ?? []);
      for (const node of nodes) if (node.ownRelease !== release) setRelease(change, node, release);
      const elsewhere = [...new Set(subtrees(nodes))].filter(
        (node) => node.release !== release && node.parent?.release === release && !isClosed(node.status),
      );
      if (input.rename) release = await renameNote(change, release, checkedTitle(plan, input.rename, release));
      const shipment = input.ship ? await ship(change, release) : undefined;

      change.summary = `${shipment ? "shipped" : isNew ? "added" : "changed"} the release ${release.title}`;
      const { done = 0, total = 0 } = statisticsOf(change.plan).byRelease.get(release) ?? {};
      return {
        ...named(release),
        isNew,
        done,
        total,
        order: plan.releases.slice(-30).map((each) => each.title),
        elsewhere: truncate(elsewhere, 10, named),
        shipment,
      };
    }),
  reply: ({ shipment, ...release }) =>
    shipment
      ? lines(
          `Shipped ${label(release)} with ${count(shipment.finished, "finished task")}, now in Archive/.`,
          shipment.carriedOver > 0 &&
            `${count(shipment.carriedOver, "open task")} moved to ${shipment.into ? label(shipment.into) : "unplanned"}: ${inline(shipment.open)}`,
          shipment.flagged.total > 0 && `These shipped with a recheck open, and keep it: ${inline(shipment.flagged)}`,
        )
      : lines(
          `${release.isNew ? "Created" : "Updated"} ${label(release)}: ${release.done} of ${count(release.total, "task")} done.`,
          release.elsewhere.total > 0 &&
            `These have a release of their own, and stay there unless you name them: ${inline(release.elsewhere)}`,
          `Releases, in order: ${release.order.join(", ")}`,
        ),
});

/** Adds a release after the others. */
function createRelease(change: PlanChange, title: string): Release {
  const { releases } = change.plan;
  const properties = { status: "planned" as const, order: orderBefore(change, releases, undefined) };
  return change.create(RELEASE, { type: "release", title: checkedTitle(change.plan, title), properties });
}

function checkedTitle(plan: Plan, title: string, own?: Release): string {
  if (meansNoRelease(title)) {
    throw new Refusal("bad-input", `"${title}" means no release, so no release can have that name.`, {
      fix: 'To unplan nodes: bulk_update_nodes(nodes, release: "none").',
    });
  }
  const duplicate = plan.names.named(title, RELEASE).find((each) => each !== own);
  if (duplicate) throw new Refusal("duplicate", phrase`There already is a release ${duplicate}.`);
  return title;
}

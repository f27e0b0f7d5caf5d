import { isUnderWay } from "../../domain/claims";
import { isClosed } from "../../domain/life-cycle/status-traits";
import { groupBy } from "../../domain/multimap";
import type { Audience } from "../../domain/phrase";
import { DOC, LESSON, NODE, RELEASE, REQUIREMENT, type Item, type Kind } from "../../domain/plan/item";
import { STATUSES } from "../../domain/vocabulary";
import type { ImportWarning, ImportedNode, ImportedPlan } from "../../formats/imported-plan";
import { bullets, clip, count, indented, lines, paragraphs, truncate } from "../text-format";
import type { SourceCounts, SourceReport } from "./combine-reports";
import type { Placement, PlacementError } from "./placing/placement";
import { sourceDifferences } from "./source-differences";

export interface ImportReport {
  /** How many notes of each kind were made, and how many were already there. */
  readonly created: Record<string, number>;
  readonly unchanged: Record<string, number>;
  /** Of the nodes that were made. */
  readonly statuses: Record<string, number>;
  readonly dependencies: number;
  /** Everything that was skipped or guessed. */
  readonly remarks: { readonly what: string; readonly items: string[] }[];
}

export interface ImportResult extends SourceReport {
  readonly sources: readonly SourceCounts[];
  readonly project: string;
  readonly folder: string;
  readonly isNewProject: boolean;
  readonly isDryRun: boolean;
  /** How many nodes lost their assignee. */
  readonly unassigned: number;
  /** Set if every task that could start is assigned. */
  readonly allAssignedTo: readonly string[];
  /** What was done to make the vault. */
  readonly prepared: readonly string[];
}

const KINDS: readonly Kind<Item>[] = [NODE, RELEASE, REQUIREMENT, LESSON, DOC];

const ERROR_TEXTS: Record<PlacementError["kind"], string> = {
  "missing parent": "Its parent is missing, so it is placed at the top",
  "missing dependency": "Depends on something that is missing; kept as text",
  "missing task": "The task that it was found in is missing",
  "missing target": "Links to something that is missing; validate lists it",
  "ambiguous name": "Names several notes, so the link was not made",
  loop: "A dependency would close a loop; kept as text",
  level: "Its level doesn't fit there, so it has the nearest that does",
};

export function importReport(placement: Placement, importedPlan: ImportedPlan): ImportReport {
  const created = [...placement.created];
  const nodes = created.filter(NODE.has);
  const tally = (counts: [string, number][]) => Object.fromEntries(counts.filter(([, number]) => number > 0));
  const byKind = (items: Item[]) => tally(KINDS.map((kind) => [kind.noun, items.filter(kind.has).length]));
  const remarks = [
    ...sourceDifferences(placement, importedPlan),
    ...importedPlan.warnings,
    ...placement.errors.map(({ kind, item }) => ({ what: ERROR_TEXTS[kind], item })),
    ...importedPlan.nodes.flatMap((node) =>
      newNodeRemarks(node, placement).map((what): ImportWarning => ({ what, item: node.title })),
    ),
  ];
  return {
    created: byKind(created),
    unchanged: byKind([...placement.matched]),
    statuses: tally(STATUSES.map((status) => [status, nodes.filter((node) => node.status === status).length])),
    dependencies: nodes.reduce((sum, node) => sum + node.dependsOn.length, 0),
    remarks: [...groupBy(remarks, ({ what }) => what)].map(([what, group]) => ({
      what,
      items: group.map(({ item }) => item),
    })),
  };
}

function newNodeRemarks({ key, status }: ImportedNode, { placed, created }: Placement): string[] {
  const node = placed.get(key);
  if (!node || !NODE.has(node) || !created.has(node)) return [];
  const remarks = [
    status !== undefined && status !== node.status && `Is ${status} in the source, and ${node.status} by its children`,
    !isClosed(node.status) && node.note.assignee && "Is assigned to someone, so no other agent is offered it",
    isUnderWay(node) &&
      !node.note.assignee &&
      "Is in progress, so it is not offered. To go on with it: start_task with take_over",
  ];
  return remarks.filter((remark) => typeof remark === "string" && remark !== "") as string[];
}

const SHOWN = 5;

export function importText(result: ImportResult, audience: Audience): string {
  const { isDryRun, remarks } = result;
  const kinds = (counts: Record<string, number>) =>
    Object.entries(counts)
      .map(([noun, number]) => count(number, noun))
      .join(", ");
  const statuses = Object.entries(result.statuses).map(([status, number]) => `${number} ${status}`);
  const project = `${result.isNewProject ? "the new project " : ""}${result.project}`;
  const listed = remarks.map(({ what, items }) => {
    const list = bullets(truncate(items, SHOWN, String), (item) => clip(item, 160));
    return `- ${indented(`${clip(what, 160)} (${items.length}):\n${list}`)}`;
  });
  return paragraphs(
    lines(
      ...result.prepared,
      isDryRun
        ? `Dry run of importing ${result.source} into ${project}. Nothing was written.`
        : `Imported ${result.source} into ${project}, in ${result.folder}`,
      `New: ${kinds(result.created) || "nothing"}.`,
      ...(result.sources.length > 1 ? result.sources : []).map(
        ({ source, created }) => `- From ${source}: ${kinds(created) || "nothing"}`,
      ),
      statuses.length > 0 &&
        `Nodes: ${statuses.join(", ")}; ${count(result.dependencies, "dependency", "dependencies")}.`,
      kinds(result.unchanged) && `Already there, and left as they are: ${kinds(result.unchanged)}.`,
      result.unassigned > 0 && `The assignee is taken off ${count(result.unassigned, "node")}.`,
    ),
    result.allAssignedTo.length > 0 && allAssignedText(result, audience),
    listed.length > 0 ? lines("Skipped, guessed or worth a look:", ...listed) : "Nothing was skipped or guessed.",
    audience === "agent" && remarks.some(({ items }) => items.length > SHOWN) && "--json lists every item.",
  );
}

function allAssignedText({ allAssignedTo, isDryRun }: ImportResult, audience: Audience): string {
  const how = audience === "agent" ? "with --unassign" : 'and choose "Offer it to agents"';
  return (
    `No agent will be offered a task, since all that could start are assigned to ${clip(allAssignedTo.join(", "), 160)}. ` +
    `To free them, import ${isDryRun ? "it" : "it again"} ${how}.`
  );
}

import { cleanCodePath, covers, splitGlobs } from "../../../domain/globs";
import { Multimap } from "../../../domain/multimap";
import { folderOf } from "../../../domain/paths";
import type { Lesson } from "../../../domain/plan/item";
import type { PlanNode } from "../../../domain/plan/node";
import type { Comparison } from "../comparison";
import { call, commitText, few, finding, type Finding } from "../finding";

export async function goneFiles(comparison: Comparison): Promise<Finding[]> {
  const { plan, workOf, mergeStateOf } = comparison;
  const finished = plan.nodes.filter((node) => node.status === "done");
  const isAway = (node: PlanNode): boolean => !["here", "unknown"].includes(mergeStateOf(node).place);
  const away = new Set(finished.filter(isAway).flatMap((node) => [node, ...node.ancestors]));
  const expected = finished.filter((node) => !away.has(node));

  const gone = await goneGlobs(comparison, expected);
  const removers = new Multimap<string, PlanNode>();
  for (const node of finished) for (const path of workOf(node).deleted) removers.add(path, node);
  return expected.flatMap((node) =>
    node.note.files.length > 0 ? namedFiles(comparison, node, gone) : loggedFiles(comparison, node, removers),
  );
}

/** The globs in the notes' `files` that match nothing in the code. */
export async function goneGlobs(
  { snapshot, present, pathsOf }: Comparison,
  items: readonly (PlanNode | Lesson)[],
): Promise<Set<string>> {
  const addedAhead = new Set(
    snapshot.ahead.flatMap(({ changes }) => changes.filter((c) => c.kind === "added").map((c) => c.path)),
  );
  const isFound = (glob: string): boolean =>
    pathsOf(glob).some((path) => present.has(path) || addedAhead.has(path)) || isOutOfSight(glob, present);
  const missing = [...new Set(items.flatMap(({ note }) => splitGlobs(note.files).included))].filter(
    (glob) => !isFound(glob),
  );
  // Built files are rightly absent from git. Only a path below it shows that a folder is ignored.
  const ignored = await snapshot.ignored(missing.flatMap((glob) => [cleanCodePath(glob), `${cleanCodePath(glob)}/x`]));
  return new Set(
    missing.filter((glob) => !ignored.has(cleanCodePath(glob)) && !ignored.has(`${cleanCodePath(glob)}/x`)),
  );
}

/** In another repository: outside this one, or below a submodule or a link, which git lists as one file. */
function isOutOfSight(glob: string, present: ReadonlySet<string>): boolean {
  const path = cleanCodePath(glob);
  for (let folder = folderOf(path); folder !== ""; folder = folderOf(folder)) if (present.has(folder)) return true;
  return path.split("/").includes("..");
}

function namedFiles(comparison: Comparison, node: PlanNode, gone: ReadonlySet<string>): Finding[] {
  const { workOf } = comparison;
  const { files } = node.note;
  const wasToGo = (glob: string): boolean => workOf(node).deleted.some((path) => covers(glob, path));
  const lost = files.filter((glob) => gone.has(glob) && !wasToGo(glob));
  if (lost.length === 0) return [];

  const { kept, evidence } = withoutLost(comparison, files, lost);
  const fix =
    kept.length > 0
      ? call("update_node", { node: node.ref, files: kept })
      : `${call("update_node", { node: node.ref, status: node.rollUp.isLeaf ? "todo" : "cancelled" })}, or give it the right files`;
  return [finding(node, evidence, fix)];
}

/** A `files` list with its lost globs dropped, or followed to where they moved, and what became of each. */
export function withoutLost(
  comparison: Comparison,
  files: readonly string[],
  lost: readonly string[],
): { kept: string[]; evidence: string } {
  const fates = new Map(lost.map((glob) => [glob, fateOf(comparison, glob, comparison.pathsOf(glob))]));
  const kept = files.flatMap((glob) => (fates.has(glob) ? (fates.get(glob)?.movedTo ?? []) : glob));
  return { kept, evidence: few([...fates].map(([glob, { text }]) => `${glob} ${text}`)) };
}

/** Single files come and go with every refactoring, so it takes half of them, removed by no planned work. */
function loggedFiles(comparison: Comparison, node: PlanNode, removers: Multimap<string, PlanNode>): Finding[] {
  const { present, pathsOf, workOf } = comparison;
  const { files } = workOf(node);
  const lost = files
    .filter((path) => !present.has(path) && removers.get(path).length === 0 && pathsOf(path).includes(path))
    .map((path) => ({ path, ...fateOf(comparison, path, [path]) }))
    .filter(({ movedTo }) => movedTo === undefined);
  if (lost.length === 0 || lost.length < files.length / 2) return [];
  const left = files.filter((path) => present.has(path));
  const accept = call("update_node", {
    node: node.ref,
    ...(left.length > 0 ? { files: left } : { status: "cancelled" }),
  });
  const evidence = `of the files in its log, ${few(lost.map(({ path, text }) => `${path} ${text}`))}`;
  return [
    finding(
      node,
      evidence,
      `${call("update_node", { node: node.ref, status: "todo" })}, or if that was meant, ${accept}`,
    ),
  ];
}

/** What became of the paths that a glob once covered. */
function fateOf(
  { commitsTo, pathsOf, present }: Comparison,
  glob: string,
  paths: readonly string[],
): { text: string; movedTo?: string } {
  const [last] = paths
    .flatMap((path) =>
      commitsTo(path)
        .slice(0, 1)
        .map((commit) => ({ path, commit })),
    )
    .sort((a, b) => b.commit.time - a.commit.time);
  if (!last) return { text: "matches no file" };
  const change = last.commit.changes.find(({ path }) => path === last.path);
  if (change?.kind !== "deleted") return { text: "is deleted in the working folder" };
  const moved = change.movedTo === undefined ? undefined : followed(glob, last.path, change.movedTo);
  return moved !== undefined && pathsOf(moved).some((path) => present.has(path))
    ? { text: `moved to ${moved} in ${commitText(last.commit)}`, movedTo: moved }
    : { text: `was deleted in ${commitText(last.commit)}` };
}

/** The glob after a move of one of its files, if the part of the path that changed is the glob's own. */
function followed(glob: string, from: string, to: string): string | undefined {
  const clean = cleanCodePath(glob);
  if (clean === from) return to;
  const folder = clean.replace(/\/[^/]*\*.*$/, "");
  const rest = from.slice(folder.length);
  return from.startsWith(`${folder}/`) && to.endsWith(rest)
    ? to.slice(0, -rest.length) + clean.slice(folder.length)
    : undefined;
}

import { listIncludes, listsMayOverlap } from "../globs";
import { Multimap, sameList } from "../multimap";
import type { Named } from "../phrase";
import { describeCheck, keyOf, quoted, type Check } from "./check";
import type { BoundCheck, BoundChecks, Coverage, NodeCoverage } from "./coverage";

const MAX_NAMED = 3;

/** A check that would bind less than it does. */
export interface Weakening {
  /** The project, node or requirement that has the check. */
  readonly holder: Named;
  /** The same for every weakening of one check of one holder. */
  readonly key: string;
  /** One sentence, the same whenever the same change is made to the same plan. */
  readonly text: string;
}

/** What a proposal tells a person: the checks that bind less, and the old and new values that make them. */
export interface WeakeningReport {
  readonly weakens: readonly string[];
  readonly changes: readonly string[];
}

export function reportLine({ weakens, changes }: WeakeningReport): string {
  return [...weakens, ...changes].join(". ");
}

/** Compares what binds before and after a change, so that no operation has to know how it could weaken a check. */
export function weakeningsBetween(before: Coverage, after: Coverage): Weakening[] {
  const { root, nodes } = after;
  const losses = new Map<string, { holder: Named; check: Check; places: (string | undefined)[] }>();
  /** Without a place, it is lost for the whole project. */
  const lose = ({ holder, check }: Pick<BoundCheck, "holder" | "check">, place?: string): void => {
    const key = `${holder.id} ${keyOf(check)}`;
    if (!losses.has(key)) losses.set(key, { holder, check, places: [] });
    losses.get(key)!.places.push(place);
  };

  for (const bound of lostBetween(before.root, root)) lose(bound);
  const formerOf = (node: NodeCoverage | undefined): BoundChecks =>
    node ? (before.nodes.get(node.id)?.checks ?? formerOf(nodes.get(node.parent ?? ""))) : before.root;
  const compared = new Multimap<BoundChecks, BoundChecks>();
  // Parents come first, so this names the topmost node of each part of the tree that loses something.
  for (const node of nodes.values()) {
    const former = formerOf(node);
    if (compared.get(former).includes(node.checks)) continue;
    compared.add(former, node.checks);
    for (const bound of lostBetween(former, node.checks)) lose(bound, node.title);
  }
  for (const node of before.nodes.values()) {
    const now = nodes.get(node.id);
    const commands = now || node.isOpen ? node.note.verify.filter((text) => !now?.note.verify.includes(text)) : [];
    for (const text of commands) lose({ holder: { id: node.id, title: node.title }, check: { kind: "verify", text } });
    if (node.files.length === 0 || (now && sameList(node.files, now.files))) continue;
    for (const bound of lostWithFiles(node, root, nodes)) lose(bound, `the files of ${node.title}`);
  }

  const excused = after.knownToFail.filter((command) => !before.knownToFail.includes(command));
  return [
    ...[...losses].map(([key, { holder, check, places }]) => ({
      holder,
      key,
      text: `${holder.title}: ${describeCheck(check)} would ${lossText(places, root.get(keyOf(check)).length > 0)}`,
    })),
    ...excused.map((command) => ({
      holder: before.project,
      key: command,
      text: `${quoted(command)} would only warn when it fails`,
    })),
  ];
}

function lossText(places: readonly (string | undefined)[], isLeftSomewhere: boolean): string {
  if (places.includes(undefined)) return isLeftSomewhere ? "hold for fewer files" : "no longer hold";
  const more = places.length > MAX_NAMED ? " and others" : "";
  return `no longer hold in full for ${places.slice(0, MAX_NAMED).join(", ")}${more}`;
}

function lostBetween(before: BoundChecks, after: BoundChecks): BoundCheck[] {
  return [...before.entries()].flatMap(([key, list]) =>
    list.filter((old) => !after.get(key).some((now) => isAtLeastAsWide(now, old))),
  );
}

function isAtLeastAsWide(now: BoundCheck, old: BoundCheck): boolean {
  const isNew = (files: readonly string[]): boolean =>
    listsMayOverlap(files, old.files) && !old.exceptions.some((former) => listIncludes(former, files));
  return (sameList(now.files, old.files) || listIncludes(now.files, old.files)) && !now.exceptions.some(isNew);
}

/** A rule that names no files binds those of its nodes, in any task. These no longer would bind the node's. */
function lostWithFiles(node: NodeCoverage, root: BoundChecks, nodes: Coverage["nodes"]): BoundCheck[] {
  const bindsAll = (checks: BoundChecks, key: string): boolean => checks.get(key).some(({ files }) => !files.length);
  const keys = [...node.checks.entries()].flatMap(([key]) =>
    bindsAll(node.checks, key) && !bindsAll(root, key) ? key : [],
  );
  const owners =
    keys.length > 0 ? [...nodes.values()].filter(({ files }) => files[0] && listIncludes(files, node.files)) : [];
  return keys
    .filter((key) => !owners.some(({ checks }) => bindsAll(checks, key)))
    .flatMap((key) => node.checks.get(key));
}

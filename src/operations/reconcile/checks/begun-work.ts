import { groupBy, Multimap } from "../../../domain/multimap";
import type { PlanNode } from "../../../domain/plan/node";
import { idsNamedIn } from "../../work/logged-work";
import type { Comparison } from "../comparison";
import { call, commitText, few, finding, type Finding } from "../finding";
import type { Commit } from "../git-snapshot";

const MAX_TITLE_WORDS = 12;

/** Open work that the code has overtaken. Writing in a node's log answers for the commits before that. */
export function begunWork(comparison: Comparison): Finding[] {
  const { plan, snapshot, workOf, laterThan, recordersOf } = comparison;
  const commits = snapshot.history.filter(({ changes }) => changes.length > 0);
  const unrecorded = commits.filter((commit) => recordersOf(commit).length === 0);
  const titles = new Map(plan.nodes.map((node) => [node, wordsIn(node.title).join(" ")]));
  const namesakes = new Multimap<string, PlanNode>();
  for (const [node, title] of titles) namesakes.add(title, node);
  const [byId, byTitle] = [idsIn(commits), phrasesIn(unrecorded, (phrase) => namesakes.get(phrase).length === 1)];
  const soleOwner = soleOwners(comparison);

  const evidenceOn = (node: PlanNode): string | undefined => {
    const title = titles.get(node)!;
    const naming = byId.get(node.id.toLowerCase());
    const titled = byTitle.get(title);
    const own = comparison.pathsIn(node.note.files).filter((path) => soleOwner.get(path) === node);
    if (naming.length + titled.length + own.length === 0) return undefined;

    const isLater = laterThan(node);
    const isUntouched = workOf(node).lastTime === undefined;
    const named = new Set([
      ...naming.filter((commit) => isUntouched || isLater(commit)),
      // One word, such as "Tests", is in too many old subjects.
      ...titled.filter((commit) => (isUntouched && title.includes(" ")) || isLater(commit)),
    ]);
    if (named.size > 0) return `named by ${few([...named].map(commitText))}`;
    for (const path of own) {
      const [commit] = comparison.commitsTo(path);
      if (commit && isLater(commit) && recordersOf(commit).length === 0)
        return `${path}, which no other node covers, was changed by ${commitText(commit)}`;
    }
    return undefined;
  };

  return plan.nodes.flatMap((node) => {
    if (!node.rollUp.isLeaf) return [];
    if (node.status === "in-review") return mergedReview(comparison, node);
    const evidence = node.status === "todo" ? evidenceOn(node) : undefined;
    if (!evidence) return [];
    const [complete, log] = [
      call("complete_task", { node: node.ref, summary: "…" }),
      call("log_progress", { node: node.ref, text: "…" }),
    ];
    return finding(node, evidence, `${complete}, or say what remains with ${log}`);
  });
}

function mergedReview({ snapshot, mergeStateOf }: Comparison, node: PlanNode): Finding[] {
  const { branch } = node.note;
  const isOnTrunk = snapshot.branch !== undefined && snapshot.trunks.includes(snapshot.branch);
  const where = mergeStateOf(node);
  if (!branch || snapshot.trunks.includes(branch) || !isOnTrunk || where.place !== "here") return [];
  const evidence = `in review, but its work is in ${snapshot.branch} as ${commitText(where.commit)}`;
  return [
    finding(node, evidence, `once a person accepts it, ${call("update_node", { node: node.ref, status: "done" })}`),
  ];
}

function wordsIn(text: string): string[] {
  return text.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [];
}

function idsIn(commits: readonly Commit[]): Multimap<string, Commit> {
  const found = new Multimap<string, Commit>();
  for (const commit of commits) for (const id of idsNamedIn(commit.message)) found.add(id, commit);
  return found;
}

/** The runs of words that make up at least half of a subject, and so are what the commit is about. */
function phrasesIn(commits: readonly Commit[], isWanted: (phrase: string) => boolean): Multimap<string, Commit> {
  const found = new Multimap<string, Commit>();
  for (const commit of commits) {
    const words = wordsIn(commit.subject.replace(/^\w+(?:\(.*?\))?!?: | \(#\d+\)$/g, "")).filter(
      (word, at) => at !== 1 || !/^(?:the|an?)$/.test(word),
    );
    const [shortest, longest] = [Math.ceil(words.length / 2) || 1, Math.min(words.length, MAX_TITLE_WORDS)];
    for (let length = shortest; length <= longest; length++) {
      for (let at = 0; at + length <= words.length; at++) {
        const phrase = words.slice(at, at + length).join(" ");
        if (isWanted(phrase)) found.add(phrase, commit);
      }
    }
  }
  return found;
}

/** The one task whose `files` cover a path, or null if several do. */
function soleOwners({ plan, pathsIn }: Comparison): Map<string, PlanNode | null> {
  const tasks = plan.nodes.filter((node) => node.rollUp.isLeaf && node.status !== "cancelled");
  const owners = new Map<string, PlanNode | null>();
  for (const nodes of groupBy(tasks, ({ note }) => note.files.join("\n")).values()) {
    const node = nodes.length === 1 ? nodes[0]! : null;
    for (const path of pathsIn(nodes[0]!.note.files))
      owners.set(path, owners.has(path) && owners.get(path) !== node ? null : node);
  }
  return owners;
}

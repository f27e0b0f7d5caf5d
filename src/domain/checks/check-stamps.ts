import { digest } from "../ids";
import { eventsOf, type CodeChanges } from "../life-cycle/log-events";
import type { Item } from "../plan/item";
import type { PlanNode } from "../plan/node";
import type { Plan } from "../plan/plan";
import { checksOf, keyOf, type Check } from "./check";
import type { CheckStamp } from "./check-record";
import { fileChecksFor, rulesForChanges } from "./checked-rules";

/** Short, since the log has one for each check. */
const DIGEST_CHARS = 5;

/** A check that applies to a task's work. */
export interface DueCheck {
  readonly check: Check;
  /** The project, node or requirement that has it. */
  readonly holder: Item;
  readonly stamp: CheckStamp;
}

/**
 * The checks that a task's work has to pass now. It goes by the files in the log, not by git, so that every machine
 * gets the same stamps from the same plan. `changes` are those of a completion that is not logged yet.
 */
export function dueChecksOf(plan: Plan, node: PlanNode, changes?: CodeChanges): DueCheck[] {
  const reports = [...eventsOf(node.note.content.log, "completed").map((each) => each.changes), changes];
  const { files = [], moreFiles = 0 } = reports.findLast((each) => each?.files.length) ?? {};
  const rulesByFile = files.map(({ path }) => fileChecksFor(plan, path, [node]));
  const due = (holder: Item, check: Check, skipped = 0n, scope: readonly string[] = []): DueCheck => {
    const id = digest([keyOf(check), ...scope].join("\n")).slice(0, DIGEST_CHARS);
    return { holder, check, stamp: { id, skipped: skipped.toString(16) } };
  };
  const commands = [plan.project, node].flatMap((holder) =>
    holder.note.verify.map((text) => due(holder, { kind: "verify", text })),
  );
  const forUnlisted = moreFiles > 0 ? rulesForChanges(plan, node, undefined) : [];
  const ofRules = [...new Set([...rulesForChanges(plan, node, { files }), ...forUnlisted])].flatMap((rule) => {
    // A rule may bind files that the log leaves out, so its globs stand in for the files.
    if (moreFiles > 0) return checksOf(rule.note).map((check) => due(rule, check, 0n, rule.note.files));
    const skipped = rulesByFile.reduce(
      (bits, rules, at) => (rules.includes(rule) ? bits : bits | (1n << BigInt(at))),
      0n,
    );
    const bindsAFile = rulesByFile.some((rules) => rules.includes(rule));
    return checksOf(rule.note).flatMap((check) =>
      check.kind === "verify" ? due(rule, check) : bindsAFile ? due(rule, check, skipped) : [],
    );
  });
  return [...commands, ...ofRules];
}

/** One for each check, even if several notes have it. */
export function stampsOf(checks: readonly DueCheck[]): CheckStamp[] {
  const byId = new Map<string, bigint>();
  // -1 has every bit.
  for (const { stamp } of checks) byId.set(stamp.id, (byId.get(stamp.id) ?? -1n) & skippedBy(stamp));
  return [...byId].map(([id, skipped]) => ({ id, skipped: skipped.toString(16) }));
}

const skippedBy = ({ skipped }: CheckStamp): bigint => BigInt(`0x${skipped}`);

export function isCoveredBy(made: readonly CheckStamp[], due: CheckStamp): boolean {
  return made.some((stamp) => stamp.id === due.id && (skippedBy(stamp) & ~skippedBy(due)) === 0n);
}

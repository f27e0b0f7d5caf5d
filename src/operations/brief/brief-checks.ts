import { checksOf, quoted, type Check } from "../../domain/checks/check";
import { checkedRulesOf, checkedRulesOn } from "../../domain/checks/checked-rules";
import { globsOf, listsMayOverlap } from "../../domain/globs";
import { inheritedAt } from "../../domain/inheritance";
import type { Named } from "../../domain/phrase";
import type { PlanNode } from "../../domain/plan/node";
import type { Plan } from "../../domain/plan/plan";
import { trustHint } from "../checks/report-text";
import { named } from "../find-notes";
import { checksText } from "../requirements/describe-requirement";
import type { Session } from "../session";
import { bullets, clip, joinFacts, label, lines, section, truncate, type Truncated } from "../text-format";

/** The checks that a task will face. */
export interface BriefChecks {
  /** The project's and the node's own. */
  readonly commands: readonly string[];
  readonly rules: Truncated<Named & { files: readonly string[]; checks: readonly Check[] }>;
  readonly knownToFail: readonly string[];
  readonly untrusted: readonly string[];
  readonly trustCommand?: string;
  readonly prepare?: string;
}

export function briefChecksOf(session: Session, plan: Plan, node: PlanNode): BriefChecks {
  const { verify, knownToFail, prepare } = plan.project.note;
  const commands = [...new Set([...verify, ...node.note.verify])];
  const fromElsewhere = checkedRulesOf(plan).filter((rule) => rule.note.files[0] && !inheritedAt(plan, node, rule));
  const rules = [...checkedRulesOn(plan, node), ...fromElsewhere].filter(({ note }) =>
    listsMayOverlap(note.files, globsOf(node)),
  );
  const all = [...new Set([...commands, ...rules.flatMap(({ note }) => note.verify)])];
  const runner = all.length > 0 ? session.workspace?.codeOf(plan).commands : undefined;
  return {
    commands,
    rules: truncate(rules, 20, (rule) => ({ ...named(rule), files: rule.note.files, checks: checksOf(rule.note) })),
    knownToFail: all.filter((command) => knownToFail.includes(command)),
    untrusted: runner ? all.filter((command) => !runner.isTrusted(command)) : [],
    trustCommand: runner?.trustCommand,
    // A run has prepared its agent's worktree.
    prepare:
      session.caller.task === undefined && runner && prepare !== undefined && runner.isTrusted(prepare)
        ? prepare
        : undefined,
  };
}

export function checksSection(checks: BriefChecks): string {
  const { commands, rules, knownToFail, untrusted, trustCommand, prepare } = checks;
  const list = (each: readonly string[]): string => clip(each.map(quoted).join(", "), 1_000);
  return section(
    "Checks that complete_task runs (try them with check_work)",
    lines(
      commands.length > 0 && `- Must pass: ${list(commands)}`,
      bullets(
        rules,
        (rule) => joinFacts(label(rule), rule.files[0] && `for ${rule.files.join(", ")}`, checksText(rule.checks)),
        "get_requirements",
      ),
      knownToFail.length > 0 && `Known to fail, so it only warns: ${list(knownToFail)}`,
      untrusted.length > 0 &&
        `No person has trusted ${list(untrusted)} here, so it won't be run, and the work will go to review as not verified.${trustHint(trustCommand)}`,
      prepare && `In a new worktree, first run ${quoted(prepare)}.`,
    ),
  );
}

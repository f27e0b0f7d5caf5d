import type { VNode } from "preact";
import { visibleText } from "../../domain/checks/check";
import type { CheckOutcome, CheckResult } from "../../domain/checks/check-record";
import { unmadeChecksOf } from "../../domain/checks/unmade-checks";
import type { PlanNode } from "../../domain/plan/node";
import { CHECK_WORDS } from "../../notes/log-checks";
import { shortHash } from "../../operations/work/logged-work";
import { Icon, type IconName } from "../controls/icons";
import { TruncatedList } from "../controls/sections";
import type { ItemProps } from "../view";
import { doubtfulChecksOf } from "./doubtful-checks";

export const OUTCOME_LABELS: Record<CheckOutcome, string> = {
  passed: "Checks passed",
  failed: "Checks failed",
  unverified: "Not verified",
  none: "No check applied",
};

export const CHECKS_CHANGED = "Added or tightened since it was checked";

const RESULT_ICONS: Record<CheckResult["result"], IconName> = {
  passed: "circle-check",
  failed: "circle-x",
  unverified: "triangle-alert",
  "known-to-fail": "triangle-alert",
};

/** What the checks of a task's last completion found, at which commit, and which checks have come since. */
export function CheckResults({ plan, item }: ItemProps<PlanNode>): VNode | null {
  const record = item.note.content.history.checks;
  if (!record) return null;
  const { commit, hasUncommitted } = record;
  const outcome = doubtfulChecksOf(plan, item) ?? record.outcome;
  const unmade = unmadeChecksOf(plan, item);
  // A rule's line ends with its id. Its pass says nothing of the rule as it is now.
  const isOutdated = ({ result, name }: CheckResult): boolean =>
    result === "passed" &&
    unmade.some(({ check, holder }) => check.kind !== "verify" && name.endsWith(`(${holder.ref})`));
  const results = record.results.filter((each) => !isOutdated(each));
  return (
    <div class="va-check-results" data-result={outcome}>
      <div>
        <b>{OUTCOME_LABELS[outcome]}</b>
        {commit && (
          <>
            {" at "}
            <code>{shortHash(commit)}</code>
          </>
        )}
        {hasUncommitted && ", with uncommitted changes"}
      </div>
      {results.map(({ result, name, isCommand }) => (
        <div key={name} class="va-check" data-result={result}>
          <Icon name={RESULT_ICONS[result]} />
          <div>{isCommand ? <code>{visibleText(name)}</code> : name}</div>
          <small>{CHECK_WORDS[result]}</small>
        </div>
      ))}
      {unmade.length > 0 && <div>{CHECKS_CHANGED}:</div>}
      <TruncatedList items={unmade} initialCount={5}>
        {({ check: { kind, text }, holder }) => (
          <div key={`${holder.ref} ${kind} ${text}`} class="va-check" data-result="unverified">
            <Icon name={RESULT_ICONS.unverified} />
            <div>
              {holder.title}: {kind} <code>{visibleText(text)}</code>
            </div>
            <small>{CHECK_WORDS.unverified}</small>
          </div>
        )}
      </TruncatedList>
    </div>
  );
}

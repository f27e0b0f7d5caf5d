import type { VNode } from "preact";
import { visibleText } from "../../domain/checks/check";
import type { CheckOutcome, CheckRecord, CheckResult } from "../../domain/checks/check-record";
import { CHECK_WORDS } from "../../notes/log-checks";
import { shortHash } from "../../operations/work/logged-work";
import { Icon, type IconName } from "../controls/icons";

export const OUTCOME_LABELS: Record<CheckOutcome, string> = {
  passed: "Checks passed",
  failed: "Checks failed",
  unverified: "Not verified",
  none: "No check applied",
};

const RESULT_ICONS: Record<CheckResult["result"], IconName> = {
  passed: "circle-check",
  failed: "circle-x",
  unverified: "triangle-alert",
  "known-to-fail": "triangle-alert",
};

/** What the checks of a task's last completion found, and at which commit. */
export function CheckResults({ record }: { record: CheckRecord }): VNode {
  const { outcome, commit, hasUncommitted, results } = record;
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
    </div>
  );
}

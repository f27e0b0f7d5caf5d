import type { VNode } from "preact";
import type { Violation } from "../../operations/checks/violations";
import { Icon } from "../controls/icons";

/** Stands with the line that breaks a rule, or at the top of a file that is read-only. */
export function BrokenRule({ violation: { rule, reason, match } }: { violation: Violation }): VNode {
  return (
    <div class="va-broken-rule" title={reason}>
      <Icon name="circle-x" />
      <span>
        Breaks <b>{rule.title}</b>
        {!match && ": this file is read-only"}
      </span>
    </div>
  );
}

import type { VNode } from "preact";
import type { PlanNode } from "../../domain/plan/node";
import { flagsOn } from "../../domain/recheck";
import { NoteLink } from "../content/note-link";
import { Icon } from "../controls/icons";
import { TruncatedList } from "../controls/sections";
import type { ItemProps } from "../view";

export const RULE_CHANGED = "A rule has changed since the work began";

/** The rules that the work is flagged against, of which its checks may have known nothing. */
export function ChangedRules({ host, plan, item }: ItemProps<PlanNode>): VNode | null {
  const flags = flagsOn(plan, item);
  if (flags.length === 0) return null;
  return (
    <div class="va-check-results" data-result="unverified">
      <div>
        <b>{RULE_CHANGED}</b>. Accepting leaves its recheck open.
      </div>
      <TruncatedList items={flags} initialCount={5}>
        {({ requirement, reason }) => (
          <div key={requirement.ref} class="va-check" data-result="unverified">
            <Icon name="refresh-cw" />
            <div>
              <NoteLink host={host} plan={plan} item={requirement} />
            </div>
            <small>{reason}</small>
          </div>
        )}
      </TruncatedList>
    </div>
  );
}

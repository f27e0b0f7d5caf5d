import type { VNode } from "preact";
import { Toolbar } from "../controls/toolbar";
import { RunCards } from "../run/run-cards";
import type { ViewProps } from "../view";
import { Changes } from "./changes";
import { DigestSection } from "./digest-section";
import { InProgress } from "./in-progress";
import { WaitingOnYou } from "./waiting-on-you";

export function ActivityView({ host, plan, state }: ViewProps): VNode {
  return (
    <>
      <Toolbar host={host} plan={plan} state={state} />
      <div class="va-activity-scroller">
        <div class="va-activity-columns">
          <RunCards host={host} plan={plan} />
          <DigestSection host={host} plan={plan} />
          <WaitingOnYou host={host} plan={plan} />
          <div>
            <InProgress host={host} plan={plan} />
            <Changes host={host} plan={plan} />
          </div>
        </div>
      </div>
    </>
  );
}

import type { VNode } from "preact";
import { bodyOf } from "../../domain/note";
import type { Requirement } from "../../domain/plan/item";
import type { PlanNode } from "../../domain/plan/node";
import type { Flag } from "../../domain/recheck";
import type { RequirementStatus } from "../../domain/vocabulary";
import { updateNode } from "../../operations/hierarchy/update-node";
import type { Verdict } from "../../operations/requirements/recheck-verdict";
import { updateRequirement } from "../../operations/requirements/update-requirement";
import { clip, count } from "../../operations/text-format";
import { tryOperation } from "../actions/run-operation";
import { Markdown } from "../content/markdown";
import { NoteLink } from "../content/note-link";
import { ActionButton } from "../controls/buttons";
import { TruncatedList } from "../controls/sections";
import { Card, type CardProps } from "./card";

export function ProposedRequirementCard(props: CardProps<Requirement>): VNode {
  const { host, plan, item, untitled } = props;
  const setTo = (status: RequirementStatus) => () =>
    tryOperation(host, plan, updateRequirement, { requirement: item.ref, status });
  const scope = item.projectWide ? "the whole project" : item.targets.map(({ title }) => title).join(", ");
  return (
    <Card {...props} kind="draft" label="Proposed requirement">
      {!untitled && <Markdown host={host} path={item.path} text={bodyOf(item.note)} />}
      <footer>
        <ActionButton label="Accept" run={setTo("active")} />
        <ActionButton label="Reject" run={setTo("retired")} />
        {scope && <small>It would bind {clip(scope, 200)}</small>}
      </footer>
    </Card>
  );
}

/** All the work that one requirement has flagged. */
export function RecheckCard({ nodes, ...props }: CardProps<Requirement> & { nodes: readonly PlanNode[] }): VNode {
  const { host, plan, item } = props;
  return (
    <Card {...props} kind="recheck" label="Recheck">
      <p>{count(nodes.length, "node was", "nodes were")} started before the rule had its present wording.</p>
      <div class="va-rows">
        <TruncatedList items={nodes} initialCount={5}>
          {(node) => <NoteLink key={node.ref} host={host} plan={plan} item={node} />}
        </TruncatedList>
      </div>
      <RecheckButtons
        onVerdict={(recheck) => tryOperation(host, plan, updateRequirement, { requirement: item.ref, recheck })}
      />
    </Card>
  );
}

/** All the flags on one node. */
export function FlagsCard({ flags, ...props }: CardProps<PlanNode> & { flags: readonly Flag[] }): VNode {
  const { host, plan, item } = props;
  return (
    <Card {...props} kind="recheck" label="Recheck">
      <TruncatedList items={flags} initialCount={5}>
        {({ requirement, reason }) => (
          <div key={requirement.ref} class="va-row">
            <NoteLink host={host} plan={plan} item={requirement} />
            <small>{reason} since the start</small>
          </div>
        )}
      </TruncatedList>
      <RecheckButtons onVerdict={(recheck) => tryOperation(host, plan, updateNode, { node: item.ref, recheck })} />
    </Card>
  );
}

export function RecheckButtons({ onVerdict }: { onVerdict: (verdict: Verdict) => unknown }): VNode {
  return (
    <footer>
      <ActionButton label="Still holds" run={() => onVerdict("confirm")} />
      <ActionButton label="Reopen" run={() => onVerdict("reopen")} />
    </footer>
  );
}

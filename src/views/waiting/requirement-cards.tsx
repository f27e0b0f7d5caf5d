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
import { Action } from "../kit/controls";
import { edit } from "../kit/edit";
import { Markdown } from "../kit/markdown";
import { NoteLink } from "../kit/note-link";
import { FirstFew } from "../kit/sections";
import { Card, type CardProps } from "./card";

export function ProposalCard(props: CardProps<Requirement>): VNode {
  const { host, plan, item, untitled } = props;
  const setTo = (status: RequirementStatus) => () =>
    edit(host, plan, updateRequirement, { requirement: item.ref, status });
  const scope = item.projectWide ? "the whole project" : item.targets.map(({ title }) => title).join(", ");
  return (
    <Card {...props} kind="draft" label="Proposed requirement">
      {!untitled && <Markdown host={host} path={item.path} text={bodyOf(item.note)} />}
      <footer>
        <Action label="Accept" run={setTo("active")} />
        <Action label="Reject" run={setTo("retired")} />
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
        <FirstFew items={nodes} few={5}>
          {(node) => <NoteLink key={node.ref} host={host} plan={plan} item={node} />}
        </FirstFew>
      </div>
      <Verdicts settle={(recheck) => edit(host, plan, updateRequirement, { requirement: item.ref, recheck })} />
    </Card>
  );
}

/** All the flags on one node. */
export function FlagsCard({ flags, ...props }: CardProps<PlanNode> & { flags: readonly Flag[] }): VNode {
  const { host, plan, item } = props;
  return (
    <Card {...props} kind="recheck" label="Recheck">
      <FirstFew items={flags} few={5}>
        {({ requirement, reason }) => (
          <div key={requirement.ref} class="va-row">
            <NoteLink host={host} plan={plan} item={requirement} />
            <small>{reason} since the start</small>
          </div>
        )}
      </FirstFew>
      <Verdicts settle={(recheck) => edit(host, plan, updateNode, { node: item.ref, recheck })} />
    </Card>
  );
}

export function Verdicts({ settle }: { settle: (verdict: Verdict) => unknown }): VNode {
  return (
    <footer>
      <Action label="Still holds" run={() => settle("confirm")} />
      <Action label="Reopen" run={() => settle("reopen")} />
    </footer>
  );
}

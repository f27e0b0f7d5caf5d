import type { VNode } from "preact";
import { useRef } from "preact/hooks";
import { bodyOf } from "../../domain/note";
import type { Requirement } from "../../domain/plan/item";
import type { PlanNode } from "../../domain/plan/node";
import type { Flag } from "../../domain/recheck";
import type { RequirementStatus } from "../../domain/vocabulary";
import { updateNode } from "../../operations/hierarchy/update-node";
import type { Verdict } from "../../operations/requirements/recheck-verdict";
import { updateRequirement } from "../../operations/requirements/update-requirement";
import { clip, count } from "../../operations/text-format";
import { runOperation, tryOperation } from "../actions/run-operation";
import { Markdown } from "../content/markdown";
import { NoteLink } from "../content/note-link";
import { ActionButton } from "../controls/buttons";
import { showForm } from "../controls/dialog";
import { TruncatedList } from "../controls/sections";
import type { ItemProps } from "../view";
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
  const { host, plan } = props;
  return (
    <Card {...props} kind="recheck" label="Recheck">
      <p>{count(nodes.length, "node was", "nodes were")} started before the rule had its present wording.</p>
      <div class="va-rows">
        <TruncatedList items={nodes} initialCount={5}>
          {(node) => <NoteLink key={node.ref} host={host} plan={plan} item={node} />}
        </TruncatedList>
      </div>
      <RequirementRecheck {...props} nodes={nodes} />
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

interface RequirementRecheckProps extends ItemProps<Requirement> {
  readonly nodes: readonly PlanNode[];
  /** The part of the plan that the person is looking at. */
  readonly under?: PlanNode;
}

/** One verdict for all the work that a requirement flagged. It asks before it reopens, or reaches beyond `under`. */
export function RequirementRecheck({ host, plan, item, nodes, under }: RequirementRecheckProps): VNode {
  const outside = under ? nodes.filter((node) => !node.isWithin(under)).length : 0;
  const decide = (recheck: Verdict, within: Element): Promise<unknown> => {
    const input = { requirement: item.ref, recheck };
    if (recheck === "confirm" && outside === 0) return tryOperation(host, plan, updateRequirement, input);
    const action = recheck === "reopen" ? "Reopen" : "Confirm";
    return showForm(within, {
      title: `${action} ${count(nodes.length, "node")}?`,
      text: [
        `This is for all the work that ${item.title} flagged: ${clip(nodes.map(({ title }) => title).join(", "), 300)}.`,
        outside > 0 ? `${count(outside, "of them is", "of them are")} outside ${under?.title}.` : "",
        "To decide about one node, open it in the inspector.",
      ].join(" "),
      action,
      submit: () => runOperation(host, plan, updateRequirement, input),
    });
  };
  return <RecheckButtons onVerdict={decide} />;
}

function RecheckButtons({ onVerdict }: { onVerdict: (verdict: Verdict, within: Element) => unknown }): VNode {
  const footer = useRef<HTMLElement>(null);
  return (
    <footer ref={footer}>
      <ActionButton label="Still holds" run={() => onVerdict("confirm", footer.current!)} />
      <ActionButton label="Reopen" run={() => onVerdict("reopen", footer.current!)} />
    </footer>
  );
}

import type { VNode } from "preact";
import { useRef } from "preact/hooks";
import { backlogOf } from "../../domain/backlog";
import type { CheckedClaim } from "../../domain/claims";
import { newFeedbackKind } from "../../domain/life-cycle/feedback";
import type { PlanNode } from "../../domain/plan/node";
import { clip, joinFacts } from "../../operations/text-format";
import { getClaims } from "../../operations/work/get-claims";
import { pauseTask } from "../../operations/work/pause-task";
import { tryOperation } from "../actions/run-operation";
import { NoteLink } from "../content/note-link";
import { IconButton, ignoringDoubleClick } from "../controls/buttons";
import { Section, TruncatedList } from "../controls/sections";
import { askToRun } from "../run/run-dialog";
import type { ItemProps, PlanProps } from "../view";
import { useOperationResult } from "./use-operation-result";

const INITIAL_READY_COUNT = 3;

/** Who is working on what, and what an agent would take next. */
export function InProgress({ host, plan }: PlanProps): VNode {
  const element = useRef<HTMLDivElement>(null);
  const { result = [] } = useOperationResult({ host, plan }, element, getClaims, {});
  const claims = new Map(result.map(({ id, claim }) => [id, claim]));
  const { underWay, ready } = backlogOf(plan);
  // Running agents first: an import can bring hundreds of tasks that are in progress only by their status.
  const isClaimed = (node: PlanNode): number => Number(claims.get(node.ref) !== undefined);
  const work = [...underWay].sort((a, b) => isClaimed(b) - isClaimed(a));
  const runButton = (
    <button
      type="button"
      class="va-plain va-more"
      onClick={({ currentTarget }) => askToRun({ host, plan }, currentTarget)}
    >
      Run…
    </button>
  );
  return (
    <div ref={element}>
      <Section title="In progress" count={work.length}>
        {work.length === 0 && <p class="va-empty-text">Nobody is working on anything.</p>}
        <TruncatedList items={work} initialCount={6}>
          {(node) => <InProgressCard key={node.ref} host={host} plan={plan} item={node} claim={claims.get(node.ref)} />}
        </TruncatedList>
      </Section>
      {ready.length > 0 && (
        <Section title="Ready to start" count={ready.length} actions={runButton}>
          <TruncatedList items={ready} initialCount={INITIAL_READY_COUNT}>
            {(node) => (
              <div key={node.ref} class="va-row">
                <NoteLink host={host} plan={plan} item={node} />
                <small>
                  {joinFacts(newFeedbackKind(node), node.note.assignee, node.parent?.title, node.release?.title)}
                </small>
              </div>
            )}
          </TruncatedList>
        </Section>
      )}
    </div>
  );
}

function InProgressCard({ claim, ...props }: ItemProps<PlanNode> & { claim?: CheckedClaim }): VNode {
  const { host, plan, item: node } = props;
  const { assignee, branch } = node.note;
  const latest = node.note.content.log.at(-1);
  const state = claim?.role === "agent" ? (claim.interrupted ? "interrupted" : "running") : undefined;
  return (
    <article class="va-work" aria-label={node.title}>
      <div class="va-row">
        <NoteLink {...props} />
        {state && <span data-state={state}>{state}</span>}
        <IconButton
          icon="circle-pause"
          label="Put back in the backlog"
          onClick={ignoringDoubleClick(() => tryOperation(host, plan, pauseTask, { node: node.ref }))}
        />
      </div>
      <small>{joinFacts(assignee ?? "Unassigned", branch, latest?.time)}</small>
      {latest && <p>{clip(latest.text, 220)}</p>}
    </article>
  );
}

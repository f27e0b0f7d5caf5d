import type { VNode } from "preact";
import { backlogOf } from "../../domain/backlog";
import type { Item, Workflow } from "../../domain/plan/item";
import { problemsOf } from "../../domain/problems";
import { flaggedByRequirement } from "../../domain/recheck";
import { ActionButton } from "../controls/buttons";
import { Section, TruncatedList } from "../controls/sections";
import type { ItemProps, PlanProps } from "../view";
import { Card } from "../waiting/card";
import { DraftCard, QuestionCard, ReviewCard } from "../waiting/node-cards";
import { ProblemCard } from "../waiting/problem-card";
import { ProposalCard } from "../waiting/proposal-card";
import { ProposedRequirementCard, RecheckCard } from "../waiting/requirement-cards";
import { outcomeOf } from "../workflow/outcome";

/** Everything that needs the person's decision, starting with what blocks an agent. */
export function WaitingOnYou({ host, plan }: PlanProps): VNode {
  const { blocked, inReview, drafts } = backlogOf(plan);
  const workflows = plan.workflows.filter(({ note }) => note.phase === "completing");
  const proposed = plan.requirements.filter(({ note }) => note.status === "proposed");
  const proposals = plan.proposals.filter(({ note }) => note.status === "proposed");
  const flagged = flaggedByRequirement(plan);
  const problems = problemsOf(plan);
  const total = [blocked, proposals, inReview, workflows, proposed, [...flagged], drafts, problems].reduce(
    (sum, { length }) => sum + length,
    0,
  );
  const cards = <T extends Item>(items: readonly T[], Each: (props: ItemProps<T>) => VNode): VNode => (
    <TruncatedList items={items} initialCount={5}>
      {(item) => <Each key={item.ref} host={host} plan={plan} item={item} />}
    </TruncatedList>
  );
  return (
    <Section title="Waiting on you" count={total}>
      {total === 0 && <p class="va-empty-text">Nothing. An agent's questions and work to review will show up here.</p>}
      {cards(blocked, QuestionCard)}
      {cards(proposals, ProposalCard)}
      {cards(inReview, ReviewCard)}
      {cards(workflows, WorkflowCard)}
      <ProblemCard host={host} plan={plan} problems={problems} />
      {cards(proposed, ProposedRequirementCard)}
      <TruncatedList items={[...flagged]} initialCount={5}>
        {([item, nodes]) => <RecheckCard key={item.ref} host={host} plan={plan} item={item} nodes={nodes} />}
      </TruncatedList>
      {cards(drafts, DraftCard)}
    </Section>
  );
}

function WorkflowCard(props: ItemProps<Workflow>): VNode {
  const { host, item } = props;
  return (
    <Card {...props} kind="in-review" label="Workflow">
      <p>{outcomeOf(item)} Approve it, or ask for changes.</p>
      <footer>
        <ActionButton label="Open the workflow" run={() => host.openView("workflow", { workflow: item.ref })} />
      </footer>
    </Card>
  );
}

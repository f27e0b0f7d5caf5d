import type { VNode } from "preact";
import type { Item, Workflow } from "../../domain/plan/item";
import { waitingCount, waitingOnPerson } from "../../domain/waiting-on-person";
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
  const { questions, proposals, reviews, workflows, problems, proposedRequirements, rechecks, drafts } =
    waitingOnPerson(plan);
  const total = waitingCount(plan);
  const cards = <T extends Item>(items: readonly T[], Each: (props: ItemProps<T>) => VNode): VNode => (
    <TruncatedList items={items} initialCount={5}>
      {(item) => <Each key={item.ref} host={host} plan={plan} item={item} />}
    </TruncatedList>
  );
  return (
    <Section title="Waiting on you" count={total}>
      {total === 0 && <p class="va-empty-text">Nothing. An agent's questions and work to review will show up here.</p>}
      {cards(questions, QuestionCard)}
      {cards(proposals, ProposalCard)}
      {cards(reviews, ReviewCard)}
      {cards(workflows, WorkflowCard)}
      <ProblemCard host={host} plan={plan} problems={problems} />
      {cards(proposedRequirements, ProposedRequirementCard)}
      <TruncatedList items={rechecks} initialCount={5}>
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

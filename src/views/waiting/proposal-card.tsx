import type { VNode } from "preact";
import { visibleText } from "../../domain/checks/check";
import type { Proposal } from "../../domain/plan/item";
import type { Plan } from "../../domain/plan/plan";
import { decideProposal, proposedInput } from "../../operations/proposals/decide-proposal";
import { capitalised } from "../../operations/text-format";
import { tryOperation } from "../actions/run-operation";
import { ActionButton } from "../controls/buttons";
import type { ItemProps } from "../view";
import { Card, type CardProps } from "./card";

/** An agent's wish for a weaker check, with all that accepting it would do. */
export function ProposalCard(props: CardProps<Proposal>): VNode {
  const { host, plan, item } = props;
  const { by, weakens, changes, call, status } = item.note;
  const input = proposedInput(item);
  const isWaiting = status === "proposed";
  const decide = (accept: boolean) => () => tryOperation(host, plan, decideProposal, { proposal: item.ref, accept });
  return (
    <Card {...props} kind="recheck" label={isWaiting ? "Proposal" : capitalised(status)}>
      <p>
        {by ?? "An agent"} asked for this.{isWaiting && " The checks bind until you accept."}
      </p>
      <ul class="va-weakens">
        {[...weakens, ...changes].map((text) => (
          <li key={text}>{text.split("`").map((part, at) => (at % 2 ? <code>{part}</code> : part))}</li>
        ))}
      </ul>
      {input ? (
        <div class="va-call">
          {isWaiting ? "Accepting calls" : "The call was"} <code>{call}</code> with:
          <dl>
            {Object.entries(input).map(([name, value]) => (
              <div key={name}>
                <dt>{visibleText(name)}</dt>
                {(Array.isArray(value) ? value : [value]).map((each) => (
                  <dd>{valueText(plan, each)}</dd>
                ))}
                {Array.isArray(value) && value.length === 0 && <dd>(none)</dd>}
              </div>
            ))}
          </dl>
        </div>
      ) : (
        <p>Its call can't be read, so it can only be rejected.</p>
      )}
      {isWaiting && (
        <footer>
          <ActionButton label="Reject" run={decide(false)} />
          {input && <ActionButton label="Accept" run={decide(true)} />}
        </footer>
      )}
    </Card>
  );
}

/** An id comes with its note's title. */
function valueText(plan: Plan, value: unknown): string {
  if (typeof value !== "string") return visibleText(JSON.stringify(value));
  const note = plan.byRef(value);
  return note ? `${note.title} (${value})` : value.split("\n").map(visibleText).join("\n") || "(empty)";
}

/** The proposals that wait, and would weaken one of this note's checks. */
export function ProposalsFor({ host, plan, item }: ItemProps): VNode {
  const waiting = plan.proposals.filter(({ note }) => note.concerns.includes(item.id));
  return (
    <>
      {waiting.map((proposal) => (
        <ProposalCard key={proposal.ref} host={host} plan={plan} item={proposal} />
      ))}
    </>
  );
}

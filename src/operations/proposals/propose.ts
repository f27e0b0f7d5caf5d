import type { WeakeningReport } from "../../domain/checks/weakenings";
import type { Named } from "../../domain/phrase";
import { PROPOSAL } from "../../domain/plan/item";
import { listOrNothing } from "../../domain/properties/value-types";
import { MAX_WEAKENINGS, unlistedIn, weakeningsText, type WeakeningRefusal } from "../checks/guard-checks";
import { named } from "../find-notes";
import type { Operation } from "../operation";
import { changePlan } from "../plans";
import type { Session } from "../session";
import { clip, label, lines } from "../text-format";
import { PROPOSABLE } from "./proposable";

const HOW_TO_DECIDE =
  "An agent asked for a change that would weaken a check. The check binds until you accept this in the Activity view, or tell the agent that you do. You can also make the change yourself, and delete this note.";

export interface Proposed extends WeakeningReport {
  readonly proposal: Named;
  readonly isUnattended?: boolean;
}

/** Keeps a refused call for a person to decide. The same call again names the same proposal. */
export async function propose(
  session: Session,
  operation: Operation,
  input: object,
  refusal: WeakeningRefusal,
): Promise<Proposed> {
  const { report, holders, projectFolder } = refusal;
  if (!PROPOSABLE.includes(operation) || report.weakens.length > MAX_WEAKENINGS) throw refusal;
  const [call, json] = [operation.name, JSON.stringify({ ...input, pid: undefined })];
  const title = `Weaker checks for ${clip(holders.map((holder) => holder.title).join(", "), 100)}`;
  return changePlan(session, { pid: projectFolder }, (change) => {
    const { name: by, isUnattended } = change.caller;
    const properties = {
      status: "proposed" as const,
      by,
      weakens: report.weakens,
      changes: listOrNothing(report.changes),
      concerns: holders.map(({ id }) => id),
      call,
      input: json,
    };
    const proposal =
      change.plan.proposals.find(
        (each) => each.note.call === call && each.note.input === json && !unlistedIn(each, report),
      ) ?? change.create(PROPOSAL, { type: "proposal", title, properties, body: HOW_TO_DECIDE });
    change.summary = `proposed ${title}`;
    return { proposal: named(proposal), ...report, isUnattended };
  });
}

export function proposedText({ proposal, isUnattended, ...report }: Proposed): string {
  return lines(
    `Proposed, and not applied: ${label(proposal)}. That call would weaken a check, which a person decides.`,
    weakeningsText(report),
    "The check binds until they accept. Nothing else in the call was applied, so send any other change on its own.",
    isUnattended
      ? "Go on under the check as it is, or say with block_task why you can't."
      : `Ask the user. Only once they have said that they accept it: update_requirement(requirement: "${proposal.id}", status: "active"). To withdraw it: status "retired".`,
  );
}

import { refusalOfPerson } from "../../domain/life-cycle/transitions";
import type { PlanNode } from "../../domain/plan/node";
import type { Plan } from "../../domain/plan/plan";
import { messageForPerson, type Refusal } from "../../domain/refusal";
import type { Status } from "../../domain/vocabulary";
import { updateNode } from "../../operations/hierarchy/update-node";
import type { InputOf } from "../../operations/operation";
import { blockTask } from "../../operations/work/block-task";
import { showForm, type Field } from "../controls/dialog";
import { acceptWork, showSendBackDialog } from "../review/verdict-actions";
import { draftedReason } from "../review/verdict-drafts";
import type { PlanProps } from "../view";
import { confirmAcceptance } from "./confirm-acceptance";
import { notifyIfRefused, runOperation, tryOperation } from "./run-operation";

interface Words extends Field {
  readonly action: string;
}

/** Why `moveToStatus` would be refused. */
export function statusRefusal(plan: Plan, node: PlanNode, to: Status): Refusal | undefined {
  return refusalOfPerson(plan, node, to, to === "blocked" ? "block" : "set");
}

/** What the next agent needs to be told with this move. */
function wordsFor({ status: from }: PlanNode, to: Status): Words | undefined {
  if (to === "blocked") return { action: "Block", label: "What does it wait for?" };
  if (to !== "todo" && to !== "in-progress") return undefined;
  if (from === "blocked") return { action: "Unblock", label: "Your answer, if any", optional: true };
  return from === "done" ? { action: "Reopen", label: "What should change, if anything?", optional: true } : undefined;
}

/** Sets a node's status, and first asks for the words that the move needs. `properties` are set along with it. */
export function moveToStatus(
  { host, plan, node, within }: PlanProps & { readonly node: PlanNode; readonly within: Element },
  to: Status,
  properties?: Pick<InputOf<typeof updateNode>, "release" | "assignee">,
): unknown {
  const refusal = statusRefusal(plan, node, to);
  if (refusal) return host.notify(messageForPerson(refusal));
  if (node.status === "in-review") {
    const work = { host, plan, item: node };
    const accept = (): Promise<unknown> => notifyIfRefused(host, acceptWork(work, draftedReason(work), properties));
    if (to === "done") return confirmAcceptance(within, plan, [node], to, accept);
    if (to === "todo" || to === "in-progress") return showSendBackDialog(work, within, { ...properties, status: to });
  }
  const input = { node: node.ref, ...properties };
  const words = wordsFor(node, to);
  if (!words)
    return confirmAcceptance(within, plan, [node], to, () =>
      tryOperation(host, plan, updateNode, { ...input, status: to }),
    );
  return showForm(within, {
    title: `${words.action} ${node.title}`,
    text: node.status === "blocked" ? node.note.blockedReason : undefined,
    action: words.action,
    fields: { text: { ...words, multiline: true } },
    async submit({ text }) {
      if (to !== "blocked")
        return runOperation(host, plan, updateNode, { ...input, status: to, answer: text.trim() || undefined });
      await runOperation(host, plan, blockTask, { node: node.ref, reason: text });
      return properties && tryOperation(host, plan, updateNode, input);
    },
  });
}

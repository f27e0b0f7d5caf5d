import type { PlanNode } from "../plan/node";
import type { Feedback } from "./history";
import { feedbackOn } from "./own-status";

/** The feedback on a node and its ancestors that nobody has acted on, nearest first. */
export function inheritedFeedback(node: PlanNode): (Feedback & { readonly on: PlanNode })[] {
  // Rolling up a parent visits all of its children, so that is done only where the note has feedback.
  return [node, ...node.ancestors]
    .filter(({ note }) => feedbackOn(note, "todo").length > 0)
    .flatMap((on) => feedbackOn(on.note, on.rollUp.own).map((each) => ({ ...each, on })));
}

/** The kind of the node's latest feedback, if nobody has started it since. Its subtree is then offered first. */
export function newFeedbackKind({ note, rollUp }: PlanNode): Feedback["kind"] | undefined {
  if (rollUp.own !== "todo" || rollUp.status === "done") return undefined;
  const { isStarted, outcome } = note.content.history;
  return isStarted && outcome === undefined ? undefined : feedbackOn(note, rollUp.own).at(-1)?.kind;
}

import type { PlanNode } from "../../domain/plan/node";
import { updateNode } from "../../operations/hierarchy/update-node";
import type { InputOf } from "../../operations/operation";
import { placeOf, reviewText, sendBack } from "../../operations/review/send-back";
import { clip, count } from "../../operations/text-format";
import { runOperation } from "../actions/run-operation";
import { showForm } from "../controls/dialog";
import type { ItemProps } from "../view";
import { commentsOn } from "./use-comments";
import { draftedReason, sendDrafts } from "./verdict-drafts";

type Props = ItemProps<PlanNode>;
/** What a move on the board sets along with the verdict. */
type Move = Pick<InputOf<typeof sendBack>, "status" | "release" | "assignee">;

const COMMENT_CHARS = 120;

/** Accepts work, with the comments on its lines. Rejects if refused. */
export function acceptWork(props: Props, remark: string, move?: Omit<Move, "status">): Promise<unknown> {
  const { host, plan, item } = props;
  return sendDrafts(props, remark, (comments) => {
    const answer = reviewText(remark, comments) || undefined;
    return runOperation(host, plan, updateNode, { ...move, node: item.ref, status: "done", answer });
  });
}

/** Sends work back, with the comments on its lines. Rejects if refused. */
export function sendWorkBack(props: Props, reason: string, move?: Move): Promise<unknown> {
  const { host, plan, item } = props;
  return sendDrafts(props, reason, (comments) =>
    runOperation(host, plan, sendBack, { ...move, node: item.ref, reason, comments }, { announce: true }),
  );
}

/** Asks what should change, starting from what was typed in the review. */
export function showSendBackDialog(props: Props, within: Element, move: Move): Promise<boolean> {
  const { written } = commentsOn(props);
  const hasComments = written.length > 0;
  return showForm(within, {
    title: `Send back ${props.item.title}`,
    text: hasComments && (
      <>
        With {count(written.length, "comment on a line", "comments on lines")}:
        {written.map((comment) => (
          <div>
            <code>{placeOf(comment)}</code> {clip(comment.text, COMMENT_CHARS)}
          </div>
        ))}
      </>
    ),
    action: "Send back",
    fields: {
      reason: { label: "What should change?", value: draftedReason(props), multiline: true, optional: hasComments },
    },
    submit: ({ reason }) => sendWorkBack(props, reason, move),
  });
}

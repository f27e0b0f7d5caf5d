import type { ComponentChildren, VNode } from "preact";
import type { PlanNode } from "../../domain/plan/node";
import { flagsOn } from "../../domain/recheck";
import { placeOf } from "../../operations/review/send-back";
import { count } from "../../operations/text-format";
import { notifyIfRefused } from "../actions/run-operation";
import { doubtfulChecksOf } from "../checks/doubtful-checks";
import { ActionButton, IconButton } from "../controls/buttons";
import { TextBox } from "../controls/text-box";
import { useUnsavedField } from "../controls/unsaved-text";
import type { ItemProps } from "../view";
import { useComments } from "./use-comments";
import { acceptWork, sendWorkBack } from "./verdict-actions";
import { REASON_FIELD } from "./verdict-drafts";

/** Sends work back or accepts it, with what was typed here and on its lines. `children` follow the buttons. */
export function Verdict({ children, ...props }: ItemProps<PlanNode> & { children?: ComponentChildren }): VNode {
  const { host, plan, item } = props;
  const typing = useUnsavedField(props, REASON_FIELD);
  const comments = useComments(props);
  const { written } = comments;
  const reject = (): Promise<void> => typing.commit(({ text }) => notifyIfRefused(host, sendWorkBack(props, text)));
  const accept = (): Promise<void> => typing.commit(({ text }) => notifyIfRefused(host, acceptWork(props, text)));
  const hasComplaint = Boolean(typing.unsaved?.text.trim()) || written.length > 0;
  const isInDoubt = doubtfulChecksOf(plan, item) !== undefined || flagsOn(plan, item).length > 0;
  return (
    <div class="va-verdict">
      {written.length > 0 && (
        <details>
          <summary>{count(written.length, "comment on a line", "comments on lines")}</summary>
          {written.map((comment) => (
            <div class="va-verdict-comment">
              <span>
                <code>{placeOf(comment)}</code> {comment.text}
              </span>
              <IconButton
                icon="x"
                label={`Remove the comment on ${placeOf(comment)}`}
                onClick={() => comments.remove(comment)}
              />
            </div>
          ))}
        </details>
      )}
      <TextBox field={typing} label="What should change" onSubmit={() => hasComplaint && void reject()} />
      {/* "Send back" comes first, since Tab and Enter after a complaint must not accept the work. */}
      <footer>
        <ActionButton label="Send back" main={hasComplaint} run={reject} />
        <ActionButton label={isInDoubt ? "Accept anyway" : "Accept"} main={!hasComplaint && !isInDoubt} run={accept} />
        {children}
      </footer>
    </div>
  );
}

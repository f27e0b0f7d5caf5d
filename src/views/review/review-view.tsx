import type { VNode } from "preact";
import { useLayoutEffect, useMemo, useRef } from "preact/hooks";
import { backlogOf } from "../../domain/backlog";
import type { PlanNode } from "../../domain/plan/node";
import { latestCompletion } from "../../operations/review/attempts";
import { getDiff } from "../../operations/review/get-diff";
import { useOperationResult } from "../activity/use-operation-result";
import { NoteLink } from "../content/note-link";
import { EmptyState, menuPositionOf } from "../controls/buttons";
import { Icon } from "../controls/icons";
import { Toolbar } from "../controls/toolbar";
import type { ItemProps, ViewProps } from "../view";
import { Changes, FilesOnly, logLength } from "./changes";
import { ReviewContext } from "./review-context";
import { Verdict } from "./verdict";
import { onVerdictUndone } from "./verdict-drafts";

interface ReviewState {
  /** The `Item.ref` of the task that is shown. Once that has left review, the first one that waits is. */
  node: string;
}

export function ReviewView(props: ViewProps<ReviewState>): VNode {
  const { host, plan, state, setState } = props;
  const { inReview } = backlogOf(plan);
  const node = inReview.find(({ ref }) => ref === state.node) ?? inReview[0];
  // Work that is handed in later must not take the place of the task that is being read.
  useLayoutEffect(() => node && setState({ node: node.ref }), [node?.ref]);
  // Whoever takes a verdict back means the next one for the same task.
  useLayoutEffect(() => onVerdictUndone((task) => plan.byRef(task.ref) === task && setState({ node: task.ref })));
  const pickTask = (event: MouseEvent): void =>
    host.showMenu(
      inReview.map((each) => ({ title: each.title, checked: each === node, run: () => setState({ node: each.ref }) })),
      menuPositionOf(event),
    );
  return (
    <>
      <Toolbar {...props}>
        {node && inReview.length > 1 && (
          <button type="button" aria-haspopup="menu" onClick={pickTask}>
            {inReview.indexOf(node) + 1} of {inReview.length} in review
            <Icon name="chevron-down" />
          </button>
        )}
      </Toolbar>
      {node ? (
        <TaskReview key={node.ref} host={host} plan={plan} item={node} />
      ) : (
        <EmptyState
          icon="file-diff"
          text="Nothing is in review. When an agent hands work in, you can read its changes here."
          action="Open Activity"
          onAction={() => host.openView("activity")}
        />
      )}
    </>
  );
}

function TaskReview(props: ItemProps<PlanNode>): VNode {
  const { item } = props;
  const element = useRef<HTMLDivElement>(null);
  const { result, error } = useOperationResult(props, element, getDiff, { node: item.ref }, logLength(item));
  const logged = latestCompletion(item)?.changes;
  const paths = useMemo(() => (result ?? logged)?.files.map(({ path }) => path) ?? [], [result, logged]);
  return (
    <>
      <div ref={element} class="va-review-scroller">
        <div class="va-review-columns">
          <h2>
            <NoteLink {...props} />
            {item.parent && <small>in {item.parent.title}</small>}
          </h2>
          <ReviewContext {...props} paths={paths} isDiffRead={Boolean(result ?? error)} />
          <section class="va-diff" aria-label="Changes">
            {result ? (
              <Changes {...props} diff={result} />
            ) : error ? (
              <FilesOnly {...props} reason={error} />
            ) : (
              <p>Reading the changes…</p>
            )}
          </section>
        </div>
      </div>
      <Verdict {...props} />
    </>
  );
}

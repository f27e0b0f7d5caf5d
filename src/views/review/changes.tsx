import type { VNode } from "preact";
import { useRef, useState } from "preact/hooks";
import type { PlanNode } from "../../domain/plan/node";
import { earlierAttempt, latestCompletion } from "../../operations/review/attempts";
import { filesOnlyInLog, getDiff } from "../../operations/review/get-diff";
import type { TaskDiff } from "../../operations/review/task-diff";
import { count } from "../../operations/text-format";
import { useOperationResult } from "../activity/use-operation-result";
import type { ItemProps } from "../view";
import { DiffFiles } from "./diff-files";

type Props = ItemProps<PlanNode>;

/** A diff is read again when its task's log grows, and not for every change to the plan. */
export function logLength(node: PlanNode): number {
  return node.note.content.log.length;
}

/** A task's diff. A second try opens at what has changed since the first. */
export function Changes({ diff, ...props }: Props & { diff: TaskDiff }): VNode {
  const [showsAll, setShowsAll] = useState(false);
  const isSecondTry = earlierAttempt(props.item)?.completion !== undefined;
  return (
    <>
      {isSecondTry && (
        <div class="va-diff-modes" role="group" aria-label="Which changes">
          <button type="button" aria-pressed={!showsAll} onClick={() => setShowsAll(false)}>
            Since it was sent back
          </button>
          <button type="button" aria-pressed={showsAll} onClick={() => setShowsAll(true)}>
            All changes
          </button>
        </div>
      )}
      {isSecondTry && !showsAll ? (
        <ChangesSince {...props} />
      ) : (
        <DiffFiles {...props} diff={diff} whenEmpty="No changes to the code were recorded for this task." />
      )}
    </>
  );
}

function ChangesSince(props: Props): VNode {
  const { item } = props;
  const element = useRef<HTMLDivElement>(null);
  const { result, error } = useOperationResult(
    props,
    element,
    getDiff,
    { node: item.ref, since: true },
    logLength(item),
  );
  return (
    <div ref={element} class="va-diff">
      {result ? (
        <DiffFiles {...props} diff={result} whenEmpty="No change to the code was found since it was sent back." />
      ) : (
        <p>{error ?? "Reading the changes…"}</p>
      )}
    </div>
  );
}

/** Where git can't be read: the files that the log names, and the `reason`. */
export function FilesOnly({ reason, ...props }: Props & { reason: string }): VNode {
  const logged = latestCompletion(props.item)?.changes;
  const files = filesOnlyInLog(logged).map((file) => ({ ...file, caveats: [] }));
  return (
    <>
      <p class="va-diff-warning" role="status">
        Only the names of the files can be shown. {reason}
      </p>
      <DiffFiles {...props} diff={{ files, missingCommits: 0 }} whenEmpty="Its log names no files." />
      {Boolean(logged?.moreFiles) && <p>The log leaves out {count(logged!.moreFiles, "more file")}.</p>}
    </>
  );
}

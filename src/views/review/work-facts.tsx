import type { VNode } from "preact";
import { useRef } from "preact/hooks";
import { backlogOf } from "../../domain/backlog";
import type { PlanNode } from "../../domain/plan/node";
import { memoizeByVersion } from "../../domain/plan/plan";
import { latestCompletion } from "../../operations/review/attempts";
import { getMergedWork } from "../../operations/review/get-merged-work";
import { useOperationResult } from "../activity/use-operation-result";
import { Icon } from "../controls/icons";
import { TruncatedList } from "../controls/sections";
import type { ItemProps } from "../view";

const MAX_FILES = 8;

/** Git's history is read again only when the work in review changes. */
const reviewVersion = memoizeByVersion((plan) =>
  backlogOf(plan)
    .inReview.map(({ ref, note }) => `${ref} ${note.content.log.length}`)
    .join(),
);

/** Where a task's work is: whether it has merged, its branch and pull request, and its commits. */
export function WorkFacts({ withFiles, ...props }: ItemProps<PlanNode> & { withFiles?: boolean }): VNode {
  const { plan, item } = props;
  const element = useRef<HTMLDivElement>(null);
  const { result } = useOperationResult(props, element, getMergedWork, {}, reviewVersion(plan));
  const merged = result?.find(({ id }) => id === item.ref);
  const { branch, pullRequest } = item.note;
  const { commits = [], moreCommits = 0, files = [], moreFiles = 0 } = latestCompletion(item)?.changes ?? {};
  const unnamed = Math.max(0, files.length - MAX_FILES) + moreFiles;
  return (
    <div ref={element} class="va-work-facts">
      {merged ? (
        <div class="va-fact is-merged">
          <Icon name="git-merge" />
          <span>
            <b>Merged</b> into {merged.branch} at <code>{merged.commit}</code>
          </span>
        </div>
      ) : (
        branch && (
          <div class="va-fact">
            <Icon name="git-branch" />
            <span>on {branch}</span>
          </div>
        )
      )}
      {pullRequest && (
        <div class="va-fact">
          <Icon name="git-pull-request" />
          {/^https?:\/\//i.test(pullRequest) ? (
            <a href={pullRequest} target="_blank" rel="noopener noreferrer">
              {pullRequest}
            </a>
          ) : (
            <span>{pullRequest}</span>
          )}
        </div>
      )}
      <TruncatedList items={[...commits].reverse()} initialCount={5}>
        {({ hash, subject }) => (
          <div key={hash} class="va-fact">
            <Icon name="git-commit-horizontal" />
            <span>
              <code>{hash}</code> {subject}
            </span>
          </div>
        )}
      </TruncatedList>
      {moreCommits > 0 && <small>The log leaves out {moreCommits} earlier.</small>}
      {withFiles && files.length > 0 && (
        <div class="va-fact">
          <Icon name="file-diff" />
          <span>
            <code>
              {files
                .slice(0, MAX_FILES)
                .map(({ path }) => path)
                .join(", ")}
            </code>
            {unnamed > 0 && ` and ${unnamed} more`}
          </span>
        </div>
      )}
    </div>
  );
}

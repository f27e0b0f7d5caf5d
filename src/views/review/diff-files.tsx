import type { VNode } from "preact";
import { useMemo } from "preact/hooks";
import type { PlanNode } from "../../domain/plan/node";
import { missingCommitsText } from "../../operations/review/missing-commits-text";
import type { FileDiff, TaskDiff } from "../../operations/review/task-diff";
import { count } from "../../operations/text-format";
import { TruncatedList } from "../controls/sections";
import type { ItemProps } from "../view";
import { DiffFile, LineCounts } from "./diff-file";
import { PAGE_LINES } from "./diff-lines";
import { lengthOf } from "./diff-rows";
import { useComments } from "./use-comments";

/** Files start open until they have this many lines together. */
const MAX_OPEN_LINES = 300;
const INITIAL_FILES = 50;

export function DiffFiles({
  diff,
  whenEmpty,
  ...props
}: ItemProps<PlanNode> & { diff: TaskDiff; whenEmpty: string }): VNode {
  const { files } = diff;
  const warning = missingCommitsText(diff);
  const comments = useComments(props);
  const open = useMemo(() => filesToOpen(files), [files]);
  const sum = (side: "added" | "removed"): number => files.reduce((total, file) => total + file[side], 0);
  return (
    <>
      {warning && (
        <p class="va-diff-warning" role="status">
          {warning}
        </p>
      )}
      {
        <p>
          {files.length > 0 ? count(files.length, "file") : whenEmpty}{" "}
          <LineCounts added={sum("added")} removed={sum("removed")} />
        </p>
      }
      <TruncatedList items={files} initialCount={INITIAL_FILES}>
        {(file) => <DiffFile key={file.path} file={file} startsOpen={open.has(file)} comments={comments} />}
      </TruncatedList>
    </>
  );
}

function filesToOpen(files: readonly FileDiff[]): Set<FileDiff> {
  let lines = 0;
  const small = files.filter((file) => file.kind !== "deleted" && lengthOf(file) <= PAGE_LINES);
  return new Set(small.filter((file) => (lines += lengthOf(file)) <= MAX_OPEN_LINES));
}

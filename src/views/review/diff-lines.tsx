import { Fragment, type VNode } from "preact";
import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { visibleText } from "../../domain/checks/check";
import { groupBy } from "../../domain/multimap";
import type { Violation } from "../../operations/checks/violations";
import { placeOf, type LineComment } from "../../operations/review/send-back";
import type { FileDiff } from "../../operations/review/task-diff";
import { IconButton } from "../controls/buttons";
import { BrokenRule } from "./broken-rule";
import { lengthOf, rowsOf, type DiffRow } from "./diff-rows";
import { isSamePlace, type Comments } from "./use-comments";

export const PAGE_LINES = 300;

/** These reorder or hide text, which would let code look like something that it is not. */
const INVISIBLE = /[\u200b\u202a-\u202e\u2066-\u2069]/g;

interface Props {
  readonly file: FileDiff;
  readonly comments: Comments;
}

/** A file's changed lines, a page at a time. A line's number is the button that comments on it. */
export function DiffLines({ file, comments }: Props): VNode {
  const [pages, setPages] = useState(1);
  const left = lengthOf(file) - pages * PAGE_LINES;
  return (
    <div
      class="va-diff-lines"
      style={{ "--va-lines": Math.min(lengthOf(file), pages * PAGE_LINES) }}
      onKeyDown={moveBetweenLines}
    >
      {Array.from({ length: pages }, (_, page) => (
        <Page key={page} file={file} comments={comments} page={page} />
      ))}
      {left > 0 && (
        <button type="button" class="va-plain va-more" onClick={() => setPages(pages * 2)}>
          Show more ({left} lines left)
        </button>
      )}
    </div>
  );
}

/** Tab stops once in a file, and the arrow keys go from line to line. */
function moveBetweenLines(event: KeyboardEvent): void {
  const step = event.key === "ArrowDown" ? 1 : event.key === "ArrowUp" ? -1 : 0;
  const buttons = step ? [...(event.currentTarget as Element).querySelectorAll<HTMLElement>(".va-line > button")] : [];
  const at = buttons.indexOf(event.target as HTMLElement);
  if (at < 0) return;
  event.preventDefault();
  buttons[at + step]?.focus();
}

function Page({ file, comments, page }: Props & { page: number }): VNode {
  const [opened, setOpened] = useState<DiffRow>();
  const latest = useRef(comments);
  latest.current = comments;
  // The same elements each time, so that typing a comment doesn't draw the lines again.
  const rows = useMemo(() => {
    const open = (row: DiffRow): void => {
      if (!latest.current.at(row.place)) latest.current.set(row.place, "");
      setOpened({ ...row });
    };
    const byLine = groupBy(file.violations ?? [], ({ match }) => match?.line);
    return rowsOf(file, page * PAGE_LINES, (page + 1) * PAGE_LINES).map((row, at) => ({
      row,
      line: (
        <Line
          row={row}
          isTabStop={page + at === 0}
          onComment={open}
          violations={(row.sign === "+" && byLine.get(row.after)) || []}
        />
      ),
    }));
  }, [file, page]);
  const own = comments.all.filter(({ path }) => path === file.path);
  return (
    <>
      {rows.map(({ row, line }, at) => {
        const comment = own.find((each) => isSamePlace(each, row.place));
        return (
          <Fragment key={at}>
            {line}
            {comment && <CommentBox {...{ comment, comments }} opening={opened?.place === row.place && opened} />}
          </Fragment>
        );
      })}
    </>
  );
}

function Line({
  row,
  isTabStop,
  onComment,
  violations,
}: {
  row: DiffRow;
  isTabStop: boolean;
  onComment: (row: DiffRow) => void;
  violations: readonly Violation[];
}): VNode {
  const { sign, before, after, place, tokens, followsGap } = row;
  const shown = (text: string): string => text.replace(INVISIBLE, visibleText);
  return (
    <div class={`va-line${followsGap ? " follows-gap" : ""}`} data-sign={sign}>
      <button
        type="button"
        tabIndex={isTabStop ? 0 : -1}
        aria-label={`Comment on ${sign === "+" ? "added " : sign === "-" ? "removed " : ""}line ${place.line}`}
        onClick={() => onComment(row)}
      >
        <span data-text={before} />
        <span data-text={after} />
        <span data-text={sign} />
      </button>
      <code>
        {tokens.map(({ text, classes }) => (classes ? <span class={classes}>{shown(text)}</span> : shown(text)))}
      </code>
      {violations.map((each) => (
        <BrokenRule violation={each} />
      ))}
    </div>
  );
}

/** It takes the focus each time that `opening` is a new object. */
function CommentBox({
  comment,
  comments,
  opening,
}: {
  comment: LineComment;
  comments: Comments;
  opening: unknown;
}): VNode {
  const box = useRef<HTMLTextAreaElement>(null);
  useLayoutEffect(() => void (opening && box.current?.focus()), [opening]);
  const backToLine = (): void => box.current?.parentElement?.previousElementSibling?.querySelector("button")?.focus();
  const close = (): void => {
    backToLine();
    comments.remove(comment);
  };
  return (
    <div class="va-line-comment">
      <textarea
        ref={box}
        class="va-text-box"
        rows={comment.text.split("\n").length}
        aria-label={`Comment on ${placeOf(comment)}`}
        placeholder="What should change in this line…"
        value={comment.text}
        onInput={({ currentTarget }) => comments.set(comment, currentTarget.value)}
        onKeyDown={(event) => {
          const isDone = event.key === "Escape" || (event.key === "Enter" && (event.ctrlKey || event.metaKey));
          if (!isDone || event.isComposing) return;
          event.preventDefault();
          event.stopPropagation();
          if (comment.text.trim()) backToLine();
          else close();
        }}
      />
      <IconButton icon="x" label="Remove the comment" onClick={close} />
    </div>
  );
}

import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { visibleText } from "../../domain/checks/check";
import type { DiffCaveat, FileDiff } from "../../operations/review/task-diff";
import { Icon } from "../controls/icons";
import { BrokenRule } from "./broken-rule";
import { DiffLines } from "./diff-lines";
import type { Comments } from "./use-comments";

const CAVEATS: Record<DiffCaveat, string> = {
  unavailable: "Git has no such version here: it was not committed, or its commit is not in this clone.",
  "no-text": "No lines to show: it is binary, empty or very large, or only its line endings changed.",
  "too-long": "Its lines are left out, since the diff is too long.",
  "edited-later": "It was not committed, and has changed since it was handed in. This is how it is now.",
  "in-parts": "Somebody else changed it in between. The task's own changes are shown one after another.",
  doubtful: "Somebody else may have made this change.",
  "lines-gone": "Some changes of the earlier try were also taken back. They can't be shown here.",
};

interface DiffFileProps {
  readonly file: FileDiff;
  readonly startsOpen: boolean;
  readonly comments: Comments;
}

export function DiffFile({ file, startsOpen, comments }: DiffFileProps): VNode {
  const { path, kind, renamedFrom, added, removed, hunks, caveats, violations = [] } = file;
  const commented = comments.written.filter((each) => each.path === path).length;
  const [isOpen, setOpen] = useState(startsOpen || commented > 0);
  const hasLines = hunks.length > 0;
  return (
    <section class="va-diff-file" aria-label={path}>
      <button
        type="button"
        class="va-plain"
        disabled={!hasLines}
        aria-expanded={hasLines ? isOpen : undefined}
        onClick={() => setOpen(!isOpen)}
      >
        <Icon name={!hasLines ? "file-text" : isOpen ? "chevron-down" : "chevron-right"} />
        <code>{visibleText(renamedFrom ? `${renamedFrom} → ${path}` : path)}</code>
        {commented > 0 && (
          <small>
            <Icon name="message-square" /> {commented}
          </small>
        )}
        {violations.length > 0 && <small class="va-breaks-rule">breaks a rule</small>}
        {kind !== "edited" && <small>{kind}</small>}
        <LineCounts added={added} removed={removed} />
      </button>
      {caveats.map((caveat) => (
        <p key={caveat}>{CAVEATS[caveat]}</p>
      ))}
      {violations.map((each) => !each.match && <BrokenRule violation={each} />)}
      {isOpen && hasLines && <DiffLines file={file} comments={comments} />}
    </section>
  );
}

export function LineCounts({ added, removed }: Pick<FileDiff, "added" | "removed">): VNode {
  return (
    <span class="va-line-counts">
      {added > 0 && <span data-sign="+">+{added}</span>}
      {removed > 0 && <span data-sign="-">−{removed}</span>}
    </span>
  );
}

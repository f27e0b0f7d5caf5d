import type { ChangeObject } from "diff";
import type { VNode } from "preact";
import { useEffect, useState } from "preact/hooks";

const CONTEXT_LINES = 2;
const MAX_PART_CHARS = 20_000;
/** Past this, the texts are shown as one replaced by the other. */
const TIME_LIMIT = { timeout: 200 };

type Part = Pick<ChangeObject<string>, "value"> & Partial<ChangeObject<string>>;

/** Two short texts, line by line: what was removed, what was added, and a little of what stayed. */
export function TextDiff({ before, after }: { before: string; after: string }): VNode {
  const [parts, setParts] = useState<Part[]>([]);
  useEffect(() => {
    void import("diff")
      .then(({ diffLines }) => diffLines(before, after, { ...TIME_LIMIT, ignoreNewlineAtEof: true }))
      // The library can't be loaded while the server is away.
      .catch(() => undefined)
      .then((found) =>
        setParts(
          found ?? [
            { value: before, removed: true },
            { value: after, added: true },
          ],
        ),
      );
  }, [before, after]);
  return (
    <div class="va-text-diff" role="group" aria-label="Difference" tabIndex={0}>
      {parts
        .filter(({ value }) => value)
        .map(({ value, added, removed }) => {
          const text = value.length > MAX_PART_CHARS ? `${value.slice(0, MAX_PART_CHARS)}…` : value;
          return added ? <ins>{text}</ins> : removed ? <del>{text}</del> : <span>{withoutMiddle(value)}</span>;
        })}
    </div>
  );
}

function withoutMiddle(text: string): string {
  const lines = text.replace(/\n$/, "").split("\n");
  if (lines.length <= 2 * CONTEXT_LINES + 1) return text;
  return [...lines.slice(0, CONTEXT_LINES), "⋯", ...lines.slice(-CONTEXT_LINES)].join("\n");
}

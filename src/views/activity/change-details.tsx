import type { VNode } from "preact";
import { useRef } from "preact/hooks";
import { getChange, type FileChange } from "../../operations/history/get-change";
import { TextDiff } from "../content/text-diff";
import { TruncatedList } from "../controls/sections";
import type { PlanProps } from "../view";
import { useOperationResult } from "./use-operation-result";

/** A change's before and after, note by note. */
export function ChangeDetails({ host, plan, id }: PlanProps & { id: string }): VNode {
  const element = useRef<HTMLDivElement>(null);
  const { result, error } = useOperationResult({ host, plan }, element, getChange, { change: id });
  return (
    <div ref={element} class="va-change-details">
      {error && <p class="va-error">{error}</p>}
      {result && !result.files && <p class="va-empty-text">This change was too large to keep.</p>}
      <TruncatedList items={result?.files ?? []}>
        {(file) => (
          <div key={file.to ?? file.from}>
            <small>{headingOf(file, plan.folder)}</small>
            <TextDiff before={file.before} after={file.after} />
          </div>
        )}
      </TruncatedList>
    </div>
  );
}

function headingOf({ from, to }: FileChange, folder: string): string {
  const [before, after] = [from, to].map((path) =>
    path?.startsWith(`${folder}/`) ? path.slice(folder.length + 1) : path,
  );
  if (!before || !after) return after ? `${after} (new)` : `${before} (deleted)`;
  return before === after ? after : `${before} → ${after}`;
}

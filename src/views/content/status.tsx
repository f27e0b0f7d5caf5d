import type { VNode } from "preact";
import type { Progress } from "../../domain/statistics";
import type { Status } from "../../domain/vocabulary";
import { Icon, type IconName } from "../controls/icons";

/** Each status has one colour too: `--va-status-<status>`, or `--va-status` inside an element with `data-status`. */
export const STATUS_STYLES: Record<Status, { readonly label: string; readonly icon: IconName }> = {
  draft: { label: "Draft", icon: "circle-dashed" },
  todo: { label: "To do", icon: "circle" },
  "in-progress": { label: "In progress", icon: "circle-play" },
  blocked: { label: "Blocked", icon: "circle-alert" },
  "in-review": { label: "In review", icon: "eye" },
  done: { label: "Done", icon: "circle-check" },
  cancelled: { label: "Cancelled", icon: "circle-x" },
};

export function StatusMark({ status, labelled }: { status: Status; labelled?: boolean }): VNode {
  const { label, icon } = STATUS_STYLES[status];
  return (
    <span class="va-status" data-status={status} role="img" aria-label={label}>
      <Icon name={icon} />
      {labelled && label}
    </span>
  );
}

export function ProgressBar({ done, total }: Progress): VNode {
  return (
    <span class="va-progress">
      <progress value={done} max={Math.max(1, total)} aria-label={`${done} of ${total} done`} />
      {done}/{total}
    </span>
  );
}

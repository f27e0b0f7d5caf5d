import type { VNode } from "preact";
import { useEffect, useReducer, useRef } from "preact/hooks";
import { getSharing } from "../../operations/sharing/get-sharing";
import type { SharingStatus } from "../../operations/sharing/sharing";
import { useOperationResult } from "../activity/use-operation-result";
import { Icon } from "../controls/icons";
import type { PlanProps } from "../view";
import { showSyncDialog, syncTimeText } from "./sync-dialog";

/** A push changes no note, so only asking again shows that it has happened. */
const POLL_MS = { unshared: 2_000, shared: 30_000 };

/** Says how a shared plan stands, and opens the dialog that syncs it. A plan that is not shared has none. */
export function SyncButton({ host, plan }: PlanProps): VNode {
  const element = useRef<HTMLSpanElement>(null);
  const [polls, poll] = useReducer((count: number) => count + 1, 0);
  // While the plan is not shared, its changes ask nothing.
  const wasShared = useRef(false);
  const version = wasShared.current ? `${plan.version} ${polls}` : "";
  const status = useOperationResult({ host, plan }, element, getSharing, {}, version).result?.status;
  wasShared.current = status !== undefined;
  useEffect(() => {
    if (!status) return undefined;
    const timer = window.setTimeout(
      poll,
      status.isAuto && status.unshared.total > 0 ? POLL_MS.unshared : POLL_MS.shared,
    );
    return () => window.clearTimeout(timer);
  }, [status]);

  const open = (shown: SharingStatus): void =>
    void showSyncDialog({ host, plan }, element.current!, shown).then(() => poll(0));
  return (
    <span ref={element} class="va-sync" hidden={!status}>
      {status && (
        <button
          type="button"
          class={status.failure && "has-failed"}
          aria-haspopup="dialog"
          onClick={() => open(status)}
        >
          <Icon name={status.failure ? "triangle-alert" : "refresh-cw"} />
          {summaryOf(status)}
        </button>
      )}
    </span>
  );
}

function summaryOf({ failure, unshared, time }: SharingStatus): string {
  if (failure) return "Sync failed";
  if (unshared.total > 0) return `${unshared.total} to sync`;
  return time ? `Synced ${syncTimeText(time)}` : "Sync";
}

import type { VNode } from "preact";
import type { SharingStatus, SyncResult } from "../../operations/sharing/sharing";
import { sharingWarning, syncPlan, syncSummary } from "../../operations/sharing/sync-plan";
import { count, lines, type Truncated } from "../../operations/text-format";
import { runOperation } from "../actions/run-operation";
import { showForm } from "../controls/dialog";
import type { PlanProps } from "../view";

/** Shows when the plan was last synced and what is not shared yet, with the button that syncs it. */
export function showSyncDialog(props: PlanProps, within: Element, status: SharingStatus): Promise<boolean> {
  const { remote, time, failure, unshared, isAuto } = status;
  const text = (
    <div class="va-sync-details">
      <p>
        Shared through <code>{remote}</code>. {time ? `Last synced ${syncTimeText(time)}.` : "Not synced yet."}{" "}
        {isAuto && "Each change is pushed by itself. Sync to get the others' changes now."}
      </p>
      {failure && <p class="va-error">The last sync failed: {failure}</p>}
      <p>{unshared.total > 0 ? "Not shared yet:" : "Nothing has changed here since."}</p>
      <Names list={{ ...unshared, first: unshared.first.map(({ title }) => title) }} />
    </div>
  );
  return showForm(within, { title: "Sync the plan", text, action: "Sync", submit: () => syncNow(props, within) });
}

/** Syncs, and asks first if something would be pushed for the first time. Rejects if the sync fails. */
export async function syncNow({ host, plan }: PlanProps, within: Element): Promise<void> {
  const report = (result: SyncResult): void => host.notify(lines(syncSummary(result), ...result.remarks));
  const first = await runOperation(host, plan, syncPlan, {});
  const { toConfirm, remote } = first;
  if (!toConfirm) return report(first);
  const text = (
    <div class="va-sync-details">
      <p>{[...first.remarks, sharingWarning(remote)].join(" ")}</p>
      {toConfirm.map(({ folder, files }) => (
        <section key={folder}>
          <p>{`${folder}/ (${count(files.total, "file")})`}</p>
          <Names list={{ ...files, first: files.first.slice(0, 10) }} />
        </section>
      ))}
    </div>
  );
  const confirm = toConfirm.map(({ folder }) => folder);
  const submit = async (): Promise<void> => report(await runOperation(host, plan, syncPlan, { confirm }));
  await showForm(within, { title: "Push for the first time?", text, action: "Share", submit });
}

function Names({ list: { first, total } }: { list: Truncated<string> }): VNode | null {
  if (total === 0) return null;
  return (
    <ul>
      {first.map((name, at) => (
        <li key={at}>{name}</li>
      ))}
      {total > first.length && <li>and {total - first.length} more</li>}
    </ul>
  );
}

/** With the day, unless that is today. */
export function syncTimeText(time: string): string {
  const date = new Date(time);
  const day = date.toDateString() === new Date().toDateString() ? {} : ({ month: "short", day: "numeric" } as const);
  return date.toLocaleString(undefined, { ...day, hour: "numeric", minute: "2-digit" });
}

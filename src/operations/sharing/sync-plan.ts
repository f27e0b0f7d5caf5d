import { Refusal } from "../../domain/refusal";
import { field } from "../input";
import { defineOperation } from "../operation";
import { bullets, count, lines, paragraphs } from "../text-format";
import type { SharedFolder, SyncResult } from "./sharing";

export const syncPlan = defineOperation({
  name: "sync_plan",
  description: "Fetch, merge and push the shared plan.",
  input: () => ({
    remote: field.line().optional(),
    auto: field.flag(),
    confirm: field.list().optional(),
    pid: field.pid(),
  }),
  async run(input, session): Promise<SyncResult> {
    if (!session.sharing) throw new Refusal("set-up", "Syncing needs git, which this device doesn't have.");
    return (await session.sharing.load()).sync(session, input);
  },
  reply: (result) =>
    paragraphs(lines(syncSummary(result), ...result.remarks), result.toConfirm && confirmationText(result)),
});

export function syncSummary({ remote, received, sent, toConfirm, isAuto }: SyncResult): string | undefined {
  const moved = [received > 0 && `received ${count(received, "file")}`, sent > 0 && `sent ${count(sent, "file")}`];
  const summary = `Synced with ${remote}: ${moved.filter(Boolean).join(", ") || "nothing had changed"}.`;
  if (toConfirm) return received > 0 ? summary : undefined;
  return isAuto ? `${summary} The working loop syncs by itself.` : summary;
}

export function sharingWarning(remote: string): string {
  return `Everyone who can read ${remote} will see these notes, their logs, and every later version of them.`;
}

function confirmationText({ remote, toConfirm = [] }: SyncResult): string {
  const listed = ({ folder, files }: SharedFolder): string =>
    `${folder}/ (${count(files.total, "file")})\n${bullets(files, (path) => path)}`;
  return paragraphs("Nothing is pushed yet. This would go:", ...toConfirm.map(listed), sharingWarning(remote));
}

import type { Host } from "../host";

/** Waits for an operation that adds a note, and has the open views bring that note into view. */
export async function showAdded({ selection }: Host, adding: Promise<{ id: string }>): Promise<void> {
  selection.markAdded((await adding).id);
}

import { addRecord, readRecords } from "./config-folder";

export const PAIRS_FILE = "vaults.jsonl";

/** Whether the user has set up this code with this vault, so that each may lead to the other. Both are real paths. */
export function arePaired(code: string, vault: string): boolean {
  return readRecords(PAIRS_FILE).some((pair) => pair.code === code && pair.vault === vault);
}

/** False if the configuration folder can't be written, as in a sandbox. */
export function pair(code: string, vault: string): boolean {
  try {
    if (!arePaired(code, vault)) addRecord(PAIRS_FILE, { code, vault });
    return true;
  } catch {
    return false;
  }
}

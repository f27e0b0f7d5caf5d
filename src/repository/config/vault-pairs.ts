import { hasIdentity, repositoryIdentity } from "../repository-identity";
import { addRecord, readRecords } from "./config-folder";

const PAIRS_FILE = "vaults.jsonl";

/** Whether the user has set up this code with this vault, so that each may lead to the other. Both are real paths. */
export function arePaired(code: string, vault: string): boolean {
  return readRecords(PAIRS_FILE).some(
    (pair) =>
      pair.code === code &&
      pair.vault === vault &&
      // Somebody else's repository may since have been cloned to either path.
      hasIdentity(code, pair.codeIdentity) &&
      hasIdentity(vault, pair.vaultIdentity),
  );
}

/** False if the configuration folder can't be written, as in a sandbox. */
export function pair(code: string, vault: string): boolean {
  try {
    if (arePaired(code, vault)) return true;
    const identities = { codeIdentity: repositoryIdentity(code), vaultIdentity: repositoryIdentity(vault) };
    addRecord(PAIRS_FILE, { code, vault, ...identities });
    return true;
  } catch {
    return false;
  }
}

import { inMainCheckout } from "../checkout";
import { repositoryIdentity } from "../repository-identity";
import { addRecord, readRecords } from "./config-folder";

const TRUST_FILE = "trusted-commands.jsonl";

/** Linked worktrees share their repository's trust. A later clone at the same path does not inherit it. */
function repositoryAt(root: string): { code: string; repository: string } {
  return { code: inMainCheckout(root), repository: repositoryIdentity(root) };
}

export function isTrusted(root: string, command: string): boolean {
  const { code, repository } = repositoryAt(root);
  return readRecords(TRUST_FILE).some(
    (record) => record.code === code && record.repository === repository && record.command === command,
  );
}

export function trust(root: string, command: string): void {
  if (!isTrusted(root, command)) addRecord(TRUST_FILE, { ...repositoryAt(root), command });
}

import { hasIdentity, repositoryIdentity } from "../repository-identity";
import { addRecord, readRecords } from "./config-folder";

const SHARING_FILE = "shared-vaults.jsonl";

/** How the user has chosen to share a vault. It is kept outside the vault, so that no clone or fetch can change it. */
export interface SharingSettings {
  /** A URL or an absolute path. */
  readonly remote: string;
  /** The repository whose git settings, such as credentials, are used. */
  readonly code: string;
  /** The project folders that the user said yes to, and those that came from the remote. */
  readonly folders: readonly string[];
  /** The user has said yes to a first push. */
  readonly mayPush: boolean;
  readonly isAuto: boolean;
  /** An agent fetched the plan, and no person has set sharing up since. */
  readonly isSetUpByAgent?: boolean;
}

/** Undefined while sharing is off. The last record for a vault counts. */
export function sharingSettings(vault: string): SharingSettings | undefined {
  const record = recordFor(vault);
  const settings = settingsIn(record);
  // Somebody else's repository may since have been cloned to this path.
  return settings && hasIdentity(vault, record?.identity) ? settings : undefined;
}

/** The settings of an earlier vault at this path, which no person has replaced or turned off. They allow nothing. */
export function endedSharing(vault: string): SharingSettings | undefined {
  const isCurrent = (record: Record<string, unknown>): boolean => hasIdentity(vault, record.identity);
  // An agent's fetch shares no claims, so it doesn't make up for what ended.
  const record = recordsFor(vault).findLast((each) => !(each.isSetUpByAgent === true && isCurrent(each)));
  const settings = settingsIn(record);
  return record && settings && !isCurrent(record) ? settings : undefined;
}

/** For a plan that is restored at another path. A record without an identity fits no vault, so it allows nothing. */
export function carryEndedSharing(from: string, to: string): void {
  const ended = endedSharing(from);
  if (ended && !wasShared(to)) addRecord(SHARING_FILE, { vault: to, ...ended });
}

/** Whether notes in the vault may have come from a remote, also if sharing has been turned off since. */
export function wasShared(vault: string): boolean {
  return recordFor(vault) !== undefined;
}

/** Undefined turns sharing off. */
export function saveSharingSettings(vault: string, settings: SharingSettings | undefined): void {
  addRecord(SHARING_FILE, { vault, identity: repositoryIdentity(vault), ...settings });
}

function recordFor(vault: string): Record<string, unknown> | undefined {
  return recordsFor(vault).at(-1);
}

function recordsFor(vault: string): Record<string, unknown>[] {
  return readRecords(SHARING_FILE).filter((record) => record.vault === vault);
}

function settingsIn({ remote, code, folders, mayPush, isAuto, isSetUpByAgent }: Record<string, unknown> = {}):
  SharingSettings | undefined {
  if (typeof remote !== "string" || typeof code !== "string" || !Array.isArray(folders)) return undefined;
  return {
    remote,
    code,
    folders: folders.map(String),
    mayPush: mayPush === true,
    isAuto: isAuto === true,
    isSetUpByAgent: isSetUpByAgent === true,
  };
}

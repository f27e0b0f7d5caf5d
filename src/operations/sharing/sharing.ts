import type { Named } from "../../domain/phrase";
import type { Plan } from "../../domain/plan/plan";
import type { WithSideEffects } from "../../domain/side-effects";
import type { VaultIndex } from "../../store/vault-index";
import type { Session } from "../session";
import type { Truncated } from "../text-format";

/** Sharing a vault's plans through git. It exists wherever there is git, also while nothing is shared. */
export interface Sharing {
  /** Cheap enough for every call. `auto` is for the given project folder, or for any. */
  mode(folder?: string): "off" | "manual" | "auto";
  /** How to get back to the team's plan, if sharing ended because the vault was deleted or replaced. */
  endedText(): Promise<string | undefined>;
  /** The rest is loaded on first use. */
  load(): Promise<SyncEngine>;
}

export interface SyncEngine {
  /** Refuses if the remote can't be reached. */
  sync(session: Session, request: SyncRequest): Promise<SyncResult>;
  /** Turns sharing off, and returns the remote that was used. */
  stop(session: Session): string | undefined;
  /** For the working loop: a failure is a notice, and not an error. `first` is the step that is sure to be needed. */
  syncInLoop(session: Session, first: "fetch" | "push"): Promise<void>;
  /** Runs `start` on the remote's latest plan and pushes its change. If another machine was first, it runs again. */
  claim<T extends WithSideEffects>(session: Session, start: () => Promise<T>): Promise<Claimed<T>>;
  /** Asks no remote. Call it within a read of the store. Undefined if the plan is not shared. */
  status(index: VaultIndex, plan: Plan): Promise<SharingStatus | undefined>;
}

/** `provisional` is why the claim could not be pushed. */
export type Claimed<T> = T & { readonly provisional?: string };

export interface SyncRequest {
  /** A URL, a path, or the name of one of the code's remotes. */
  readonly remote?: string;
  readonly auto?: boolean;
  /** The project to share, if it isn't yet. */
  readonly pid?: string;
  /** A person's yes to sharing these folders, which an earlier result listed. */
  readonly confirm?: readonly string[];
}

export interface SharedFolder {
  readonly folder: string;
  readonly files: Truncated<string>;
}

export interface SyncResult {
  /** Without any password. */
  readonly remote: string;
  readonly isAuto: boolean;
  /** How many files changed here, and on the remote. */
  readonly received: number;
  readonly sent: number;
  /** What the sync did or left undone, beyond passing on changes. */
  readonly remarks: readonly string[];
  /** Nothing was pushed, since a person has to say yes to these first. */
  readonly toConfirm?: readonly SharedFolder[];
}

export interface SharingStatus {
  readonly remote: string;
  readonly isAuto: boolean;
  /** The command line that syncs it. */
  readonly command: string;
  /** When the remote was last reached and its changes were merged. */
  readonly time?: string;
  /** Why the last sync failed. */
  readonly failure?: string;
  /** The notes that were changed here since. A deleted note, or another file, has its name for an id. */
  readonly unshared: Truncated<Named>;
}

import type { Caller } from "../domain/claims";
import type { Plan } from "../domain/plan/plan";
import type { NoticeCursor } from "../store/notices";
import type { Store } from "../store/store";
import type { Survey } from "./reconcile/survey";

/** Everything an operation may use. What is optional exists only where there is a shell. */
export interface Session {
  readonly store: Store;
  readonly caller: Caller;
  readonly state: CallerState;
  /** The vault's absolute path. */
  readonly vaultPath?: string;
  readonly workspace?: Workspace;
  /** Aborted when the caller stops waiting. */
  readonly signal?: AbortSignal;
  readonly progress?: (done: number, total: number, message: string) => void;
}

/** What is remembered about one caller between its calls. */
export interface CallerState {
  readonly notices: NoticeCursor;
  /** The changed requirements that it was told of, each with its task and wording. */
  readonly toldFlags: Set<string>;
  /** The task that it was last offered, and the part of the plan that it had asked for. */
  offer?: { readonly task: string; readonly under: string };
}

export function newSession(parts: Omit<Session, "state">): Session {
  return { ...parts, state: { notices: parts.store.notices.cursor(), toldFlags: new Set() } };
}

/** Where the caller's code is. */
export interface Workspace {
  /** The `repo` of a new project. */
  readonly repo: string | undefined;
  /** Whether the project's `repo` is the caller's own. */
  isFor(plan: Plan): boolean;
  codeOf(plan: Plan): Code;
  /** Makes the vault if there is none, and answers with what it did. */
  prepareVault(): Promise<string[]>;
}

/** A project's code, in the caller's own worktree. It is only ever read. */
export interface Code {
  readonly root: string;
  /** Undefined outside git. */
  head(): Promise<{ branch?: string; commit?: string } | undefined>;
  /** The commits since `commit`, and the files changed since then and since `time`, committed or not. */
  workSince(
    commit: string,
    time?: number,
  ): Promise<{ commits: string[]; files: string[]; deleted: string[] } | undefined>;
  /** Undefined outside git. */
  survey(): Promise<Survey | undefined>;
}

export function absolutePath(session: Session, path: string): string {
  return session.vaultPath === undefined ? path : `${session.vaultPath}/${path}`;
}

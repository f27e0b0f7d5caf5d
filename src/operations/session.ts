import type { ChangeScope, ChangeSet } from "../domain/change-set";
import type { Caller } from "../domain/claims";
import type { Plan } from "../domain/plan/plan";
import type { NoticeCursor } from "../store/notices";
import type { Store } from "../store/store";
import type { GitSnapshot } from "./reconcile/git-snapshot";

/** Everything an operation may use. What is optional exists only where there is a shell. */
export interface Session {
  readonly store: Store;
  readonly caller: Caller;
  readonly state: CallerState;
  /** The states of all the callers on this connection, by name. Subagents share one. */
  readonly states: Map<string, CallerState>;
  /** The id of the workflow whose orchestrator started the caller. */
  readonly workflow?: string;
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
  /** What it has been told about its tasks, so that nothing is said twice. */
  readonly told: Set<string>;
  /** The absolute paths of the files that its own tool calls changed, where hooks report them. */
  editedFiles?: Set<string>;
  /** The task that it was last offered, and the part of the plan that it had asked for. */
  offer?: { readonly task: string; readonly under?: string };
}

const MOST_CALLERS = 500;

const newState = (store: Store): CallerState => ({ notices: store.notices.cursor(), told: new Set() });

export function newSession(parts: Omit<Session, "state" | "states">): Session {
  const state = newState(parts.store);
  return { ...parts, state, states: new Map([[parts.caller.name, state]]) };
}

/** The session of the subagent that calls under this name, with a state of its own. */
export function forAgent(session: Session, agent: string | undefined): Session {
  // The log takes a name to end at the first colon.
  const name = agent
    ?.replace(/[\s:]+/g, " ")
    .trim()
    .slice(0, 80);
  if (!name || name === session.caller.name) return session;
  const { states, store, caller } = session;
  const state = states.get(name) ?? newState(store);
  states.delete(name);
  states.set(name, state);
  if (states.size > MOST_CALLERS) states.delete(states.keys().next().value!);
  return { ...session, caller: { ...caller, name }, state };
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

export interface Head {
  readonly branch?: string;
  readonly commit?: string;
}

/** A project's code, in the caller's own worktree. It is only ever read. */
export interface Code {
  readonly root: string;
  /** A file's path from `root`, with forward slashes, however it is spelled and in whichever worktree. */
  pathOf(file: string): string;
  /** Undefined outside git. */
  head(): Promise<Head | undefined>;
  /** The commits since `commit`, and the files changed since then and since `time`, committed or not. */
  workSince(
    commit: string,
    time?: number,
  ): Promise<{ commits: string[]; files: string[]; deleted: string[] } | undefined>;
  /** Undefined outside git. Refuses a base that git doesn't know. */
  changesIn(scope: ChangeScope): Promise<ChangeSet | undefined>;
  /** A digest of all tracked and unignored files, which committing them doesn't change. Undefined outside git. */
  fingerprint(): Promise<string | undefined>;
  /** Undefined outside git. */
  survey(): Promise<GitSnapshot | undefined>;
}

export function absolutePath(session: Session, path: string): string {
  return session.vaultPath === undefined ? path : `${session.vaultPath}/${path}`;
}

import { setBounded } from "../domain/bounded-collections";
import type { ChangeScope, ChangeSet, FileVersions } from "../domain/change-set";
import type { Caller } from "../domain/claims";
import { digest } from "../domain/ids";
import type { Plan } from "../domain/plan/plan";
import type { NoticeCursor } from "../store/notices";
import type { Store } from "../store/store";
import type { VaultIndex } from "../store/vault-index";
import type { Commands } from "./checks/commands";
import type { NoteHistory } from "./digest/revisions";
import type { GitSnapshot } from "./reconcile/git-snapshot";
import type { DiffQuery, TaskDiff } from "./review/task-diff";
import type { BranchHistory, RunLauncher, RunQuery, RunRepository } from "./run/run-repository";
import type { Sharing } from "./sharing/sharing";
import type { Work, WorkQuery } from "./work/work-query";
import type { Checkpoint } from "./work/work-record";

/** Everything an operation may use. What is optional exists only where there is a shell. */
export interface Session {
  readonly store: Store;
  readonly caller: Caller;
  readonly state: CallerState;
  /** The states of all the callers on this connection, by name. An agent's subagents share its connection. */
  readonly states: Map<string, CallerState>;
  /** The names that running subagents have given themselves, by their ids. */
  readonly subagentNames: Map<string, string>;
  /** Who is about to make each tool call, by the call's id. A hook tells this, since the call itself doesn't. */
  readonly announcedCalls: Map<string, Origin>;
  /** The id of the workflow whose orchestrator started the caller. */
  readonly workflow?: string;
  /** The vault's absolute path. */
  readonly vaultPath?: string;
  readonly workspace?: Workspace;
  /** Where there is git but no workspace, as in Obsidian on a desktop. */
  readonly loadCode?: (plan: Plan) => Promise<ReadableCode>;
  /** Only for the page of `serve`. */
  readonly launcher?: RunLauncher;
  /** How far behind the files a read may be, for a caller that is told of each change and then asks again. */
  readonly maxAgeMs?: number;
  /** Missing where there is no git. */
  readonly sharing?: Sharing;
  /** The proposal that this call carries out, and who accepted it. */
  readonly acceptance?: { readonly proposal: string; readonly by: Caller };
  /** Aborted when the caller stops waiting. */
  readonly signal?: AbortSignal;
  readonly progress?: (done: number, total: number, message: string) => void;
}

/** Which agent a hook is about, and where it works. */
export interface Origin extends Pick<Caller, "conversation" | "subagent"> {
  readonly folder?: string;
}

/** What is remembered about one caller between its calls. */
export interface CallerState {
  readonly notices: NoticeCursor;
  /** What it has been told about its tasks, so that nothing is said twice. */
  readonly told: Set<string>;
  /** The absolute paths of the files that its own tool calls changed, where hooks report them. */
  readonly editedFiles: Set<string>;
  /** Settles when the work that its hooks left running is done. */
  background?: Promise<unknown>;
  /** Whether its turn has been found free of violations since its latest shell command. */
  lastCommand?: { brokeNothing: boolean };
  /** The files that broke a rule when it last tried to finish a task that it had not started. */
  refused?: { readonly task: string; readonly paths: ReadonlySet<string> };
  /** Stops the checks that repeat during its turn. */
  stopPolling?: () => void;
  /** The task that it was last offered, and the part of the plan that it had asked for. */
  offer?: { readonly task: string; readonly under?: string };
}

const MAX_CALLERS = 500;

function newState(store: Store): CallerState {
  return { notices: store.notices.cursor(), told: new Set(), editedFiles: new Set() };
}

export function newSession(parts: Omit<Session, "state" | "states" | "subagentNames" | "announcedCalls">): Session {
  const state = newState(parts.store);
  const states = new Map([[parts.caller.name, state]]);
  return { ...parts, state, states, subagentNames: new Map(), announcedCalls: new Map() };
}

/** The session of the subagent that calls under this name, with a state of its own. */
export function forAgent(session: Session, agent: string | undefined): Session {
  const name = cleanName(agent);
  if (!name || name === session.caller.name) return session;
  const { states, store, caller } = session;
  const state = states.get(name) ?? newState(store);
  setBounded(states, name, state, MAX_CALLERS);
  return { ...session, caller: { ...caller, name }, state };
}

/** For a tool's `agent` argument. A subagent that hooks have identified keeps that name, and shares it with no other. */
export function forNamedAgent(session: Session, agent: string | undefined): Session {
  const { subagentNames, caller } = session;
  const name = cleanName(agent);
  if (!name || caller.subagent === undefined) return forAgent(session, name);
  const isTaken = [...subagentNames].some(([id, other]) => other === name && id !== caller.subagent);
  if (isTaken) return session;
  setBounded(subagentNames, caller.subagent, name, MAX_CALLERS);
  return forAgent(session, name);
}

/** The session of the agent that a hook describes, in the worktree where it works. */
export function forOrigin(connection: Session, { conversation, subagent, folder }: Origin): Session {
  const { caller, subagentNames } = connection;
  const name = subagent && (subagentNames.get(subagent) ?? `${caller.name}-${digest(subagent).slice(0, 6)}`);
  const session = forAgent(connection, name);
  const workspace = folder ? connection.workspace?.inWorktreeOf(folder) : connection.workspace;
  const worktree = workspace?.worktree ?? caller.worktree;
  return { ...session, workspace, caller: { ...session.caller, conversation, subagent, worktree } };
}

/** The log takes a name to end at the first colon. */
function cleanName(typed: string | undefined): string | undefined {
  return typed
    ?.replace(/[\s:]+/g, " ")
    .trim()
    .slice(0, 80);
}

/** Where the caller's code is. */
export interface Workspace {
  /** The `repo` of a new project. */
  readonly repo: string | undefined;
  /** The caller's checkout, or its working folder outside git. */
  readonly worktree: string;
  /** The workspace for a folder in any worktree of the same repository. For any other folder, this one. */
  inWorktreeOf(folder: string): Workspace;
  /** A relative path is taken from `folder`. */
  file(path: string, folder?: string): DiskFile;
  /** Whether the project's `repo` is the caller's own. */
  isFor(plan: Plan): boolean;
  codeOf(plan: Plan): Code;
  /** Makes the vault if there is none, and returns what it did. */
  prepareVault(): Promise<string[]>;
  /** Says which safety copy has a plan for this code that `index` lacks, and how to get it back. */
  vanishedPlan(index: VaultIndex): Promise<MissingPlan | undefined>;
  /** Says that a remote of this code carries a plan, and how to fetch it. */
  teamPlan(): Promise<MissingPlan | undefined>;
}

/** A plan that this code has, and that is not in its vault. */
export interface MissingPlan {
  /** Where it is. */
  readonly cause: string;
  /** What leads up to `command`, worded for an agent and for a person. */
  readonly fix?: string;
  readonly advice?: string;
  /** The shell command that gets it. */
  readonly command?: string;
  /** What is left to do after `command`, with a command of its own. */
  readonly nextStep?: string;
}

/** A file that an agent's own tools read or change. It may not exist. */
export interface DiskFile {
  /** Absolute. */
  readonly path: string;
  /** Its path in the vault, also if it is a worktree's copy of a file there. */
  pathInVault(): string | undefined;
  /** As a file or a folder. */
  exists(): boolean;
  /** Undefined unless it is a plain file that can be read. */
  text(): string | undefined;
  /** When it last changed. For a deleted file, when its folder did. */
  changeTime(): number;
}

export interface Head {
  readonly branch?: string;
  readonly commit?: string;
}

/** A project's code, in the caller's own worktree. Only its `commands` may change it. */
export interface Code {
  readonly root: string;
  /** Undefined if the project's `repo` may not be reached. */
  readonly commands: Commands | undefined;
  /** A file's path from `root`, with forward slashes, however it is spelled and in whichever worktree. */
  pathOf(file: string): string;
  /** The same, but undefined for a file that is outside the code or in the vault. */
  sourcePathOf(file: string): string | undefined;
  /** Undefined outside git. */
  head(): Promise<Head | undefined>;
  /** The worktree as it is now, to compare it with later. Undefined outside git. */
  checkpoint(): Promise<Checkpoint | undefined>;
  /** A task's commits and changes. Undefined outside git. */
  work(query: WorkQuery): Promise<Work | undefined>;
  /** Undefined outside git. Refuses a base that git doesn't know. */
  changesIn(scope: ChangeScope): Promise<ChangeSet | undefined>;
  /** A task's changes, line by line. Undefined outside git. */
  diff(query: DiffQuery): Promise<TaskDiff | undefined>;
  /** The files that differ from a commit, by default HEAD. None outside git. */
  versionsSince(commit?: string): Promise<FileVersions[]>;
  /** What commits on other branches did to some files, up to a time. None outside git. */
  versionsOnOtherBranches(paths: readonly string[], until: number): Promise<FileVersions[]>;
  /** What was committed to some files in this worktree after `from`, up to `to` or else HEAD. None outside git. */
  versionsInOwnCommits(paths: readonly string[], from: string, to?: string): Promise<FileVersions[]>;
  /** A digest of all tracked and unignored files, which committing them doesn't change. Undefined outside git. */
  fingerprint(): Promise<string | undefined>;
  /** Those of the ids that a test file mentions. Undefined outside git. */
  mentionedInTests(ids: readonly string[]): Promise<Set<string> | undefined>;
  /** What git knows of the notes in a folder of the vault, from a time on. Undefined if it tracks none of them. */
  noteHistory(folder: string, since: number): Promise<NoteHistory | undefined>;
  /** The history and branches, for reconcile. Undefined outside git. */
  snapshot(): Promise<GitSnapshot | undefined>;
  /** The branches that runs start from and write. Undefined outside git. */
  runRepository(query: RunQuery): Promise<RunRepository | undefined>;
  /** The commits of those of some local branches that exist. Undefined outside git. */
  historyOf(branches: readonly string[]): Promise<BranchHistory | undefined>;
  /** The full hashes of those commits that the repository has. None outside git. */
  knownCommits(hashes: readonly string[]): Promise<string[]>;
  /** `vault-architect` with these arguments and this vault, as a line to paste into a shell. */
  commandLine(args: readonly string[]): string;
}

/** A project's code, for a caller that only looks at it. */
export interface ReadableCode extends Omit<Code, "commands"> {
  readonly commands: (Pick<Commands, "isTrusted"> & Partial<Pick<Commands, "trustCommand">>) | undefined;
}

/** Undefined on a device with no git, such as a phone. */
export async function readableCodeOf(session: Session, plan: Plan): Promise<ReadableCode | undefined> {
  return session.workspace?.codeOf(plan) ?? session.loadCode?.(plan);
}

export function absolutePath(session: Session, path: string): string {
  return session.vaultPath === undefined ? path : `${session.vaultPath}/${path}`;
}

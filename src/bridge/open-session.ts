import { flushFileSystem } from "../disk/bulk-flush";
import { DiskStorage } from "../disk/disk-storage";
import type { DiskWatcher } from "../disk/disk-watcher";
import { loginName } from "../disk/login-name";
import { thisMachine } from "../disk/machine";
import { thisProcess } from "../disk/processes";
import type { Caller } from "../domain/claims";
import { newSession, type Session } from "../operations/session";
import { checkoutOf } from "../repository/checkout";
import type { Location } from "../repository/locate-vault";
import { repositoryIdentity } from "../repository/repository-identity";
import { keepSafetyCopy } from "../repository/safety-copy/requests";
import { sharingOf } from "../repository/sync/sharing";
import { Store } from "../store/store";
import { startSafetyCopy } from "./process/start-safety-copy";
import { workspaceAt } from "./workspace";

export interface SessionOptions {
  /** `agent` is the MCP server, and `hook` an agent's hook. A `shell` command is a person's, unless an agent ran it. */
  readonly role: "agent" | "hook" | "shell" | "person" | "orchestrator";
  /** By default the user's login name, or for an agent "claude". */
  readonly name?: string;
  /** For a long-running process. A single command doesn't need one. */
  readonly watcher?: DiskWatcher;
  /** It never syncs, since that writes notes. */
  readonly isReadOnly?: boolean;
  /** Git may ask a person at the terminal for a password. */
  readonly mayPrompt?: boolean;
}

export function openSession(location: Location, options: SessionOptions): Session {
  const { vault, code } = location;
  const caller = { ...callerOf(options), worktree: code, repository: repositoryAt(code) };
  const machine = Object.assign(thisMachine(vault), { repositoryAt });
  const store = new Store(new DiskStorage(vault, flushFileSystem), machine, options.watcher);
  const mayPrompt = options.mayPrompt && caller.role !== "agent";
  const sharing = sharingOf({ vault, code: location.mainCode, mayPrompt, lock: () => machine.lockSync() });
  keepSafetyCopy(store, vault, () => startSafetyCopy(location));
  return newSession({
    store,
    caller,
    workflow: (caller.role === "agent" && process.env.ARCHITECT_WORKFLOW) || undefined,
    vaultPath: vault,
    sharing: options.isReadOnly ? undefined : sharing,
    workspace: workspaceAt(location, (message) => store.notices.add(message)),
  });
}

/** For a run: the session of the agent that it starts in one of its worktrees, on the run's own store. */
export function sessionInWorktree(
  session: Session,
  place: Pick<Location, "code" | "mainCode">,
  { name, task }: Pick<Caller, "name" | "task">,
): Session {
  const { store, vaultPath } = session;
  const where = { worktree: place.code, repository: repositoryAt(place.code) };
  const caller: Caller = { role: "agent", name, process: thisProcess(), isUnattended: true, task, ...where };
  const workspace = workspaceAt({ ...place, vault: vaultPath! }, (message) => store.notices.add(message));
  return newSession({ ...session, caller, workspace });
}

/** The environment tells an agent's command from a person's. That guards against accidents, not attackers. */
function callerOf({ role, name }: SessionOptions): Caller {
  const { CLAUDECODE, ARCHITECT_NODE, ARCHITECT_AGENT, ARCHITECT_ROLE, ARCHITECT_WORKFLOW } = process.env;
  const isUnattended = Boolean(ARCHITECT_NODE || ARCHITECT_ROLE || (role === "agent" && ARCHITECT_WORKFLOW));
  if (role === "agent" || role === "hook" || (role === "shell" && (CLAUDECODE || isUnattended))) {
    return {
      role: "agent",
      name: ARCHITECT_AGENT || (name ?? "claude"),
      process: role === "agent" ? thisProcess() : undefined,
      isUnattended,
      task: ARCHITECT_NODE || undefined,
    };
  }
  return { role: role === "person" ? role : "shell", name: name ?? loginName() };
}

/** None outside git, so that a task survives its own `git init`. */
function repositoryAt(folder: string): string | undefined {
  return checkoutOf(folder) && repositoryIdentity(folder);
}

import { existsSync } from "node:fs";
import { isInside, nameOf } from "../../domain/paths";
import { messageOf, Refusal } from "../../domain/refusal";
import { named } from "../../operations/find-notes";
import type { Session } from "../../operations/session";
import type { SyncEngine } from "../../operations/sharing/sharing";
import { truncate } from "../../operations/text-format";
import { bridgeCommand } from "../bridge-command";
import { endedSharing, saveSharingSettings, sharingSettings, type SharingSettings } from "../config/shared-vaults";
import { filesOfBase } from "./base-files";
import { differingPaths, isInFolders, readProjectFiles } from "./project-files";
import { BRANCH, Remote, RemoteRefusal, withoutPassword } from "./remote";
import { requestedSync } from "./requested-sync";
import { personRefusal, requireApartFromCode, settingsFor } from "./set-up";
import { SharedClaim, StartRefusal } from "./shared-claim";
import { MovedProjectRefusal, wasInOtherFolder } from "./shared-folders";
import type { SharingPlace } from "./sharing";
import { SyncRun } from "./sync-run";
import { readSyncState } from "./sync-state";

/** How long one fetch or push may take: within a tool call, and when somebody asked for the sync. */
const LOOP_SECONDS = 10;
const REQUEST_SECONDS = 60;
/** After a remote has kept a call waiting, only claims try it for this long. */
const REST_MS = 60_000;
const FAILURE_KEY = "sync failed";

export function syncEngine(place: SharingPlace): SyncEngine {
  const { vault } = place;
  let latest: Remote | undefined;
  /** Kept, since it caches git's settings and listings. */
  const remoteOf = (settings: SharingSettings): Remote =>
    latest?.source.remote === settings.remote ? latest : (latest = new Remote(vault, settings));
  const limitMs = (seconds: number): number => (Number(process.env.ARCHITECT_SYNC_SECONDS) || seconds) * 1000;

  /** Runs the steps of a sync under the sync lock, and records how they ended. */
  async function locked<T>(
    { store }: Session,
    getSettings: () => SharingSettings | Promise<SharingSettings>,
    timeoutMs: number | undefined,
    steps: (run: SyncRun) => Promise<T>,
  ): Promise<T> {
    await store.machine.refresh();
    const lock = await place.lock();
    try {
      // Another process may have changed them while this one waited.
      const settings = await getSettings();
      const run = new SyncRun(vault, store, remoteOf(settings), settings, timeoutMs);
      try {
        await run.recover();
        const result = await steps(run);
        if (run.state.failure) run.save({ failure: undefined });
        return result;
      } catch (error) {
        const wasSlow = error instanceof RemoteRefusal && error.isTimedOut;
        if (!(error instanceof StartRefusal || error instanceof Skipped))
          run.save({ failure: { time: new Date().toISOString(), reason: reasonOf(error), wasSlow } });
        throw error;
      }
    } finally {
      lock.release();
    }
  }

  /** Returns why it failed, if it did. It is skipped if the remote has kept a call waiting since `restSince`. */
  async function inLoop(
    session: Session,
    restSince: number,
    steps: (run: SyncRun) => Promise<void>,
  ): Promise<string | undefined> {
    const getSettings = (): SharingSettings => {
      const settings = sharingSettings(vault);
      if (!settings?.isAuto || !settings.mayPush) throw new Skipped("Syncing was turned off.");
      return settings;
    };
    try {
      await locked(session, getSettings, limitMs(LOOP_SECONDS), async (run) => {
        const { failure } = run.state;
        if (failure?.wasSlow && Date.parse(failure.time) >= restSince) throw new Skipped(failure.reason);
        await steps(run).finally(() => run.remarks.forEach((remark) => session.store.notices.add(remark)));
      });
      return undefined;
    } catch (error) {
      if (error instanceof StartRefusal) throw error.cause;
      return reasonOf(error);
    }
  }

  return {
    async sync(session, request) {
      const timeoutMs = place.mayPrompt ? undefined : limitMs(REQUEST_SECONDS);
      const settings = await settingsFor(place, session, request);
      const isNew = !existsSync(vault);
      // A mistyped remote must leave no empty vault behind.
      if (isNew && !(await remoteOf(settings).fetch(timeoutMs))) {
        const cause = `There is no plan here, and ${withoutPassword(settings.remote)} has no branch ${BRANCH}.`;
        throw new Refusal("not-found", cause);
      }
      if (isNew) await session.workspace?.prepareVault();
      const current = (): SharingSettings => {
        const saved = sharingSettings(vault);
        return saved?.remote === settings.remote ? saved : settings;
      };
      const result = await locked(session, current, timeoutMs, async (run) => {
        await requireApartFromCode(place, run);
        return requestedSync(session, run, request);
      });
      return isNew ? { ...result, remarks: [`Made the vault ${vault}`, ...result.remarks] } : result;
    },

    stop({ caller }) {
      if (caller.role === "agent") throw personRefusal("turn sharing off");
      const settings = sharingSettings(vault) ?? endedSharing(vault);
      if (settings) saveSharingSettings(vault, undefined);
      return settings && withoutPassword(settings.remote);
    },

    async syncInLoop(session, first) {
      const failure = await inLoop(session, Date.now() - REST_MS, async (run) => {
        if (first === "fetch" || !(await run.mayPushFirst())) await run.pull();
        await run.pushUntilDone();
      });
      // Said once, until a sync has worked again.
      const { told } = session.state;
      if (failure === undefined) told.delete(FAILURE_KEY);
      else if (!told.has(FAILURE_KEY)) {
        told.add(FAILURE_KEY);
        session.store.notices.add(`The plan could not be synced: ${failure} Go on: later calls share your changes.`);
      }
    },

    async claim(session, start) {
      const claim = new SharedClaim(session, start);
      const failure = await inLoop(session, Date.now(), (run) => claim.push(run));
      const result = await claim.result().catch((error: StartRefusal) => Promise.reject(error.cause as Error));
      const settings = failure === undefined ? undefined : sharingSettings(vault);
      if (!settings) return result;
      const { base } = readSyncState(vault, settings.remote);
      const isUnpushed = await claim.isUnpushed(remoteOf(settings).repository, base);
      return isUnpushed ? { ...result, provisional: failure } : result;
    },

    async status(index, plan) {
      const settings = sharingSettings(vault);
      if (!settings) return undefined;
      const projectFolders = [...index.projects.keys()];
      const isShared = isInFolders(`${plan.folder}/`, settings.folders);
      if (!isShared && settings.folders.every((folder) => index.projects.has(folder))) return undefined;
      const { repository } = remoteOf(settings);
      const { base, time, failure } = readSyncState(vault, settings.remote);
      const shared = await filesOfBase(repository, base).catch(() => new Map<string, string>());
      if (!isShared && !(await wasInOtherFolder(repository, shared, projectFolders, plan.project.id))) return undefined;
      const local = await readProjectFiles(vault, index, [plan.folder]);
      const paths = differingPaths(shared, local.ids).filter(
        (path) => isInside(path, plan.folder) && !local.isUnreadable(path),
      );
      const unshared = truncate(paths, 10, (path) => {
        const item = plan.at(path);
        return item ? named(item) : { id: nameOf(path), title: nameOf(path) };
      });
      return {
        remote: withoutPassword(settings.remote),
        isAuto: settings.isAuto,
        command: bridgeCommand("sync"),
        time,
        failure: isShared ? failure?.reason : new MovedProjectRefusal(plan.folder).message,
        unshared,
      };
    },
  };
}

/** A sync of the working loop that was not tried. */
class Skipped extends Error {}

function reasonOf(error: unknown): string {
  return error instanceof RemoteRefusal ? error.reason : messageOf(error);
}

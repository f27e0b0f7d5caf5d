import { setTimeout } from "node:timers";
import type { Named } from "../../domain/phrase";
import { Refusal } from "../../domain/refusal";
import { pathsOf } from "../../store/edit";
import type { Store } from "../../store/store";
import type { VaultIndex } from "../../store/vault-index";
import { saveSharingSettings, type SharingSettings } from "../config/shared-vaults";
import { applyIncoming, metadataOf } from "./apply-incoming";
import { baseFromHistory, filesOfBase, sharedIn } from "./base-files";
import { differingPaths, isInFolders, readProjectFiles, type FileIds, type ProjectFiles } from "./project-files";
import { BRANCH, type Remote, type RemoteRefusal } from "./remote";
import { chooseFolders, type Projects, type SharedFolders } from "./shared-folders";
import { readSyncState, writeSyncState, type Base, type SyncState } from "./sync-state";

/** Other machines pushed first, again and again. */
export class BusyRefusal extends Refusal {
  constructor() {
    super("stale", "The remote is too busy: other machines kept pushing first. Try again.");
  }
}

/** The longest that a sync goes on after losing races, so that a tool call is answered before its client gives up. */
const RETRY_MS = 30_000;
const MAX_PAUSE_MS = 2_000;
/** A push also fails while another holds the branch's lock, before the branch has moved. */
const MAX_FAILURES_WITHOUT_MOVE = 3;
const MAX_PUSHING = 50;

/**
 * The steps of one sync, for the holder of the sync lock. The branch is a single line of commits: each push is one
 * commit on top of the remote's latest, so git's own check of the branch decides who was first.
 */
export class SyncRun {
  received = 0;
  sent = 0;
  readonly remarks: string[] = [];
  readonly lostClaims: Named[] = [];
  folders: SharedFolders | undefined;
  /** The shared files, as they were last read. */
  lastRead: ProjectFiles | undefined;
  state: SyncState;
  private hasRead = false;
  /** The remote's latest commit, as of the last fetch. */
  private tip: string | undefined;
  /** Whether the base is no ancestor of the tip. */
  private isRewritten = false;
  private lastPush: { refusal: RemoteRefusal; ms: number } | undefined;
  private retries = 0;
  private failuresWithoutMove = 0;
  private readonly startedAt = performance.now();

  constructor(
    private readonly vault: string,
    private readonly store: Store,
    private readonly remote: Remote,
    public settings: SharingSettings,
    private readonly timeoutMs: number | undefined,
  ) {
    this.state = readSyncState(vault, settings.remote);
  }

  /** Finds out whether the merge of a killed sync reached the vault. */
  async recover(): Promise<void> {
    const { merging } = this.state;
    if (!merging) return;
    const entry = await this.read(() => this.store.journal.find(merging.change));
    if (!entry) return this.save({ merging: undefined });
    // A note that was edited between the kill and the repair lacks the remote's changes.
    const { skipped = [], edits = [] } = entry;
    const missed = new Set([...skipped, ...pathsOf(edits.filter(({ to }) => to && skipped.includes(to.path)))]);
    const behind = [...merging.base.behind, ...merging.before.filter(([path]) => missed.has(path))];
    this.save({ base: { ...merging.base, behind }, merging: undefined, pushing: [] });
  }

  /** Whether a push may be tried with no fetch before it. That saves a round trip if nobody else has pushed. */
  async mayPushFirst(): Promise<boolean> {
    const { base, pushing, failure } = this.state;
    if (!base.commit || base.behind.length > 0 || pushing.length > 0 || failure) return false;
    const local = await this.localProjects();
    if (!this.settings.folders.every((folder) => local.has(folder) && base.folders.includes(folder))) return false;
    return this.remote.repository.files(base.commit).then(
      () => true,
      () => false,
    );
  }

  async fetch(): Promise<void> {
    const tip = (this.tip = await this.remote.fetch(this.timeoutMs));
    const { base, pushing } = this.state;
    this.isRewritten = tip === undefined && base.commit !== undefined;
    if (tip === undefined || tip === base.commit || (!base.commit && pushing.length === 0)) return;
    const range = [tip, ...(base.commit ? [`^${base.commit}`] : [])];
    const since = String(await this.remote.repository.run(["rev-list", "--parents", "--ignore-missing", ...range]));
    const landed = pushing.find((commit) => since.includes(commit));
    if (landed) this.save({ base: { ...base, commit: landed }, pushing: [] });
    else this.isRewritten = base.commit !== undefined && !since.includes(base.commit);
  }

  /** Whether the fetched commits have changed one of these files. */
  async hasIncoming(paths: readonly string[]): Promise<boolean> {
    if (this.isRewritten) return true;
    const { repository } = this.remote;
    const [before, after] = [await repository.files(this.state.base.commit), await repository.files(this.tip)];
    return paths.some((path) => before.get(path) !== after.get(path));
  }

  /** Brings what was fetched into the vault. */
  async merge(): Promise<void> {
    const { vault, store, tip } = this;
    const { repository } = this.remote;
    const remoteFiles = await repository.files(tip);
    const known = { allowed: this.settings.folders, merged: this.state.base.folders, remoteFiles };
    const folders = await chooseFolders(vault, repository, { ...known, local: await this.localProjects() });
    this.useFolders(folders);
    const remote = sharedIn(remoteFiles, folders.all);
    const base = await this.baseFiles(folders, remote);
    const incoming = differingPaths(base, remote);
    const baseOf = (paths: readonly string[]): Base["behind"] => paths.map((path) => [path, base.get(path) ?? null]);
    let next: Base = { commit: tip, folders: folders.all, behind: [] };

    if (incoming.length > 0) {
      const texts = new Map<string, string>();
      const asked = new Set<string | undefined>([undefined]);
      const loadTexts = async (local: ProjectFiles): Promise<void> => {
        const paths = [...incoming, ...differingPaths(base, local.ids)];
        const ids = paths.flatMap((path) => [base.get(path), remote.get(path)]).filter((id) => !asked.has(id));
        for (const id of ids) asked.add(id);
        for (const [id, text] of await repository.texts(ids as string[])) texts.set(id, text);
      };
      // Git reads them before the vault is locked. Under the lock it is needed only for a note that changed meanwhile.
      await loadTexts(await this.localFiles(folders.all));
      const applied = await store.change(async (transaction) => {
        const { index } = transaction;
        const local = await readProjectFiles(vault, index, folders.all);
        await loadTexts(local);
        const result = await applyIncoming(transaction, store.machine, { base, local, remote, texts });
        next = { ...next, behind: baseOf(result.behind) };
        this.save({ merging: { change: transaction.id, base: next, before: baseOf(result.changed) } });
        return { result, metadata: metadataOf(index, result.changed) };
      });
      this.received += applied.changed.length;
      this.remarks.push(...applied.remarks);
      this.lostClaims.push(...applied.lostClaims);
    }
    if (this.isRewritten) {
      const what = tip ? "was force-pushed" : "is gone";
      this.remarks.push(`The remote's branch ${BRANCH} ${what}. What it lost is kept here, and is pushed again.`);
    }
    this.isRewritten = false;
    const pushing = tip === this.state.base.commit ? this.state.pushing : [];
    this.save({ base: next, merging: undefined, pushing, time: new Date().toISOString() });
  }

  /** What has changed here since the base: each file's text, or undefined if it was deleted. */
  async outgoing(): Promise<Map<string, string | undefined>> {
    const { base } = this.state;
    const files = await filesOfBase(this.remote.repository, base);
    return this.read(async (index) => {
      const sending = base.folders.filter(
        (folder) => index.projects.has(folder) || this.folders?.vacated.includes(folder),
      );
      const local = (this.lastRead = await readProjectFiles(this.vault, index, sending));
      const behind = new Set(base.behind.map(([path]) => path));
      const paths = differingPaths(files, local.ids).filter(
        (path) => isInFolders(path, sending) && !local.isUnreadable(path) && !behind.has(path),
      );
      return new Map(paths.map((path) => [path, local.texts.get(path)]));
    });
  }

  /** False if it failed, most likely since another machine was first. Then call `fetchAgain`. */
  async push(): Promise<boolean> {
    const changes = await this.outgoing();
    if (changes.size === 0) return true;
    const started = performance.now();
    const { base, pushing } = this.state;
    const commit = await this.remote.commit(base.commit, changes);
    this.save({ pushing: [...pushing, commit].slice(-MAX_PUSHING) });
    const refusal = await this.remote.push(commit, base.commit, this.timeoutMs);
    this.lastPush = refusal && { refusal, ms: performance.now() - started };
    if (refusal) return false;
    this.sent += changes.size;
    this.save({ base: { ...base, commit }, pushing: [], time: new Date().toISOString() });
    return true;
  }

  /** After a failed push. It refuses if the cause was no lost race, or if there have been too many. */
  async fetchAgain(): Promise<void> {
    const { refusal, ms } = this.lastPush!;
    const parent = this.state.base.commit;
    if (performance.now() - this.startedAt > RETRY_MS) throw new BusyRefusal();
    // A random pause keeps the losers of a race from meeting again. One that grew would starve the unlucky.
    const pause = this.retries++ === 0 ? 0 : Math.random() * Math.min(MAX_PAUSE_MS, 2 * ms);
    await new Promise((resolve) => setTimeout(resolve, pause));
    await this.fetch();
    this.failuresWithoutMove = this.tip === parent ? this.failuresWithoutMove + 1 : 0;
    if (this.failuresWithoutMove === MAX_FAILURES_WITHOUT_MOVE) throw refusal;
  }

  async pull(): Promise<void> {
    await this.fetch();
    await this.merge();
  }

  /** Pushes, and merges whatever gets there first. */
  async pushUntilDone(): Promise<void> {
    while (!(await this.push())) {
      await this.fetchAgain();
      await this.merge();
    }
  }

  saveSettings(changes: Partial<SharingSettings>): void {
    saveSharingSettings(this.vault, (this.settings = { ...this.settings, ...changes }));
  }

  save(changes: Partial<SyncState>): void {
    writeSyncState(this.vault, this.settings.remote, (this.state = { ...this.state, ...changes }));
  }

  localFiles(folders: readonly string[]): Promise<ProjectFiles> {
    return this.read(async (index) => (this.lastRead = await readProjectFiles(this.vault, index, folders)));
  }

  localProjects(): Promise<Projects> {
    return this.read(({ projects }) => new Map([...projects].map(([folder, { id }]) => [folder, id])));
  }

  /** A sync has to see every edit made before it began. Looking for later ones at each step would double its time. */
  read<T>(reader: (index: VaultIndex) => T | Promise<T>): Promise<T> {
    const isFirst = !this.hasRead;
    this.hasRead = true;
    return this.store.read(reader, isFirst ? 0 : Infinity);
  }

  private useFolders(folders: SharedFolders): void {
    this.folders = folders;
    const { all, fetched } = folders;
    for (const folder of fetched) this.remarks.push(`Fetched the project in ${folder}/.`);
    if ([...all].sort().join("\n") !== [...this.settings.folders].sort().join("\n"))
      this.saveSettings({ folders: all });
  }

  /** What both sides last had in common. A folder that is missing here has none, so it is never taken for deleted. */
  private async baseFiles({ all, fetched }: SharedFolders, remote: FileIds): Promise<FileIds> {
    const { repository } = this.remote;
    const { base } = this.state;
    const present = all.filter((folder) => !fetched.includes(folder));
    const merged = present.filter((folder) => base.folders.includes(folder));
    const fromHistory = async (folders: readonly string[], commit?: string): Promise<FileIds> => {
      if (folders.length === 0) return new Map();
      const local = { files: (await this.localFiles(folders)).ids, commit };
      return baseFromHistory(repository, local, { files: sharedIn(remote, folders), commit: this.tip });
    };
    const known = this.isRewritten
      ? await fromHistory(merged, base.commit)
      : await filesOfBase(repository, { ...base, folders: merged });
    const others = present.filter((folder) => !merged.includes(folder));
    // A folder that is new here may enclose one that has a base.
    return others.length === 0 ? known : new Map([...(await fromHistory(others)), ...known]);
  }
}

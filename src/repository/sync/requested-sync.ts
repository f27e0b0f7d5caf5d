import { formatPhrase, listPhrase } from "../../domain/phrase";
import { Refusal } from "../../domain/refusal";
import { planFor, plansOfCode } from "../../operations/plans";
import type { Session } from "../../operations/session";
import type { SharedFolder, SyncRequest, SyncResult } from "../../operations/sharing/sharing";
import { truncate } from "../../operations/text-format";
import { bridgeCommand } from "../bridge-command";
import { isInFolders } from "./project-files";
import { BRANCH, withoutPassword } from "./remote";
import { MovedProjectRefusal } from "./shared-folders";
import type { SyncRun } from "./sync-run";

const MAX_LISTED_FILES = 30;

/** A sync that somebody asked for. It is the only one that can set sharing up, or share another project. */
export async function requestedSync(session: Session, run: SyncRun, request: SyncRequest): Promise<SyncResult> {
  const projects = async (): Promise<string[]> => [...(await run.localProjects()).keys()];
  const isShared = (folder: string): boolean => isInFolders(`${folder}/`, run.settings.folders);
  const result = async (toConfirm?: readonly string[]): Promise<SyncResult> => ({
    remote: withoutPassword(run.settings.remote),
    isAuto: run.settings.isAuto,
    received: run.received,
    sent: run.sent,
    remarks: [
      ...run.remarks,
      ...(toConfirm
        ? toConfirm
            .filter((folder) => run.folders?.occupied.includes(folder))
            .map(
              (folder) =>
                `The remote has a project in ${printable(folder)}/ too. A yes fetches it, and merges the two.`,
            )
        : leftUndone(
            run,
            (await projects()).filter((each) => !isShared(each)),
          )),
    ],
    toConfirm: toConfirm && (await Promise.all(toConfirm.map((folder) => listed(run, folder)))),
  });
  // Turning it off must work without the remote.
  if (request.auto === false && run.settings.isAuto) run.saveSettings({ isAuto: false });

  await run.fetch();
  const isSetUp = session.caller.role !== "agent" && (request.remote ?? request.confirm) !== undefined;
  if (isSetUp && run.settings.isSetUpByAgent) run.saveSettings({ isSetUpByAgent: false });
  if (request.confirm) {
    const confirmed = (await projects()).filter((folder) => folder !== "" && request.confirm?.includes(folder));
    run.saveSettings({ mayPush: true, folders: [...new Set([...run.settings.folders, ...confirmed])] });
  }
  try {
    await run.merge();
  } catch (error) {
    if (error instanceof MovedProjectRefusal) return result([error.folder]);
    throw error;
  }

  const added = (await wantedFolders(session, run, request)).filter((folder) => !isShared(folder));
  const { mayPush, folders } = run.settings;
  if (added.includes("")) {
    const fix = "Move its note and folders into a folder of their own.";
    throw new Refusal("set-up", "A project at the top of the vault can't be shared: all other notes would be.", {
      fix,
    });
  }
  if (folders.length + added.length === 0) {
    const where = `${withoutPassword(run.settings.remote)} has none on a branch ${BRANCH}`;
    const cause = run.folders?.occupied.length
      ? leftUndone(run, []).join(" ")
      : `There is no project here, and ${where}.`;
    throw new Refusal("not-found", cause);
  }
  if (added.length > 0) return result(mayPush ? added : [...folders, ...added]);
  if (!mayPush && (request.auto || (await run.outgoing()).size > 0)) return result(folders);
  if (request.auto && !run.settings.isAuto) run.saveSettings({ isAuto: true });
  if (mayPush) await run.pushUntilDone();
  return result();
}

/** The project that was named. At first, those of the caller's code, since a vault may serve other repositories too. */
function wantedFolders(session: Session, run: SyncRun, { pid }: SyncRequest): Promise<string[]> {
  return run.read((index) => {
    if (pid) return [planFor(session, index, { pid }).folder];
    if (run.settings.folders.length > 0 || index.plans.length === 0) return [];
    const own = plansOfCode(session, index);
    return (own.length > 0 ? own : [planFor(session, index, {})]).map(({ folder }) => folder);
  });
}

async function listed(run: SyncRun, folder: string): Promise<SharedFolder> {
  const paths = [...(await run.localFiles([folder])).ids.keys()].map((path) => path.slice(folder.length + 1)).sort();
  return { folder, files: truncate(paths, MAX_LISTED_FILES, (path) => path) };
}

function leftUndone(run: SyncRun, unshared: readonly string[]): string[] {
  const list = (paths: readonly string[]): string => formatPhrase(listPhrase(paths.map(printable), 5), "person");
  const leftOut = run.lastRead?.leftOut ?? [];
  const behind = run.state.base.behind.map(([path]) => path);
  const occupied = run.folders?.occupied.filter((folder) => !unshared.includes(folder)) ?? [];
  return [
    leftOut.length > 0 && `Not shared, since only readable notes, canvases and tables are: ${list(leftOut)}.`,
    behind.length > 0 &&
      `Not received, since it is no text file of a note's size on both sides, or its name is taken: ${list(behind)}.`,
    occupied.length > 0 &&
      `Not fetched, since a folder here has the project's name and is not shared: ${list(occupied)}. Rename yours to get it.`,
    unshared.length > 0 &&
      `Projects that are not shared: ${list(unshared)}. To add one: ${bridgeCommand("sync", "--project", "NAME")}`,
  ].filter((remark) => remark !== false);
}

const printable = (path: string): string => path.replace(/\p{Cc}/gu, "?");

import { foldName, nameOf } from "../../domain/paths";
import { logTime } from "../../notes/log";
import { count } from "../../operations/text-format";
import { isCanvas, isTracked } from "../../store/storage";
import type { VaultIndex } from "../../store/vault-index";
import { blobId } from "../blobs";
import type { FoundCopy } from "./origin";
import { isLoss, type Version } from "./retention";

export interface FoundVersion extends FoundCopy {
  readonly version: Version;
}

const EMPTY_FILE = blobId("");
/** Losses this close together are taken for one accident. */
const ACCIDENT_MS = 3_600_000;

export const versionName = ({ commit }: Version): string => commit.slice(0, 8);

export const describeVersion = (version: Version): string =>
  `${logTime(new Date(version.time))}, ${count(version.files, "file")}`;

/**
 * The version to bring a plan back from: the newest, or if the vault has all of that, the newest of which much is
 * missing. What was left after an accident may have been copied since.
 */
export async function findVersion(copies: readonly FoundCopy[], index: VaultIndex): Promise<FoundVersion | undefined> {
  // A note whose project's note is gone or empty has no text in the index, and is as good as missing.
  const isThere = (path: string): boolean => isCanvas(path) || Boolean(index.fileAt(path)?.text.trim());
  const present = new Set(
    [
      ...[...index.paths()].filter(isThere).map(nameOf),
      ...index.plans.flatMap((plan) => [...plan.items()].flatMap(({ note }) => note.formerNames)),
    ].map(foldName),
  );
  let newest: FoundVersion | undefined;
  for (const found of copies) {
    const versions = await found.copy.versions();
    for (const [at, version] of versions.entries()) {
      const files = [...(await found.copy.repository.files(version.commit))];
      const paths = files.flatMap(([path, id]) => (isTracked(path) && id !== EMPTY_FILE ? path : []));
      const left = paths.filter((path) => present.has(foldName(nameOf(path)))).length;
      // A project's note alone is what `init` makes where a plan has vanished.
      if (paths.length > 1 && isLoss(paths.length, left)) return { ...found, version: beforeDamage(versions, at) };
      if (at === 0 && left < paths.length) newest ??= { ...found, version };
    }
  }
  return newest;
}

/** A copy may have been made while the plan was being deleted. */
function beforeDamage(versions: readonly Version[], at: number): Version {
  const [version, older] = [versions[at]!, versions[at + 1]];
  const isDamaged = older && isLoss(older.files, version.files) && versions[0]!.time - version.time < ACCIDENT_MS;
  return isDamaged ? beforeDamage(versions, at + 1) : version;
}

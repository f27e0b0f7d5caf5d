import { groupBy } from "../../domain/multimap";
import { folderOf } from "../../domain/paths";
import { withoutLinkTargets } from "../../notes/links";
import { pathInProject, type FileVersion } from "./file-version";

export const SIDES = ["local", "remote"] as const;
export type Side = (typeof SIDES)[number];
export const VERSIONS = ["base", ...SIDES] as const;
export type Versions<T> = Readonly<Record<(typeof VERSIONS)[number], T>>;

export const opposite = (side: Side): Side => (side === "local" ? "remote" : "local");

export function mapVersions<T>(make: (version: keyof Versions<T>) => T): Versions<T> {
  return { base: make("base"), local: make("local"), remote: make("remote") };
}

/** One file in each version that has it, wherever it is there. */
export type MatchedFile = Partial<Versions<FileVersion>>;

/** Files with the same key are one file. Undefined matches nothing. */
type KeyOf = (file: FileVersion) => string | undefined;

const atPath: KeyOf = ({ path, note }) => `${note?.id} ${path}`;
const byIdInProject: KeyOf = ({ note, project = "" }) => note && `${note.id} ${folderOf(project)}`;
const byProjectFolder: KeyOf = ({ note, path }) => (note?.type === "project" ? folderOf(path) : undefined);
const inMovedProject: KeyOf = (file) => `${file.note?.id} ${pathInProject(file)}`;
const byStoredId: KeyOf = ({ note }) => (note?.hasStoredId ? note.id : undefined);
const byContent: KeyOf = ({ content }) => withoutLinkTargets(content).trim() || undefined;

/** Follows notes by their ids, and other files by their paths or else their contents. */
export function matchFiles({ base, local, remote }: Versions<readonly FileVersion[]>): MatchedFile[] {
  const [inLocal, inRemote] = [local, remote].map((side) => {
    const pairs = pairUp(base, side, [atPath, byIdInProject, byProjectFolder, byStoredId, inMovedProject]);
    // A note that has another stored id is a new one, which took the name of a deleted one.
    const isReplaced = (a: FileVersion, b: FileVersion): boolean => !!a.note?.hasStoredId && !!b.note?.hasStoredId;
    pairUp(base, side, [({ path }) => path], pairs, (a, b) => !isReplaced(a, b));
    return pairUp(base, side, [byContent], pairs);
  }) as [Pairs, Pairs];
  const [newLocal, newRemote] = [unpaired(local, inLocal), unpaired(remote, inRemote)];
  const madeByBoth = pairUp(newLocal, newRemote, [atPath, byIdInProject, byProjectFolder]);
  return [
    ...base.map((file) => ({ base: file, local: inLocal.get(file), remote: inRemote.get(file) })),
    ...newLocal.map((file) => ({ local: file, remote: madeByBoth.get(file) })),
    ...unpaired(newRemote, madeByBoth).map((file) => ({ remote: file })),
  ];
}

type Pairs = Map<FileVersion, FileVersion>;

function unpaired(files: readonly FileVersion[], pairs: Pairs): FileVersion[] {
  const paired = new Set(pairs.values());
  return files.filter((file) => !paired.has(file));
}

/** Tries one key after the other. A key that several files of one side have pairs none of them. */
function pairUp(
  left: readonly FileVersion[],
  right: readonly FileVersion[],
  keys: readonly KeyOf[],
  pairs: Pairs = new Map(),
  fits: (a: FileVersion, b: FileVersion) => boolean = () => true,
): Pairs {
  for (const keyOf of keys) {
    const open = groupBy(
      left.filter((file) => !pairs.has(file)),
      keyOf,
    );
    if (open.size === 0) break;
    const candidates = groupBy(unpaired(right, pairs), keyOf);
    for (const [key, [a, another]] of open) {
      const [b, other] = candidates.get(key) ?? [];
      if (key !== undefined && a && b && !another && !other && fits(a, b)) pairs.set(a, b);
    }
  }
  return pairs;
}

import { exceedsBytes } from "../domain/limits";

const MAX_NAME_CHARS = 100;
const MAX_NAME_BYTES = 200;
const SUFFIX = / \([0-9a-z]{4,8}\)$/;
const DEVICE = /^(con|prn|aux|nul|com[0-9¹²³]|lpt[0-9¹²³])(?=$|\s*\.)/i;

/** As much of a title as is legal in a file name, and in a link, on every system. */
export function fileNameFor(title: string): string {
  const legal = title
    .normalize()
    .replace(/[#|^:[\]?<>*"/\\`\p{Cc}\p{Cs}]|%%+/gu, " ")
    .replace(/\s+/g, " ")
    .replace(/^[. ]+/, "");
  const name = withinNameLimits(legal).replace(/[. ]+$/, "");
  // A link to "Notes.md" would mean the file Notes.md, not Notes.md.md.
  return name.replace(DEVICE, "$1_").replace(/\.(md)$/i, " $1") || "Untitled";
}

function withinNameLimits(name: string): string {
  if (name.length <= MAX_NAME_CHARS && !exceedsBytes(name, MAX_NAME_BYTES)) return name;
  const characters = [...name].slice(0, MAX_NAME_CHARS);
  while (exceedsBytes(characters.join(""), MAX_NAME_BYTES)) characters.pop();
  return characters.join("");
}

/** In Obsidian, a link to such a name means an attachment if the vault has one, and the note only if not. */
export function isAttachmentName(name: string): boolean {
  return /\.(?:png|jpe?g|gif|bmp|svg|webp|avif|pdf|mp[34]|m4a|wav|ogg|flac|mov|mkv|webm|canvas|base)$/i.test(name);
}

/** What Syncthing, Dropbox, Nextcloud, Obsidian Sync, ownCloud, Seafile and the bridge call the loser of a conflict. */
const CONFLICT_COPY =
  /(?:(?:\.sync-|_)conflict-\d{8}[\w-]*| \([^()]*(?:conflicted copy|SFConflict)[^()]*\)| \(conflict [\da-hjkmnp-tv-z]{4}\))$/i;

export function isConflictCopyName(name: string): boolean {
  return CONFLICT_COPY.test(name);
}

/** For a name that is taken. It comes from the id, since counters collide when branches merge. */
export function withSuffix(name: string, suffix: string): string {
  return `${name} (${suffix})`;
}

/** `title:` counts only while the file still has the name that was made from it. */
export function titleFrom(fileName: string, stored: string | undefined): string {
  if (stored === undefined) return fileName;
  const name = fileName.normalize();
  const expected = fileNameFor(stored);
  return name === expected || name.replace(SUFFIX, "") === expected ? stored : fileName;
}

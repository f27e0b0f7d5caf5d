import { digest } from "../../domain/ids";
import { exceedsBytes, LIMITS } from "../../domain/limits";
import { foldName, isMarkdown, nameOf } from "../../domain/paths";
import { rewriteLinks } from "../../notes/links";
import type { Merged } from "../../notes/merge/conflict";
import { withLineEndsOf, withPlainLineEnds } from "../../notes/merge/line-ends";
import { mergeCanvas } from "../../notes/merge/merge-canvas";
import { mergeLines } from "../../notes/merge/merge-lines";
import { mergeNote, type MergedNote, type NoteVersion } from "../../notes/merge/merge-note";
import { changedSide, mapSides } from "../../notes/merge/sides";
import { readFrontmatter } from "../../notes/properties/frontmatter";
import { Relinker } from "../relinker";
import { isCanvas } from "../storage";
import { relinkCanvas } from "../update-links";
import { type FileVersion } from "./file-version";
import { mapVersions, type MatchedFile, type Versions } from "./match-files";
import { freePath } from "./place-files";
import type { PlanMerge } from "./plan-merge";

/** Merges each file's contents, and shows them in the overlay. Returns what was decided about the notes. */
export function mergeFiles(merge: PlanMerge): Map<MatchedFile, Partial<MergedNote>> {
  const { overlay, paths } = merge;
  const contents = new Map([...paths].map(([file, path]) => [path, (file.remote ?? file.local)!.content]));
  // Each version's links are first pointed at the notes' final paths, so that following a rename is not an edit.
  overlay.show(contents);
  const relinkers = mapVersions((version) => relinkerFor(merge, version));
  const outcomes = new Map<MatchedFile, Partial<MergedNote>>();
  for (const [file, path] of paths) {
    const { base, local, remote } = mapVersions(
      (version) => file[version] && relinked(file[version], relinkers[version]),
    );
    if (!local || !remote) {
      contents.set(path, (local ?? remote)!.content);
      outcomes.set(file, { own: (local ?? remote)!.own });
      continue;
    }
    const merged = mergeTexts(path, base, local, remote);
    if (merged) {
      contents.set(path, merged.text);
      outcomes.set(file, merged);
      // `placeFiles` has decided the title.
      for (const conflict of merged.conflicts)
        if (conflict.kind !== "property" || conflict.key !== "title") merge.conflicts.add(file, conflict);
    } else {
      const [kept, other] = [local.content, remote.content].sort() as [string, string];
      const isFree = (each: string): boolean =>
        !contents.has(each) && overlay.index.pathsNamed(foldName(nameOf(each))).length === 0;
      // A name with this word keeps the copy of a note out of the plan.
      const copy = freePath(path, digest(other), isFree).replace(/\((\w{4})\)(?=\.md$)/i, "(conflict $1)");
      contents.set(path, kept).set(copy, other);
      merge.conflicts.add(file, { kind: "copy", path: copy });
    }
  }
  overlay.show(contents);
  return outcomes;
}

function relinkerFor({ overlay, files, paths }: PlanMerge, version: keyof Versions<unknown>): Relinker {
  const [moves, added, deleted] = [new Map<string, string>(), [] as string[], [] as string[]];
  for (const file of files) {
    const [from, to] = [file[version]?.path, paths.get(file)];
    if (from && to && from !== to) moves.set(from, to);
    else if (to && !from) added.push(to);
    else if (from && !to) deleted.push(from);
  }
  return new Relinker(overlay.index, moves, added, deleted);
}

function relinked(file: FileVersion, relinker: Relinker): FileVersion {
  const { path, content } = file;
  if (relinker.names.size === 0) return file;
  const inMarkdown = (text: string): string =>
    rewriteLinks(text, (target, context) => relinker.retarget(target, context, path));
  const text = isCanvas(path)
    ? relinkCanvas(content, relinker.moves, inMarkdown)
    : isMarkdown(path)
      ? inMarkdown(content)
      : content;
  // A new name can break a link that was typed without quotes. `repairLinks` then writes the property anew.
  return text !== content && readFrontmatter(text)?.fault && !readFrontmatter(content)?.fault
    ? file
    : { ...file, content: text };
}

/** Undefined for what has to stay two files. */
function mergeTexts(
  path: string,
  base: FileVersion | undefined,
  local: FileVersion,
  remote: FileVersion,
): MergedNote | undefined {
  const versionOf = ({ content, own }: FileVersion): NoteVersion => ({ text: content, own });
  const [old, ours, theirs] = [base && versionOf(base), versionOf(local), versionOf(remote)];
  const merged = isMarkdown(path)
    ? mergeNote(old, ours, theirs)
    : mergeOtherText(path, old?.text ?? "", ours.text, theirs.text);
  return merged && !exceedsBytes(merged.text, LIMITS.noteBytes) ? merged : undefined;
}

function mergeOtherText(path: string, base: string, local: string, remote: string): Merged | undefined {
  const [first, second] = [local, remote].sort() as [string, string];
  const typed = { base, first, second };
  const side = changedSide(typed);
  if (side) return { text: typed[side], conflicts: [] };
  const plain = mapSides(typed, withPlainLineEnds);
  const merged = isCanvas(path) ? mergeCanvas(plain) : base === "" ? undefined : mergeLines(plain);
  const isUsable = merged && (isCanvas(path) || merged.conflicts.length === 0);
  return isUsable ? { ...merged, text: withLineEndsOf(typed, merged.text) } : undefined;
}

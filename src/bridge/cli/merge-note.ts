import type { Command } from "commander";
import { readFileSync, writeFileSync } from "node:fs";
import { textFrom } from "../../store/file-text";

export function mergeNoteCommand(program: Command): void {
  program
    .command("merge-note <base> <ours> <theirs> [path]", { hidden: true })
    .description("git's merge driver: merges a note into the file <ours>, or exits with 1 and leaves it to git")
    .action(async (baseFile: string, oursFile: string, theirsFile: string, path: string = oursFile) => {
      const { mergeInPlace } = await import("../../notes/merge/merge-in-place");
      const files = [baseFile, oursFile, theirsFile].map((file) => textFrom(readFileSync(file)));
      const [base = "", ours = "", theirs = ""] = files.map(({ text }) => text);
      // Only `git merge` sets these. In a rebase, or with a stash, "ours" is what came from the remote.
      const isMerge = Object.keys(process.env).some((name) => name.startsWith("GITHEAD_"));
      const [local, remote] = isMerge ? [ours, theirs] : [theirs, ours];
      const merged = files.some(({ unreadable }) => unreadable) ? undefined : mergeInPlace(base, local, remote);
      if (!merged) return void (process.exitCode = 1);

      writeFileSync(oursFile, merged.text);
      const say = (text: string): void => console.error(`Vault Architect: ${path}: ${text}`);
      if (merged.conflicts.length > 0) say("some changes conflict. A callout in the note shows both sides.");
      if (merged.lostStart === "local") say("somebody else got to this task first. Your log and commits are kept.");
      if (merged.needsReview) say("it is in review: one side finished it while the other added criteria.");
    });
}

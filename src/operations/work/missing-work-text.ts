import { clip, count, lines } from "../text-format";
import { shortHash } from "./logged-work";
import type { ListedWork } from "./work-query";

const MAX_LIST_CHARS = 400;

/** What a checkout lacks of a task's earlier work, and how to get it. */
export function missingWorkText({ commits, files }: ListedWork): string {
  const named = commits.map(({ hash, subject }) => `${shortHash(hash)} ${subject}`).join("; ");
  const paths = clip(files.map(({ path }) => path).join(", "), MAX_LIST_CHARS);
  const otherwise = "Until then, a task with checks goes to review as not verified.";
  if (commits.length > 0) {
    return lines(
      `Its earlier work has ${count(commits.length, "commit")} that this checkout lacks: ${clip(named, MAX_LIST_CHARS)}.`,
      `Fetch and merge that work. If it was not pushed, or was merged in another form, tell the user. ${otherwise}`,
    );
  }
  return lines(
    paths
      ? `Its log lists changes that this checkout lacks, probably left uncommitted in another: ${paths}.`
      : "Its checks failed in another checkout that had uncommitted changes, which may be part of it.",
    `Finish it there, or have them committed with the task's id in the message, and merge that. ${otherwise}`,
  );
}

import { logTime } from "../../notes/log";
import { bullets, joinFacts, label, lines, paragraphs, section, type Truncated } from "../text-format";
import {
  COMMITS_HEADING,
  DIGEST_HEADINGS,
  DIGEST_LISTS,
  NOTHING_RECORDED,
  type BurnUp,
  type Digest,
  type DigestEntry,
  type UnloggedCommits,
  type WaitingEntry,
} from "./digest";

/** For each list, so that the whole digest fits one reply. */
const LIST_CHARS = { finished: 10_000, waiting: 5_000, other: 2_000 };

const timeText = (time: number): string => logTime(new Date(time));

function listSection<T>(
  heading: string,
  list: Truncated<T>,
  line: (value: T) => string,
  budget = LIST_CHARS.other,
): string {
  return section(`${heading} (${list.total})`, bullets(list, line, "see the Activity view", budget));
}

export function digestText(digest: Digest): string {
  const { project, since, isSinceLastLook, waiting, releases, unlogged } = digest;
  const happened = DIGEST_LISTS.map((name) =>
    listSection(
      DIGEST_HEADINGS[name],
      digest[name],
      (entry) => lines(joinFacts(label(entry), entryFacts(entry, timeText)), entry.text),
      name === "finished" ? LIST_CHARS.finished : LIST_CHARS.other,
    ),
  );
  return paragraphs(
    `# ${project} since ${isSinceLastLook ? "you last looked, " : ""}${timeText(since)}`,
    paragraphs(...happened) || NOTHING_RECORDED,
    unlogged && commitsText(unlogged),
    section("Releases", lines(...releases.map((release) => `- ${joinFacts(release.title, burnUpText(release))}`))),
    waiting && waitingText(waiting),
  );
}

export function entryFacts({ who, time, isReceived, what }: DigestEntry, formatTime: (time: number) => string): string {
  return joinFacts(who, `${isReceived ? "received by sync " : ""}${formatTime(time)}`, what);
}

function waitingText(waiting: Truncated<WaitingEntry>): string {
  const lineOf = (entry: WaitingEntry): string => lines(`${entry.kind}: ${label(entry)}`, entry.text);
  return listSection("Waiting on you", waiting, lineOf, LIST_CHARS.waiting) || "Nothing waits on you.";
}

export function burnUpText({ done, total, finishedSince, date }: BurnUp): string {
  return joinFacts(
    `${done}/${total} done`,
    finishedSince > 0 && `${finishedSince} in this period`,
    date && `due ${date}`,
  );
}

export function commitsText({ commits, unread }: UnloggedCommits): string {
  if (unread) return `${COMMITS_HEADING} are not listed. ${unread}`;
  return listSection(COMMITS_HEADING, commits, ({ hash, subject, time }) =>
    joinFacts(`${hash} ${subject}`, timeText(time)),
  );
}

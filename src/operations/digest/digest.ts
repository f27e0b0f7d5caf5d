import type { Named } from "../../domain/phrase";
import type { ReleaseProgress } from "../releases/release-progress";
import type { Truncated } from "../text-format";

/** Who did something, and when. */
export interface Origin {
  /** In milliseconds. */
  readonly time: number;
  readonly who?: string;
  /** A sync brought it at `time`. Who did it, and when, is not known. */
  readonly isReceived?: boolean;
}

/** Something that happened to one note. */
export interface DigestEntry extends Named, Origin {
  /** A few words on what happened, such as "retired". */
  readonly what?: string;
  /** Somebody's own words, such as a summary. */
  readonly text?: string;
}

export interface WaitingEntry extends Named {
  readonly kind: string;
  readonly text?: string;
}

export interface BurnUp extends ReleaseProgress {
  readonly finishedSince: number;
  /** How many of today's tasks were done at evenly spaced times, up to now. */
  readonly points: readonly { readonly time: number; readonly done: number }[];
}

export interface UnloggedCommits {
  readonly commits: Truncated<{ readonly hash: string; readonly subject: string; readonly time: number }>;
  /** Why git was not read, if it wasn't. */
  readonly unread?: string;
}

/** Each list's heading, in the order in which they are shown. */
export const DIGEST_HEADINGS = {
  finished: "Finished",
  perhapsFinished: "Perhaps finished",
  passedOn: "Acceptances that an agent passed on",
  decisions: "Decisions",
  lessons: "Lessons",
} as const;

export type DigestList = keyof typeof DIGEST_HEADINGS;
export const DIGEST_LISTS = Object.keys(DIGEST_HEADINGS) as DigestList[];
export const COMMITS_HEADING = "Commits with no task";
export const NOTHING_RECORDED = "No finished work, decision or lesson is recorded in that time.";

/** What happened in a project since a time, each list newest first. */
export interface Digest extends Readonly<Record<DigestList, Truncated<DigestEntry>>> {
  readonly project: string;
  readonly since: number;
  /** `since` is when the person last looked. */
  readonly isSinceLastLook: boolean;
  readonly releases: readonly BurnUp[];
  /** These two are missing if they were not asked for. */
  readonly waiting?: Truncated<WaitingEntry>;
  readonly unlogged?: UnloggedCommits;
}

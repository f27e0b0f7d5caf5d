import type { PlanNode } from "../../domain/plan/node";
import { idsNamedIn, type WorkSession } from "../work/logged-work";
import type { Commit } from "./git-snapshot";

const isRevert = ({ message }: Commit): boolean => /^revert\b/i.test(message) || /^This reverts /m.test(message);

const PULL_REQUEST_URL = /^(.*\/(?:pull|pulls|merge_requests|pull-requests|pullrequest)\/(\d+))/;

/** The ids and pull requests that a commit names. A revert names none. */
export function referencesIn(commit: Commit): string[] {
  if (isRevert(commit)) return [];
  const matches = commit.message.matchAll(/(?:^|[^\w/])([#!]\d+)\b|https?:\/\/\S*\d/g);
  const pullRequests = [...matches].map(([url, number]) => number ?? url);
  return [...idsNamedIn(commit.message), ...pullRequests];
}

/** The ways in which a commit may name a node: by its id, or its pull request by URL or as "#12" or "!12". */
export function referencesTo({ id, note }: PlanNode): string[] {
  const [, url = note.pullRequest, number] = PULL_REQUEST_URL.exec(note.pullRequest ?? "") ?? [];
  return [id.toLowerCase(), ...(url ? [url] : []), ...(number ? [`#${number}`, `!${number}`] : [])];
}

/** A squash usually lists the subjects of its commits. That is a hint, and no evidence. */
export function repeatsSubject({ message }: Commit, commits: WorkSession["commits"]): boolean {
  const last = commits.at(-1)?.subject;
  return !!last && message.split("\n").some((line) => plainSubject(line) === plainSubject(last));
}

/** Without what a squash puts around it: an indent or a bullet, and the pull request's number. */
function plainSubject(line: string): string {
  return line.replace(/^[\s*-]+| \([#!]\d+\)$/g, "").trim();
}

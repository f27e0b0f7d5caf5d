import type { PlanNode } from "../../domain/plan/node";
import { idsNamedIn, type WorkSession } from "../work/logged-work";
import type { Commit } from "./git-snapshot";

const isRevert = ({ message }: Commit): boolean => /^revert\b/i.test(message) || /^This reverts /m.test(message);

/** Whether a commit that is not a revert names a node's id, or its pull request by URL or as "#12" or "!12". */
export function namesWork(commit: Commit, { id, note }: PlanNode): boolean {
  const number = /\/(?:pull|pulls|merge_requests|pull-requests|pullrequest)\/(\d+)/.exec(note.pullRequest ?? "");
  const references = commit.message.match(/(?<![\w/])[#!]\d+\b|https?:\/\/\S*\d/g) ?? [];
  const url = number ? note.pullRequest!.slice(0, number.index + number[0].length) : note.pullRequest;
  const namesPullRequest = references.some((each) => each === url || each.slice(1) === number?.[1]);
  return (namesPullRequest || idsNamedIn(commit.message).includes(id.toLowerCase())) && !isRevert(commit);
}

/** A squash usually lists the subjects of its commits. That is a hint, and no evidence. */
export function repeatsSubject({ message }: Commit, { commits }: WorkSession): boolean {
  const last = commits.at(-1)?.subject;
  return !!last && message.split("\n").some((line) => plainSubject(line) === plainSubject(last));
}

/** Without what a squash puts around it: an indent or a bullet, and the pull request's number. */
function plainSubject(line: string): string {
  return line.replace(/^[\s*-]+| \([#!]\d+\)$/g, "").trim();
}

import { backlogOf } from "../../domain/backlog";
import { quoted } from "../../domain/checks/check";
import { unreadableChecks } from "../../domain/checks/check-faults";
import type { Plan } from "../../domain/plan/plan";
import { RUN_BRANCH } from "../../domain/run/branches";
import type { ReadableCode } from "../session";
import { clip } from "../text-format";
import type { RunRepository } from "./run-repository";

/** Undefined outside git, or where git can't be reached. */
export async function runRepositoryOf(
  plan: Plan,
  code: ReadableCode | undefined,
  trunk?: string,
): Promise<RunRepository | undefined> {
  const commits = backlogOf(plan).inReview.flatMap(({ note }) => note.content.history.merged?.commit ?? []);
  return code?.commands && code.runRepository({ trunk, commits });
}

/** Why a run would not start, each with what to do about it. Red checks show only when it does. */
export function obstaclesTo(plan: Plan, code: ReadableCode | undefined, repository?: RunRepository): string[] {
  if (!code?.commands || !repository)
    return [`A run needs the code of ${plan.project.title} in a git repository on this computer.`];
  const { commands } = code;
  const { prepare, verify } = plan.project.note;
  const untrusted = [...(prepare ? [prepare] : []), ...verify].filter((command) => !commands.isTrusted(command));
  const [unreadable] = unreadableChecks(plan, undefined);
  const { trunk, unknownTrunk, checkedOutIn } = repository;
  return [
    trunk === undefined &&
      (unknownTrunk === undefined
        ? "There is no branch to start from. Make a first commit, or name a branch with --trunk."
        : `"${clip(unknownTrunk, 100)}" is not one of your local branches. Name one of those with --trunk.`),
    checkedOutIn !== undefined &&
      `${RUN_BRANCH} is checked out in ${checkedOutIn}, and a run has to move it. Switch to another branch there.`,
    untrusted.length > 0 &&
      `Every task needs ${clip(untrusted.map(quoted).join(" and "), 1_000)}, which you have not trusted for this repository. To trust it: ${commands.trustCommand ?? "vault-architect trust"}`,
    unreadable !== undefined &&
      `No work could be verified, since the checks in ${unreadable.path} can't be read. Run validate, and repair that.`,
  ].filter((obstacle) => obstacle !== false);
}

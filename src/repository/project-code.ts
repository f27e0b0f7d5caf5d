import { join } from "node:path";
import type { Plan } from "../domain/plan/plan";
import { Refusal } from "../domain/refusal";
import type { ReadableCode } from "../operations/session";
import { clip } from "../operations/text-format";
import { bridgeCommand } from "./bridge-command";
import { isInClone } from "./checkout";
import { codeAt } from "./code";
import type { Location } from "./locate-vault";
import { pathWithin, realPath, realPathFrom } from "./path-spelling";
import { mayReadRepo } from "./repo-access";

export function repoOf(vault: string, { project }: Plan): string | undefined {
  return project.note.repo === undefined ? undefined : realPathFrom(vault, project.note.repo);
}

/** A project's code, as far as its `repo` may be read. `notify` is told when git was not read for that reason. */
export function projectCode(location: Location, plan: Plan, notify: (message: string) => void): ReadableCode {
  const { vault, code, mainCode } = location;
  const repo = repoOf(vault, plan) ?? mainCode;
  if (!mayReadRepo(location, repo)) return inaccessibleCode(location, plan, repo, notify);
  const part = pathWithin(mainCode, repo);
  if (part === undefined) return codeAt(repo, vault);
  // A linked worktree has its own copy of a tracked vault at the same place, and its branch may have a link there.
  const root = realPath(join(code, part));
  return isInClone(code, root)
    ? codeAt(root, vault, pathWithin(repo, vault))
    : inaccessibleCode(location, plan, root, notify);
}

/** Tasks can still be worked on, but nothing from git is recorded. */
function inaccessibleCode(
  { code, vault }: Location,
  plan: Plan,
  repo: string,
  notify: (message: string) => void,
): ReadableCode {
  const refusal = new Refusal(
    "not-allowed",
    `Git can't read the code of ${plan.project.title}: its repo is ${clip(repo, 300)}, which is outside this clone and was not set up with this vault.`,
    {
      fix: `Correct repo in the project's note. If it is right, the user can run this in that folder, with the vault's path: ${bridgeCommand("init", "--vault", "DIR")}.`,
    },
  );
  const skip = (): Promise<undefined> => Promise.resolve(void notify(refusal.message));
  return {
    ...codeAt(code, vault),
    commands: undefined,
    head: skip,
    checkpoint: () => Promise.resolve(undefined),
    work: skip,
    changesIn: () => Promise.reject(refusal),
    diff: () => Promise.reject(refusal),
    fingerprint: skip,
    mentionedInTests: () => Promise.resolve(undefined),
    snapshot: () => Promise.reject(refusal),
  };
}

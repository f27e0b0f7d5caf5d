import { mkdirSync } from "node:fs";
import { join, relative, resolve } from "node:path";
import type { Plan } from "../../domain/plan/plan";
import type { Workspace } from "../../operations/session";
import { pathWithin, realPath } from "./checkout";
import { codeAt } from "./code";
import type { Location } from "./locate-vault";

export function workspaceAt({ vault, code, mainCode }: Location): Workspace {
  /** The project's `repo` within the caller's main checkout, if that is where it is. */
  const ownPart = ({ project }: Plan): string | undefined => {
    const { repo } = project.note;
    return repo === undefined ? undefined : pathWithin(mainCode, realPath(resolve(vault, repo)));
  };
  return {
    repo: relative(vault, mainCode).replaceAll("\\", "/") || undefined,
    isFor: (plan) => ownPart(plan) !== undefined,
    codeOf(plan) {
      const { repo } = plan.project.note;
      const part = ownPart(plan);
      if (repo !== undefined && part === undefined) return codeAt(resolve(vault, repo), vault);
      // A linked worktree has its own copy of a tracked vault, at the same place.
      return codeAt(join(code, part ?? ""), vault, pathWithin(join(mainCode, part ?? ""), vault));
    },
    prepareVault: () => Promise.resolve(mkdirSync(vault, { recursive: true }) ? [`Made the vault ${vault}`] : []),
  };
}

import { mkdirSync } from "node:fs";
import { join, relative, resolve } from "node:path";
import type { Plan } from "../../domain/plan/plan";
import type { Workspace } from "../../operations/session";
import { realPath } from "./checkout";
import { codeAt } from "./code";
import type { Location } from "./locate-vault";

export function workspaceAt({ vault, code, mainCode }: Location): Workspace {
  /** The project's `repo` within the caller's main checkout, if that is where it is. */
  const ownPart = ({ project }: Plan): string | undefined => {
    const { repo } = project.note;
    const part = repo === undefined ? undefined : relative(mainCode, realPath(resolve(vault, repo)));
    return part === undefined || part.startsWith("..") || resolve(part) === part ? undefined : part;
  };
  return {
    repo: relative(vault, mainCode).replaceAll("\\", "/") || undefined,
    isFor: (plan) => ownPart(plan) !== undefined,
    codeOf(plan) {
      const { repo } = plan.project.note;
      const part = ownPart(plan);
      return codeAt(repo !== undefined && part === undefined ? resolve(vault, repo) : join(code, part ?? ""), vault);
    },
    prepareVault: () => Promise.resolve(mkdirSync(vault, { recursive: true }) ? [`Made the vault ${vault}`] : []),
  };
}

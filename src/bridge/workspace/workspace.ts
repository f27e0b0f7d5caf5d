import { existsSync } from "node:fs";
import { join, relative, resolve } from "node:path";
import type { Plan } from "../../domain/plan/plan";
import type { Workspace } from "../../operations/session";
import { checkoutOf, pathWithin, realPath } from "./checkout";
import { codeAt } from "./code";
import { newVaultIn, type Location } from "./locate-vault";

export function workspaceAt(location: Location): Workspace {
  const { vault, code, mainCode } = location;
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
    async prepareVault() {
      if (existsSync(vault)) return [];
      const [{ makeVault }, { pluginStep }] = await Promise.all([
        import("../install/new-vault"),
        import("../install/obsidian-plugin"),
      ]);
      // Outside git, a vault named on the command line says nothing about the working folder, which is left alone.
      const isKeptApart = checkoutOf(mainCode) !== undefined || vault === newVaultIn(mainCode);
      return [...(await makeVault(location, isKeptApart)), ...(await pluginStep(vault)())];
    },
  };
}

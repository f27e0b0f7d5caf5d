import { existsSync } from "node:fs";
import { dirname, relative } from "node:path";
import type { Workspace } from "../operations/session";
import { bridgeCommand } from "../repository/bridge-command";
import { checkoutOf } from "../repository/checkout";
import { diskFile } from "../repository/disk-file";
import { newVaultIn, type Location } from "../repository/locate-vault";
import { pathWithin, realPathFrom } from "../repository/path-spelling";
import { projectCode, repoOf } from "../repository/project-code";
import { commandsIn } from "./process/commands";

/** `notify` adds a notice to the reply, for example that git was not read. */
export function workspaceAt(location: Location, notify: (message: string) => void): Workspace {
  const { vault, code, mainCode } = location;
  return {
    repo: relative(vault, mainCode).replaceAll("\\", "/") || undefined,
    worktree: code,
    inWorktreeOf(folder) {
      // The folder may be in another repository inside the worktree, such as a submodule or the vault.
      let checkout = folder === code ? undefined : checkoutOf(realPathFrom(code, folder));
      while (checkout && checkout.mainRoot !== mainCode)
        checkout = dirname(checkout.root) === checkout.root ? undefined : checkoutOf(dirname(checkout.root));
      const root = checkout?.root ?? code;
      return root === code ? this : workspaceAt({ ...location, code: root }, notify);
    },
    file: (path, folder = code) => diskFile(realPathFrom(folder, path), vault),
    isFor(plan) {
      const repo = repoOf(vault, plan);
      return repo !== undefined && pathWithin(mainCode, repo) !== undefined;
    },
    codeOf(plan) {
      const found = projectCode(location, plan, notify);
      const options = ["--project", plan.project.id, ...(location.isVaultNamed ? ["--vault", vault] : [])];
      return { ...found, commands: found.commands && commandsIn(found, bridgeCommand("trust", ...options)) };
    },
    vanishedPlan: async (index) =>
      (await import("../repository/safety-copy/vanished-plan")).vanishedPlanOf(location, index),
    teamPlan: async () => (await import("../repository/team-plan")).teamPlanOf(location),
    async prepareVault() {
      if (existsSync(vault)) return [];
      const [{ vaultStep }, { pluginStep }] = await Promise.all([
        import("./install/new-vault"),
        import("./install/obsidian-plugin"),
      ]);
      // Outside git, a vault named on the command line says nothing about the working folder, which is left alone.
      const isKeptApart = checkoutOf(mainCode) !== undefined || vault === newVaultIn(mainCode);
      return [...(await vaultStep(location, { hasOwnRepository: isKeptApart })()), ...(await pluginStep(location)())];
    },
  };
}

import { existsSync, statSync } from "node:fs";
import { dirname, join, relative } from "node:path";
import { inStateFolder } from "../../disk/state-folder";
import type { Plan } from "../../domain/plan/plan";
import { Refusal } from "../../domain/refusal";
import { CONVERSATIONS_FOLDER } from "../../operations/hooks/record-file";
import type { Code, Workspace } from "../../operations/session";
import { clip } from "../../operations/text-format";
import { bridgeCommand } from "./bridge-command";
import { checkoutOf, isInClone } from "./checkout";
import { codeAt } from "./code";
import { commandsIn } from "./commands";
import { diskFile } from "./disk-file";
import { newVaultIn, type Location } from "./locate-vault";
import { pathWithin, realPath, realPathFrom } from "./path-spelling";
import { mayReadRepo } from "./repo-access";

/** `notify` adds a notice to the reply, for example that git was not read. */
export function workspaceAt(location: Location, notify: (message: string) => void): Workspace {
  const { vault, code, mainCode } = location;
  const repoOf = ({ project }: Plan): string | undefined =>
    project.note.repo === undefined ? undefined : realPathFrom(vault, project.note.repo);

  /** For a `repo` that may not be read. Tasks can still be worked on, but nothing from git is recorded. */
  const inaccessibleCode = (plan: Plan, repo: string): Code => {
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
      fingerprint: skip,
      mentionedInTests: () => Promise.resolve(undefined),
      snapshot: () => Promise.reject(refusal),
    };
  };

  const withCommands = (plan: Plan, code: Omit<Code, "commands">): Code => {
    const options = ["--project", plan.project.id, ...(location.isVaultNamed ? ["--vault", vault] : [])];
    return { ...code, commands: commandsIn(code, bridgeCommand("trust", ...options)) };
  };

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
    prepareStateFolder: () => void inStateFolder(vault, CONVERSATIONS_FOLDER, statSync),
    isFor(plan) {
      const repo = repoOf(plan);
      return repo !== undefined && pathWithin(mainCode, repo) !== undefined;
    },
    codeOf(plan) {
      const repo = repoOf(plan) ?? mainCode;
      if (!mayReadRepo(location, repo)) return inaccessibleCode(plan, repo);
      const part = pathWithin(mainCode, repo);
      if (part === undefined) return withCommands(plan, codeAt(repo, vault));
      // A linked worktree has its own copy of a tracked vault at the same place, and its branch may have a link there.
      const root = realPath(join(code, part));
      return isInClone(code, root)
        ? withCommands(plan, codeAt(root, vault, pathWithin(repo, vault)))
        : inaccessibleCode(plan, root);
    },
    async prepareVault() {
      if (existsSync(vault)) return [];
      const [{ vaultStep }, { pluginStep }] = await Promise.all([
        import("../install/new-vault"),
        import("../install/obsidian-plugin"),
      ]);
      // Outside git, a vault named on the command line says nothing about the working folder, which is left alone.
      const isKeptApart = checkoutOf(mainCode) !== undefined || vault === newVaultIn(mainCode);
      return [...(await vaultStep(location, isKeptApart)()), ...(await pluginStep(location)())];
    },
  };
}

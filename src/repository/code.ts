import { cleanCodePath } from "../domain/globs";
import type { ReadableCode } from "../operations/session";
import { bridgeCommand } from "./bridge-command";
import type { CodeFolder } from "./changes/file-edit";
import { checkoutOf } from "./checkout";
import { codePathOf } from "./code-path";
import { isTrusted } from "./config/trusted-commands";
import { readHead } from "./head";
import { pathWithin } from "./path-spelling";

/** `vaultPath` is where the vault lies in the code, if it does. Its notes are no part of the work, even if tracked. */
export function codeAt(root: string, vault: string, vaultPath = pathWithin(root, vault)): ReadableCode {
  const folder: CodeFolder = {
    root,
    onlyCode: [".", ...(vaultPath ? [`:(exclude,literal)${vaultPath}`] : [])],
    isCode: (path) => !vaultPath || !path.startsWith(`${vaultPath}/`),
  };
  return {
    root,
    commands: { isTrusted: (command) => isTrusted(root, command) },
    pathOf: (file) => codePathOf(root, file) ?? cleanCodePath(file),
    sourcePathOf(file) {
      const path = codePathOf(root, file);
      return path !== undefined && folder.isCode(path) ? path : undefined;
    },
    head: () => readHead(root),
    checkpoint: async () => checkoutOf(root) && (await import("./task-work/checkpoint")).takeCheckpoint(folder),
    work: async (query) => checkoutOf(root) && (await import("./task-work/read-work")).readWork(folder, query),
    changesIn: async (scope) => checkoutOf(root) && (await import("./changes/scopes")).changesIn(folder, scope),
    diff: async (query) => checkoutOf(root) && (await import("./diff/read-diff")).readDiff(folder, query),
    versionsSince: async (commit) =>
      checkoutOf(root) ? (await import("./changes/file-versions")).versionsSince(folder, commit) : [],
    versionsOnOtherBranches: async (paths, until) =>
      checkoutOf(root) ? (await import("./changes/file-versions")).versionsOnOtherBranches(folder, paths, until) : [],
    versionsInOwnCommits: async (...args) =>
      checkoutOf(root) ? (await import("./changes/file-versions")).versionsInOwnCommits(folder, ...args) : [],
    fingerprint: async () => checkoutOf(root) && (await import("./changes/fingerprint")).fingerprintOf(folder),
    mentionedInTests: async (ids) => checkoutOf(root) && (await import("./test-mentions")).mentionedInTests(root, ids),
    noteHistory: async (notes, since) =>
      checkoutOf(vault) && (await import("./note-history")).readNoteHistory(vault, notes, since),
    runRepository: async (query) =>
      checkoutOf(root) && (await import("./run/read-branches")).readRunRepository(root, query),
    historyOf: async (branches) =>
      checkoutOf(root) && (await import("./run/read-branches")).readHistory(folder, branches),
    knownCommits: async (hashes) =>
      checkoutOf(root) ? (await import("./run/read-branches")).knownCommits(root, hashes) : [],
    commandLine: (args) => bridgeCommand(...args, "--vault", vault),
    async snapshot() {
      const [{ readGitSnapshot }, head] = await Promise.all([import("./git-snapshot"), readHead(root)]);
      return head && readGitSnapshot(folder, vault, head);
    },
  };
}

import { readFileSync, renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import * as z from "zod";
import { namesIn } from "../../disk/folder-names";
import { digest } from "../../domain/ids";
import { checkoutOf } from "../checkout";
import { git, gitConfig } from "../git";
import { repositoryIdentity } from "../repository-identity";
import { copiesFolder, copyFolderOf, ORIGIN_FILE } from "./copy-folder";
import { SafetyCopy } from "./safety-copy";

const MAX_CODE_FOLDERS = 50;

const codeSchema = z.object({
  path: z.string(),
  identity: z.string(),
  /** These two tell a clone of it at another path. The remote's URL is only a digest, since it may hold a password. */
  firstCommit: z
    .string()
    .regex(/^[0-9a-f]+$/)
    .optional(),
  remote: z.string().optional(),
});
const originSchema = z.object({ vault: z.string(), code: z.array(codeSchema) });

/** Which vault a copy is of, and the code that was worked on with it. */
type Origin = z.infer<typeof originSchema>;

function readOrigin(folder: string): Origin | undefined {
  try {
    return originSchema.parse(JSON.parse(readFileSync(join(folder, ORIGIN_FILE), "utf8")));
  } catch {
    return undefined;
  }
}

async function remoteOf(code: string): Promise<string | undefined> {
  const url = checkoutOf(code) && (await gitConfig(code))?.get("remote.origin.url");
  return url && digest(url);
}

export async function recordOrigin(vault: string, path: string | undefined): Promise<void> {
  const file = join(copyFolderOf(vault), ORIGIN_FILE);
  let code = readOrigin(copyFolderOf(vault))?.code ?? [];
  if (path !== undefined) {
    const identity = repositoryIdentity(path);
    const known = code.find((each) => each.path === path && each.identity === identity);
    const findFirstCommit = async (): Promise<string | undefined> =>
      checkoutOf(path) && (await git(path, ["rev-list", "--max-parents=0", "--first-parent", "HEAD"]))?.trim();
    const firstCommit = known?.firstCommit ?? (await findFirstCommit());
    code = [
      { path, identity, firstCommit, remote: await remoteOf(path) },
      ...code.filter((each) => each.path !== path),
    ];
  }
  writeFileSync(`${file}.new`, JSON.stringify({ vault, code: code.slice(0, MAX_CODE_FOLDERS) }, undefined, 2));
  renameSync(`${file}.new`, file);
}

export interface FoundCopy {
  readonly copy: SafetyCopy;
  /** Where the vault and the code were. */
  readonly vault: string;
  readonly code: string | undefined;
}

/** The copies that may hold the plan of this code: that of its vault, then those made for this folder, then for a clone. */
export async function findCopies(vault: string, code: string): Promise<FoundCopy[]> {
  const origins = namesIn(copiesFolder()).flatMap((name) => readOrigin(join(copiesFolder(), name)) ?? []);
  if (origins.length === 0) return [];
  const commits = origins.flatMap((origin) => origin.code.flatMap(({ firstCommit }) => firstCommit ?? []));
  const [remote, present] = await Promise.all([
    remoteOf(code),
    checkoutOf(code) && git(code, ["cat-file", "--batch-check"], `${commits.join("\n")}\n`),
  ]);
  const isClone = (each: Origin["code"][number]): boolean =>
    (remote !== undefined && each.remote === remote) ||
    (!!each.firstCommit && !!present?.includes(`${each.firstCommit} commit`));
  const ranked = origins.flatMap((origin) => {
    const same = origin.code.find(({ path }) => path === code);
    const match = same ?? origin.code.find(isClone);
    const rank = origin.vault === vault ? 0 : same ? 1 : match ? 2 : undefined;
    const copy = new SafetyCopy(copyFolderOf(origin.vault));
    return rank === undefined ? [] : { rank, copy, vault: origin.vault, code: match?.path };
  });
  const times = new Map(
    await Promise.all(ranked.map(async (each) => [each, (await each.copy.versions())[0]?.time ?? 0] as const)),
  );
  return ranked.sort((a, b) => a.rank - b.rank || times.get(b)! - times.get(a)!);
}

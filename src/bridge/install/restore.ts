import { join, relative } from "node:path";
import { isInside } from "../../domain/paths";
import { Refusal } from "../../domain/refusal";
import { patchProperties } from "../../notes/properties/patch";
import type { Session } from "../../operations/session";
import { count, lines } from "../../operations/text-format";
import { carryEndedSharing } from "../../repository/config/shared-vaults";
import { pathWithin } from "../../repository/path-spelling";
import { repoOf } from "../../repository/project-code";
import { copiesFolder } from "../../repository/safety-copy/copy-folder";
import {
  describeVersion,
  findVersion,
  versionName,
  type FoundVersion,
} from "../../repository/safety-copy/find-version";
import { findCopies, type FoundCopy } from "../../repository/safety-copy/origin";
import { restoreFiles } from "../../repository/safety-copy/restore";
import { safePath } from "../../repository/symlinks";
import { endedSharingText } from "../../repository/sync/ended-sharing";
import { indexOf } from "../../store/merge/index-overlay";

const MAX_LISTED = 8;

export interface RestoreStep {
  readonly vault: string;
  run(session: Session): Promise<string[]>;
}

/** Finds the safety copy for `init --restore`. `known` is the code's vault, if it still has one. */
export async function restoreStep(
  code: string,
  known: string | undefined,
  usual: () => string,
  from?: string,
): Promise<RestoreStep> {
  const copies = await findCopies(known ?? usual(), code);
  const lists = await Promise.all(
    copies.map(async (found) => (await found.copy.versions()).map((version) => ({ ...found, version }))),
  );
  const versions = lists.flat();
  if (versions.length === 0) {
    const cause = `${copiesFolder()} has no safety copy of a plan for ${code}.`;
    throw new Refusal("not-found", lines(cause, await endedSharingText(known ?? usual(), code)));
  }
  const named = from ? versions.find(({ version }) => version.commit.startsWith(from)) : undefined;
  if (from !== undefined && !named)
    throw new Refusal(
      "not-found",
      [`The safety copy has no version "${from}". It has:`, ...versions.map(versionLine)].join("\n"),
    );
  const vault = known ?? formerPlace(named ?? versions[0]!, code) ?? usual();

  return {
    vault,
    async run(session) {
      const found = named ?? (await session.store.read((index) => findVersion(copies, index)));
      const restored = found && (await restoreFiles(session, await textsFor(found, vault, code)));
      if (found) carryEndedSharing(found.vault, vault);
      const ended = await endedSharingText(vault, code);
      const fuller = versions.filter(({ version }) => version.files > (found?.version.files ?? 0));
      return [
        found && restored?.files
          ? `Restored ${count(restored.files, "file")} from the safety copy (${describeVersion(found.version)})`
          : "No file of the safety copy is missing",
        ...(restored?.remarks ?? []),
        ...(fuller.length > 0 ? ["To bring back what another version has, add --from and its name:"] : []),
        ...fuller
          .filter((each, at) => each.version.files !== fuller[at - 1]?.version.files)
          .slice(0, MAX_LISTED)
          .map(versionLine),
        ...(ended ? [ended] : []),
      ];
    },
  };
}

const versionLine = ({ version }: FoundVersion): string => `  ${versionName(version)}  ${describeVersion(version)}`;

/** Where to restore a vault whose pointer is gone too: the same place in the code, or outside it the same path. */
function formerPlace(found: FoundCopy, code: string): string | undefined {
  const inCode = found.code === undefined ? undefined : pathWithin(found.code, found.vault);
  return inCode !== undefined ? safePath(join(code, inCode), code) : found.code === code ? found.vault : undefined;
}

/** In another place, only this code's projects come back, and their `repo` leads to where it is now. */
async function textsFor(found: FoundVersion, vault: string, code: string): Promise<Map<string, string>> {
  const texts = await found.copy.textsOf(found.version);
  if (found.vault === vault || found.code === undefined) return texts;
  for (const plan of indexOf(texts).plans) {
    const repo = repoOf(found.vault, plan);
    if (repo === undefined) continue;
    const part = pathWithin(found.code, repo);
    const { path, note } = plan.project;
    if (part === undefined)
      for (const each of [...texts.keys()].filter((file) => isInside(file, plan.folder))) texts.delete(each);
    else if (!note.broken)
      texts.set(
        path,
        patchProperties(note.text, { repo: relative(vault, join(code, part)).replaceAll("\\", "/") || "." }),
      );
  }
  return texts;
}

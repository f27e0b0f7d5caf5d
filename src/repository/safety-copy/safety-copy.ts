import { existsSync } from "node:fs";
import { join } from "node:path";
import { PlanRepository } from "../sync/plan-repository";
import { differingPaths, type ProjectFiles } from "../sync/project-files";
import { essentialVersions, versionsToKeep, type Version } from "./retention";

const MAX_BYTES = 100_000_000;
/** Past these, git packs the objects, and drops those of the versions that were removed. */
const MAX_LOOSE_OBJECTS = 500;
const MAX_PACKS = 20;

const VERSIONS = "refs/versions";
const DRAFT = "refs/draft";
const IDENTITY = ["-c", "user.name=Vault Architect", "-c", "user.email=vault-architect@localhost"];

const refOf = ({ time, files, chars }: Omit<Version, "commit">): string => `${VERSIONS}/${time}-${files}-${chars}`;

/** The versions of one vault's projects, in a git repository. Each is a commit with no parent, so any can be removed. */
export class SafetyCopy {
  readonly repository: PlanRepository;

  constructor(
    readonly folder: string,
    private readonly maxBytes = MAX_BYTES,
  ) {
    this.repository = new PlanRepository(join(folder, "plan.git"));
  }

  /** Newest first. */
  async versions(): Promise<Version[]> {
    if (!existsSync(this.repository.folder)) return [];
    const refs = await this.repository.run(["for-each-ref", "--format=%(objectname) %(refname:lstrip=2)", VERSIONS]);
    return [...refs.toString().matchAll(/^(\w+) (\d+)-(\d+)-(\d+)$/gm)]
      .map(([, commit = "", time, files, chars]) => ({
        commit,
        time: Number(time),
        files: Number(files),
        chars: Number(chars),
      }))
      .sort((a, b) => b.time - a.time);
  }

  /** By path. */
  async textsOf({ commit }: Version): Promise<Map<string, string>> {
    const ids = await this.repository.files(commit);
    const texts = await this.repository.texts(ids.values());
    return new Map([...ids].flatMap(([path, id]) => (texts.has(id) ? [[path, texts.get(id)!]] : [])));
  }

  /** Adds a version, unless the newest is the same. */
  async save(files: ProjectFiles): Promise<void> {
    const { repository } = this;
    await repository.create();
    const versions = await this.versions();
    const parent = versions[0]?.commit;
    const changed = differingPaths(await repository.files(parent), files.ids).filter(
      (path) => !files.isUnreadable(path),
    );
    if (changed.length === 0) return;

    const changes = new Map(changed.map((path) => [path, files.texts.get(path)]));
    const draft = await repository.commit({ ref: DRAFT, parent, message: "Draft", changes });
    const commit = await repository.run([
      ...IDENTITY,
      "commit-tree",
      "--no-gpg-sign",
      "-m",
      "Safety copy",
      `${draft}^{tree}`,
    ]);
    const version = {
      commit: commit.toString().trim(),
      time: Math.max(Date.now(), (versions[0]?.time ?? 0) + 1),
      files: files.texts.size,
      chars: [...files.texts.values()].reduce((sum, { length }) => sum + length, 0),
    };
    await repository.run(["update-ref", "--stdin"], `create ${refOf(version)} ${version.commit}\ndelete ${DRAFT}\n`);
    await this.shrink([version, ...versions]);
  }

  /** Thins out the old versions, and removes the oldest for as long as the copy is too large. */
  private async shrink(versions: readonly Version[]): Promise<void> {
    let kept = await this.keepOnly(versions, versionsToKeep(versions));
    let usage = await this.usage();
    while (usage.bytes > this.maxBytes || usage.isUntidy) {
      await this.repository.run(["gc", "--quiet", "--prune=now"]);
      usage = await this.usage();
      const essential = essentialVersions(kept);
      if (usage.bytes <= this.maxBytes || essential.length === kept.length) return;
      const others = kept.filter((version) => !essential.includes(version));
      const oldest = others.slice(Math.floor(others.length / 2));
      kept = await this.keepOnly(
        kept,
        kept.filter((version) => !oldest.includes(version)),
      );
    }
  }

  private async keepOnly(versions: readonly Version[], kept: Version[]): Promise<Version[]> {
    const deletions = versions
      .filter((version) => !kept.includes(version))
      .map((version) => `delete ${refOf(version)}\n`);
    if (deletions.length > 0) await this.repository.run(["update-ref", "--stdin"], deletions.join(""));
    return kept;
  }

  private async usage(): Promise<{ bytes: number; isUntidy: boolean }> {
    const counts = (await this.repository.run(["count-objects", "-v"])).toString();
    const valueOf = (name: string): number => Number(new RegExp(`^${name}: (\\d+)`, "m").exec(counts)?.[1] ?? 0);
    const isUntidy = valueOf("count") > MAX_LOOSE_OBJECTS || valueOf("packs") > MAX_PACKS;
    return { bytes: 1024 * (valueOf("size") + valueOf("size-pack")), isUntidy };
  }
}

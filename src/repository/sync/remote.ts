import { existsSync } from "node:fs";
import { basename, join, resolve } from "node:path";
import { digest, randomText } from "../../domain/ids";
import { Refusal } from "../../domain/refusal";
import { PLAN_BRANCH } from "../../domain/run/branches";
import { clip, count } from "../../operations/text-format";
import { bareGit, type GitOutcome } from "../bare-git";
import { dataFolder } from "../config/data-folder";
import type { SharingSettings } from "../config/shared-vaults";
import { git, gitList } from "../git";
import { PlanRepository } from "./plan-repository";

export const BRANCH = PLAN_BRANCH;
const NAME = "vault-architect";
const FETCHED = "refs/fetched/plan";
const OUTGOING = "refs/outgoing/plan";
/** What a repository's own settings may say about reaching a remote, as in CI, and about the user. */
const TRANSPORT_SETTING = /^(?:credential|http|url|ssh|protocol|user)\.|^core\.(?:sshcommand|askpass|gitproxy)$/;
const COMMITS_BETWEEN_PACKING = 64;

type Setting = readonly [name: string, value: string];

/** The remote could not be reached, or refused. */
export class RemoteRefusal extends Refusal {
  /** Git's own words. */
  readonly reason: string;
  readonly isTimedOut: boolean;

  constructor(remote: string, action: "fetch from" | "push to", { errorText, isTimedOut = false }: GitOutcome) {
    const said = errorText.split(/[\r\n]+/).filter((line) => line.trim() !== "" && !line.startsWith("hint:"));
    // After its first fatal line, git only gives general advice.
    const end = said.slice(0, 3).findIndex((line) => line.startsWith("fatal:")) + 1 || 3;
    const reason = clip(withoutPassword(said.slice(0, end).join(" ")).replace(/\p{Cc}/gu, ""), 300).replace(
      /\.?$/,
      ".",
    );
    super("storage", `Git could not ${action} ${withoutPassword(remote)}: ${reason} Your notes are kept here.`);
    this.reason = reason;
    this.isTimedOut = isTimedOut;
  }
}

/** The plan's branch on a remote, and the private repository through which it is fetched and pushed. */
export class Remote {
  readonly repository: PlanRepository;
  private settings: Promise<Setting[]> | undefined;

  constructor(
    vault: string,
    readonly source: Pick<SharingSettings, "remote" | "code">,
  ) {
    const name = `${basename(vault)}-${digest(vault)}-${digest(source.remote)}.git`;
    this.repository = new PlanRepository(join(dataFolder(), "sync", name));
  }

  /** The branch's latest commit. Undefined if there is no such branch. */
  async fetch(timeoutMs: number | undefined): Promise<string | undefined> {
    await this.repository.create();
    this.repository.unlock(FETCHED);
    // With a pattern, a missing branch is no error.
    const refspec = `+refs/heads/${BRANCH}*:${FETCHED}*`;
    const options = ["--quiet", "--prune", "--no-tags", "--no-auto-gc", "--no-write-fetch-head"];
    const outcome = await this.connect(["fetch", ...options, NAME, refspec], timeoutMs);
    if (!outcome.output) throw new RemoteRefusal(this.source.remote, "fetch from", outcome);
    return this.repository.tip(FETCHED);
  }

  async commit(parent: string | undefined, changes: ReadonlyMap<string, string | undefined>): Promise<string> {
    const settings = new Map(await this.readSettings());
    const author = { name: settings.get("user.name"), email: settings.get("user.email") };
    const [first = ""] = changes.keys();
    const subject = `Change ${changes.size === 1 ? first : count(changes.size, "file")}`;
    // Two machines that start one task in the same second would otherwise make the same commit, and both would win.
    const message = `${subject}\n\nSync-Id: ${randomText(16)}\n`;
    const commit = await this.repository.commit({ ref: OUTGOING, parent, message, changes, author });
    // Each commit has a new listing of a folder with all nodes, so loose objects soon take much room.
    if (parseInt(commit.slice(0, 4), 16) % COMMITS_BETWEEN_PACKING === 0)
      await bareGit(this.repository.folder, ["-c", "gc.auto=256", "gc", "--auto", "--quiet"]);
    return commit;
  }

  /** Returns the refusal, if it fails. It does unless the branch is still at the commit's parent. */
  async push(commit: string, parent: string | undefined, timeoutMs?: number): Promise<RemoteRefusal | undefined> {
    // A plain push would also succeed on a branch that was deleted or rewound, and bring back its old history.
    const options = ["--quiet", "--no-follow-tags", `--force-with-lease=refs/heads/${BRANCH}:${parent ?? ""}`];
    const args = ["push", ...options, NAME, `${commit}:refs/heads/${BRANCH}`];
    const outcome = await this.connect(args, timeoutMs);
    const refusal = outcome.output ? undefined : new RemoteRefusal(this.source.remote, "push to", outcome);
    if (refusal?.isTimedOut) throw refusal;
    return refusal;
  }

  private async connect(args: readonly string[], timeoutMs: number | undefined): Promise<GitOutcome> {
    const settings = [...(await this.readSettings()), [`remote.${NAME}.url`, this.source.remote] as const];
    const outcome = await bareGit(this.repository.folder, args, { transport: { settings, timeoutMs } });
    // A token may have been replaced.
    if (!outcome.output && args[0] === "fetch") this.settings = undefined;
    return outcome;
  }

  /** Those that hold in the code's repository, and that git would not find by itself in ours. */
  private readSettings(): Promise<Setting[]> {
    const list = ["config", "-z", "--list"];
    const read = async (): Promise<Setting[]> => {
      const [inCode, here] = await Promise.all([gitList(this.source.code, list), this.repository.run(list)]);
      const known = new Set(here.toString().split("\0"));
      return inCode
        .filter((entry) => entry.startsWith("user.") || !known.has(entry))
        .map((entry): Setting => (entry.includes("\n") ? splitAtLineBreak(entry) : [entry, "true"]))
        .filter(([name]) => TRANSPORT_SETTING.test(name));
    };
    return (this.settings ??= read().catch((error: unknown) => {
      this.settings = undefined;
      throw error;
    }));
  }
}

function splitAtLineBreak(entry: string): Setting {
  const at = entry.indexOf("\n");
  return [entry.slice(0, at), entry.slice(at + 1)];
}

/** What the user typed, as a URL or an absolute path. It may be the name of one of the code's remotes. */
export async function remoteUrl(typed: string, code: string): Promise<string> {
  if (!/^[^-\p{Cc}]\P{Cc}*$/u.test(typed)) throw new Refusal("bad-input", "That is not the URL of a git remote.");
  const named = (await git(code, ["config", "--get", `remote.${typed}.url`]))?.trim();
  const url = named ?? typed;
  // As in git, a colon before the first slash means a host.
  if (/^[^/\\]{2,}:/.test(url)) return url;
  const path = named ? resolve(code, url) : resolve(url);
  if (existsSync(path) || existsSync(`${path}.git`)) return path;
  throw new Refusal("not-found", `${clip(url, 200)} is neither a URL, a folder, nor a remote of ${code}.`);
}

/** A token often stands in place of the user's name, so over HTTP that goes too. */
export function withoutPassword(text: string): string {
  return text.replace(/(https?:\/\/)[^\s/]*@/gi, "$1").replace(/(:\/\/[^\s/:@]*):[^\s/]*@/g, "$1@");
}

import { execFileSync } from "node:child_process";
import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { openSession, type SessionOptions } from "../../src/bridge/open-session";
import { OPERATIONS } from "../../src/operations/catalog";
import { perform } from "../../src/operations/operation";
import { runTool } from "../../src/operations/run-tool";
import type { SyncRequest } from "../../src/operations/sharing/sharing";
import { syncPlan } from "../../src/operations/sharing/sync-plan";
import { TestRepository } from "./repository";
import { scratchFolder, TestVault } from "./vault";

export const PLAN_BRANCH = "architect/plan";

/** A bare repository, and what somebody with plain git could see and do there. */
export class TestRemote extends TestRepository {
  constructor() {
    super(join(scratchFolder(), "remote.git"));
    mkdirSync(this.path);
    this.git("init", "--bare", "-b", "main");
    this.git("config", "receive.autogc", "false");
  }

  tip() {
    return this.git("for-each-ref", "--format=%(objectname)", `refs/heads/${PLAN_BRANCH}`);
  }

  files() {
    return this.git("ls-tree", "-r", "-z", "--name-only", PLAN_BRANCH).split("\0").filter(Boolean);
  }

  text(path: string) {
    return this.git("show", `${PLAN_BRANCH}:${path}`);
  }

  /** Commits any files at all, as a stranger could. A file is its contents, or a link's target. */
  plant(files: Record<string, string | Buffer | { link: string } | undefined>, { isNewHistory = false } = {}) {
    const data = (contents: string | Buffer) => [`data ${Buffer.byteLength(contents)}\n`, contents, "\n"];
    const parent = isNewHistory ? "" : this.tip();
    const parts = [
      `commit refs/heads/${PLAN_BRANCH}\ncommitter Test <test@example.com> 0 +0000\ndata 0\n`,
      parent && `from ${parent}\n`,
      ...Object.entries(files).flatMap(([path, file]) => {
        if (file === undefined) return `D ${JSON.stringify(path)}\n`;
        const isLink = typeof file === "object" && "link" in file;
        return [`M ${isLink ? 120000 : 100644} inline ${JSON.stringify(path)}\n`, ...data(isLink ? file.link : file)];
      }),
    ];
    const input = Buffer.concat(parts.map((part) => Buffer.from(part)));
    execFileSync("git", ["fast-import", "--quiet", "--force"], { cwd: this.path, input });
  }
}

/** One machine's vault, with a person and an agent that call it in this process. Its code folder is not in git. */
export function makeMachine(files: Record<string, string | Buffer> = {}, agentName = "claude") {
  const code = scratchFolder();
  mkdirSync(join(code, "plan"));
  const vault = new TestVault(join(code, "plan")).writeAll(files);
  const callerAs = (options: SessionOptions) => {
    const session = openSession({ vault: vault.path, code, mainCode: code }, options);
    const attempt = (name: string, input: object = {}) =>
      runTool(
        OPERATIONS.find((each) => each.name === name)!,
        input,
        session,
      );
    const expecting =
      (isRefusal: boolean) =>
      async (name: string, input: object = {}) => {
        const { text, isError } = await attempt(name, input);
        if (isError !== isRefusal) throw new Error(`${name} was ${isError ? "refused" : "not refused"}: ${text}`);
        return text;
      };
    return { session, attempt, call: expecting(false), refusal: expecting(true) };
  };
  const person = callerAs({ role: "person", name: "ann" });
  const sync = (request: SyncRequest = {}) => perform(syncPlan, request, person.session);
  return {
    code,
    vault,
    person,
    agent: callerAs({ role: "agent", name: agentName }),
    sync,
    /** As `sync --remote URL --yes`, and then with a yes to any push. */
    async share(remote: TestRemote | string, request: SyncRequest = {}) {
      const input = { remote: typeof remote === "string" ? remote : remote.path, ...request };
      const { toConfirm = [] } = await sync(input);
      return sync({ ...input, confirm: toConfirm.map(({ folder }) => folder) });
    },
  };
}

export type TestMachine = ReturnType<typeof makeMachine>;

/** Machines that share one plan through a new remote. */
export async function makeTeam(files: Record<string, string>, size = 2, request: SyncRequest = {}) {
  const remote = new TestRemote();
  const machines = Array.from({ length: size }, (_, at) => makeMachine(at === 0 ? files : {}));
  for (const machine of machines) await machine.share(remote, request);
  return { remote, machines };
}

import { spawn } from "node:child_process";
import { once } from "node:events";
import { readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished } from "vitest";
import { openSession } from "../../../src/bridge/open-session";
import type { Shape } from "../../../src/operations/input";
import type { Operation } from "../../../src/operations/operation";
import { runTool } from "../../../src/operations/run-tool";
import { trust } from "../../../src/repository/config/trusted-commands";
import { locate } from "../../../src/repository/locate-vault";
import { BRIDGE, environment } from "../../support/bridge";
import { makeRepository } from "../../support/repository";
import { link, scratchFolder, shop, TestVault } from "../../support/vault";
import { isAlive } from "../workflow/runs";

/** See task-agent.mjs. */
export type Step = string | number | [tool: string, input?: object];
export type Script = Record<string, Step[][]>;

export const COMMIT = 'git add -A && git commit -qm "Work on $ARCHITECT_NODE"';
export const COMPLETE: Step = ["complete_task", { summary: "Built.", checked: ["all"] }];
/** Adds a file that lists what its worktree had. */
export const BUILD = 'echo $(ls) > "$ARCHITECT_NODE.txt"';
export const USUAL: Step[] = [BUILD, COMMIT, COMPLETE];

export const signal = (name: string) => `touch "$CONTROL/${name}"`;
export const waitFor = (name: string) => `until test -e "$CONTROL/${name}"; do sleep 0.05; done`;
/** Neither agent gets past this before the other has started. */
export const meet = (own: string, other: string) => `${signal(own)}; ${waitFor(other)}`;

export const idOf = (title: string) => `n-${title.toLowerCase().replace(/\W+/g, "")}`;
export const after = (...titles: string[]) => ({ depends_on: titles.map(link) });

type Properties = Record<string, unknown>;
interface Setting {
  project?: Properties;
  /** The code's files. */
  files?: Record<string, string>;
  /** The plan is committed with the code. Otherwise git ignores it. */
  isTracked?: boolean;
  notes?: Record<string, string>;
}

/** A repository with the plan Shop, whose commands are trusted, and a person's unfinished work in its checkout. */
export function shopRun(nodes: Record<string, Properties>, script: Script = {}, setting: Setting = {}) {
  const { project = {}, files = {}, isTracked, notes = {} } = setting;
  const repo = makeRepository({ "README.md": "Shop\n", ".gitignore": isTracked ? "" : "/plan/\n", ...files });
  const withIds = Object.entries(nodes).map(([title, rest]) => [title, { type: "task", id: idOf(title), ...rest }]);
  const vault = new TestVault(join(repo.path, "plan"));
  vault.writeAll({ ...shop(Object.fromEntries(withIds), { repo: "..", ...project }), ...notes });
  if (isTracked) repo.commit("Plan");
  repo.writeAll({ "README.md": "Shop, half rewritten\n", "mine.txt": "Not committed.\n" });
  for (const { verify, prepare } of [project, ...Object.values(nodes)])
    for (const command of [verify ?? [], prepare ?? []].flat()) trust(repo.path, String(command));

  const control = new TestVault(scratchFolder());
  const setScript = (more: Script) => control.write("script.json", JSON.stringify({ "*": [USUAL], ...more }));
  setScript(script);
  const agentCommand = `exec "${process.execPath}" "${join(import.meta.dirname, "task-agent.mjs")}" "${control.path}"`;
  const session = openSession(locate(undefined, repo.path), { role: "person", name: "Ann" });

  /** Every byte of the person's files and index, and where their HEAD, branches and settings are. */
  function checkout() {
    const paths = readdirSync(repo.path, { recursive: true, encoding: "utf8" }).filter(
      (path) => !/^(?:plan|\.git)(?:\/|$)/.test(path) && statSync(join(repo.path, path)).isFile(),
    );
    const bytes = [...paths, ".git/index", ".git/HEAD", ".git/config", ".git/logs/HEAD"].map((path) => [
      path,
      readFileSync(join(repo.path, path), "base64"),
    ]);
    return [bytes, repo.git("for-each-ref").replace(/^.*\trefs\/heads\/architect\/.*\n?/gm, "")];
  }

  /** Once it has ended, the checkout has to be as it was, and its agents gone. */
  function start(args: string[] = [], { env = {}, command = ["run", "--agent-command", agentCommand] } = {}) {
    let before = checkout();
    const child = spawn(process.execPath, [BRIDGE, ...command, ...args], {
      cwd: repo.path,
      // As on a machine where nobody has told git their name.
      env: environment({ CONTROL: control.path, GIT_CONFIG_NOSYSTEM: "1", ...ONLY_CONFIGURED_IDENTITY, ...env }),
    });
    let output = "";
    for (const stream of [child.stdout, child.stderr]) stream.on("data", (chunk) => (output += chunk));
    const closed = once(child, "close");
    onTestFinished(async () => void (child.kill(), await closed));
    return {
      child,
      output: () => output,
      /** For a person who changes their checkout during the run. */
      change(edit: () => unknown) {
        edit();
        before = checkout();
      },
      async ended() {
        const [status] = await closed;
        expect(checkout(), output).toEqual(before);
        const pids = control.has("pids") ? control.read("pids").trim().split("\n") : [];
        await expect.poll(() => pids.filter(isAlive)).toEqual([]);
        return { status, output };
      },
    };
  }

  return {
    repo,
    vault,
    control,
    agentCommand,
    setScript,
    start,
    /** A run that has to succeed. */
    async run(...args: string[]) {
      const { status, output } = await start(args).ended();
      expect(status, output).toBe(0);
      return output;
    },
    /** The person's call. */
    async call<Result>(operation: Operation<Shape, Result>, input = {}) {
      const { text, data, isError } = await runTool(operation, input, session);
      if (isError) throw new Error(text);
      return { text, data: data as Result };
    },
    statuses: () =>
      Object.fromEntries(Object.keys(nodes).map((title) => [title, vault.properties(title).status ?? "todo"])),
    /** The commits that a task's log lists last. */
    listed: (title: string) =>
      [...vault.read(title).matchAll(/Commits: (.*)/g)].at(-1)?.[1]?.match(/\b[0-9a-f]{7}\b/g) ?? [],
    prompt: (title: string, attempt = 0) => control.read(`${idOf(title)}.${attempt}.prompt`),
    attempts: (title: string) => control.paths().filter((path) => path.match(`^${idOf(title)}\\.\\d+\\.prompt`)).length,
    replies: (title: string) => control.read(`${idOf(title)}.replies`),
    inRun: (path: string) => repo.git("show", `architect/run:${path}`),
    /** The commits that a task's branch adds to the run's, oldest first. */
    onBranch: (title: string) =>
      repo
        .git(
          "log",
          "--reverse",
          "--no-merges",
          "--abbrev=7",
          "--format=%h",
          `architect/${idOf(title)}`,
          "^architect/run",
        )
        .split("\n"),
    /** The run's branches and worktrees that are still there. */
    leftovers: () => [
      ...repo.git("branch", "--list", "architect/*", "--format=%(refname:short)").split("\n").filter(Boolean),
      ...repo.git("worktree", "list").split("\n").slice(1),
    ],
  };
}

const ONLY_CONFIGURED_IDENTITY = {
  GIT_CONFIG_COUNT: "1",
  GIT_CONFIG_KEY_0: "user.useConfigOnly",
  GIT_CONFIG_VALUE_0: "true",
};

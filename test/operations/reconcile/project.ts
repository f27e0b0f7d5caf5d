import { join } from "node:path";
import { cli } from "../../support/bridge";
import { makeRepository, type TestRepository } from "../../support/repository";
import { shop, TestVault } from "../../support/vault";

/** A hand-written plan in `plan/`, beside code in git. */
export function project(nodes = {}, code: Record<string, string> = {}) {
  const repo = makeRepository({ ".gitignore": "/plan/\n/dist/\n", ...code });
  const vault = new TestVault(join(repo.path, "plan")).writeAll(shop(nodes, { repo: ".." }));
  const run = (args: string[], from: TestRepository = repo) => cli(undefined, args, { cwd: from.path });
  const call = (tool: string, input = {}, from = repo) => {
    const { status, stdout, stderr } = run(["call", tool, JSON.stringify(input)], from);
    if (status !== 0) throw new Error(stderr);
    return stdout;
  };
  const findings = (only: string, from = repo) =>
    JSON.parse(run(["reconcile", "--json", "--only", only], from).stdout).findings;
  return {
    repo,
    vault,
    run,
    call,
    findings,
    titles: (only: string, from = repo) => findings(only, from).map(({ title }) => title),
    /** Starts a task, commits files and completes it. Returns the commit. */
    work(node: string, files: Record<string, string>, { from = repo, review = false } = {}) {
      call("start_task", { node }, from);
      const commit = from.commit(`Write ${Object.keys(files)}`, files);
      call("complete_task", { node, summary: "Made", review }, from);
      return commit;
    },
    /** Makes the first call that a finding proposes. */
    follow({ fix }: { fix: string }) {
      const [, tool, input] = /(\w+)\((.*?["\]e])\)(?:,|$)/.exec(fix)!;
      return call(tool, JSON.parse(`{${input.replace(/(^|, )(\w+): /g, '$1"$2": ')}}`));
    },
  };
}

export const task = (properties = {}) => ({ type: "task", ...properties });
export const done = (properties = {}) => task({ status: "done", ...properties });

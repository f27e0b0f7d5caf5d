import { mkdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { atExit } from "../../disk/at-exit";
import { namesIn } from "../../disk/folder-names";
import { thisProcess } from "../../disk/processes";
import { Refusal } from "../../domain/refusal";
import { loadPlan } from "../../operations/plans";
import { obstaclesTo, runRepositoryOf } from "../../operations/run/obstacles";
import { lines } from "../../operations/text-format";
import { RUNNER_PREFIX } from "../../operations/workflow/runs";
import { checkoutOf } from "../../repository/checkout";
import { missingIdentity, requireRecentGit } from "../../repository/run/run-branch";
import { worktreesFolder } from "../../repository/run/worktree";
import { requireClaudeCode } from "./claude-code";
import type { Run } from "./orchestrator";
import type { TaskOptions } from "./run-options";
import type { RunContext } from "./run-worktree";

/** Refuses, before anything is written, a run that could not work here. */
export async function enterRepository(
  run: Run,
  pid: string,
  options: TaskOptions,
): Promise<{ context: RunContext; trunk: string }> {
  const plan = await loadPlan(run.session, { pid });
  const code = run.session.workspace!.codeOf(plan);
  const found = await runRepositoryOf(plan, code, options.trunk);
  const obstacles = obstaclesTo(plan, code, found);
  if (obstacles.length > 0) throw new Refusal("set-up", lines(...obstacles));
  if (options.agentCommand === undefined) requireClaudeCode();
  const [trunk, repository] = [found!.trunk!, checkoutOf(code.root)!.mainRoot];
  const context = { ...run, pid, repository, agent: options.agent };
  requireOnlyRunIn(context);
  const [identity] = await Promise.all([missingIdentity(repository), requireRecentGit(repository)]);
  // For our own commits, and the agents'.
  Object.assign(process.env, identity);
  if (Object.keys(identity).length > 0)
    run.status.log("git has no user.name or user.email here, so commits are by Vault Architect");

  return { context, trunk };
}

/** A repository has one run's branch, whichever project, workflow or vault is run. */
function requireOnlyRunIn({ repository, session }: RunContext): void {
  const folder = worktreesFolder(repository);
  const own = join(folder, RUNNER_PREFIX + thisProcess());
  mkdirSync(folder, { recursive: true, mode: 0o700 });
  writeFileSync(own, "");
  atExit(() => rmSync(own, { force: true }));
  for (const name of namesIn(folder).filter((each) => each.startsWith(RUNNER_PREFIX))) {
    const other = name.slice(RUNNER_PREFIX.length);
    if (!session.store.machine.isRunning(other)) rmSync(join(folder, name), { force: true });
    else if (other !== thisProcess())
      throw new Refusal("wrong-status", `Process ${parseInt(other)} is already running tasks in this repository.`);
  }
}

import { existsSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { inheritOwnerAt } from "../../disk/ownership";
import { thisProcess } from "../../disk/processes";
import { inStateFolder } from "../../disk/state-folder";
import { Refusal } from "../../domain/refusal";
import { runFolder } from "../../operations/run/run-record";
import type { Session } from "../../operations/session";
import { RUNNER_PREFIX, runnersOf } from "../../operations/workflow/runs";
import type { LaunchOptions } from "./agent-process";
import type { Job } from "./workflow-snapshot";

const MCP_CONFIG = "mcp.json";
const PAUSE_DUE = "pause-due";

/** This machine's folder for one workflow's runs: who is running it, and each agent's prompt and output. */
export class RunFolder {
  private readonly vault: string;
  private readonly runnerFile = RUNNER_PREFIX + thisProcess();

  constructor(
    private readonly session: Session,
    private readonly workflow: string,
  ) {
    this.vault = session.vaultPath as string;
  }

  get path(): string {
    return join(this.vault, this.session.store.machine.folder, runFolder(this.workflow));
  }

  /** Refuses if the workflow is already running. Each run writes its file before it checks, so two can't both pass. */
  async enter(): Promise<void> {
    this.write(this.runnerFile, "");
    const { machine } = this.session.store;
    const path = `${machine.folder}/${runFolder(this.workflow)}/${this.runnerFile}`;
    machine.announce([{ path, text: "", isActive: () => true }]);
    const other = (await runnersOf(this.session.store, this.workflow)).find((name) => name !== thisProcess());
    if (other) throw new Refusal("wrong-status", `Process ${parseInt(other)} is already running this workflow.`);
    // A client need not pass its own environment on to a server.
    const env = { ARCHITECT_WORKFLOW: this.workflow };
    const server = { command: process.execPath, args: [process.argv[1], "mcp", "--vault", this.vault], env };
    this.write(MCP_CONFIG, JSON.stringify({ mcpServers: { architect: server } }));
  }

  leave(): void {
    rmSync(join(this.path, this.runnerFile), { force: true });
  }

  /**
   * Whether to pause before coding. It is a file, so that the pause still happens if the run is killed and restarted.
   */
  get isPauseDue(): boolean {
    return existsSync(join(this.path, PAUSE_DUE));
  }

  set isPauseDue(isDue: boolean) {
    if (!isDue) rmSync(join(this.path, PAUSE_DUE), { force: true });
    else if (!this.isPauseDue) this.write(PAUSE_DUE, "");
  }

  launchFor(job: Job, command: string, prompt: string): LaunchOptions {
    const name = `${new Date().toISOString().replace(/[:.]/g, "-")}-${job.name}`;
    const env = {
      ARCHITECT_ROLE: job.role,
      ARCHITECT_WORKFLOW: this.workflow,
      ARCHITECT_VAULT: this.vault,
      ARCHITECT_PROMPT_FILE: this.write(`${name}.prompt.md`, prompt),
      ARCHITECT_MCP_CONFIG: join(this.path, MCP_CONFIG),
    };
    return { command, input: prompt, env, logFile: this.write(`${name}.log`, "") };
  }

  private write(name: string, text: string): string {
    inStateFolder(this.vault, runFolder(this.workflow), (folder) => {
      const path = join(folder, name);
      // A clone may have put a symbolic link here. "wx" never follows one.
      rmSync(path, { force: true });
      writeFileSync(path, text, { flag: "wx" });
      inheritOwnerAt(path);
    });
    return join(this.path, name);
  }
}

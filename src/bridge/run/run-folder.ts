import { existsSync, rmSync } from "node:fs";
import { join } from "node:path";
import { thisProcess } from "../../disk/processes";
import { writeStateFile } from "../../disk/state-folder";
import { Refusal } from "../../domain/refusal";
import { runFolder, stopFile } from "../../operations/run/run-record";
import type { Session } from "../../operations/session";
import { RUNNER_PREFIX, runnersOf } from "../../operations/workflow/runs";

/** This machine's folder for the runs of one project or workflow: who is running it, and each agent's files. */
export class RunFolder {
  private readonly vault: string;
  private readonly runnerFile = RUNNER_PREFIX + thisProcess();

  constructor(
    private readonly session: Session,
    private readonly id: string,
  ) {
    this.vault = session.vaultPath as string;
  }

  get path(): string {
    return join(this.vault, this.session.store.machine.folder, runFolder(this.id));
  }

  get isAskedToStop(): boolean {
    return this.has(stopFile(thisProcess()));
  }

  /** Refuses if it is already being run. Each run writes its file before it checks, so two can't both pass. */
  async enter(kind: "plan" | "workflow"): Promise<void> {
    this.write(this.runnerFile, "");
    const { machine } = this.session.store;
    const path = `${machine.folder}/${runFolder(this.id)}/${this.runnerFile}`;
    machine.announce([{ path, text: "", isActive: () => true }]);
    const other = (await runnersOf(this.session.store, this.id)).find((name) => name !== thisProcess());
    if (other) throw new Refusal("wrong-status", `Process ${parseInt(other)} is already running this ${kind}.`);
  }

  leave(): void {
    for (const name of [this.runnerFile, stopFile(thisProcess())]) this.remove(name);
  }

  has(name: string): boolean {
    return existsSync(join(this.path, name));
  }

  remove(name: string): void {
    rmSync(join(this.path, name), { force: true });
  }

  /** Replaces a file in one step, and returns its path. */
  write(name: string, text: string): string {
    writeStateFile(this.vault, runFolder(this.id), name, text);
    return join(this.path, name);
  }
}

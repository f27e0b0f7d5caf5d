import { stripVTControlCharacters } from "node:util";
import { thisProcess } from "../../disk/processes";
import { closingText } from "../../operations/run/get-runs";
import { RECORD_FILE, type RunAgent, type RunRecord } from "../../operations/run/run-record";
import type { RunFolder } from "./run-folder";

const SAVE_EVERY_MS = 1_000;
const KEPT_OUTPUT_CHARS = 2_000;
const KEPT_LINES = 50;

/** Titles and output are other people's text, and must not steer the terminal. */
export function plainText(text: string): string {
  return stripVTControlCharacters(text).replace(/[^\P{Cc}\n\t]/gu, "");
}

/** One agent's entry in the record. */
export interface AgentStatus {
  update(changes: Partial<RunAgent>): void;
  addOutput(text: string): void;
  remove(): void;
}

/** Tells how a run is going: in the terminal, and in the record that the views read. */
export class RunStatus {
  /** Set once the run's branch has work for the person to take. */
  mergeCommand: string | undefined;
  private readonly record: RunRecord;
  private timer: NodeJS.Timeout | undefined;

  constructor(
    private readonly folder: RunFolder,
    ids: Pick<RunRecord, "project" | "workflow">,
  ) {
    this.record = { ...ids, process: thisProcess(), startedAt: Date.now(), agents: [], progress: [] };
  }

  log(text: string): void {
    const line = `${new Date().toTimeString().slice(0, 8)} ${plainText(text)}`;
    console.log(line);
    this.record.progress = [...this.record.progress, line].slice(-KEPT_LINES);
    this.saveSoon();
  }

  setPause(pause: RunRecord["pause"]): void {
    if (pause && pause.reason !== this.record.pause?.reason) this.log(pause.reason);
    this.record.pause = pause;
    this.saveSoon();
  }

  addAgent(entry: Pick<RunAgent, "name" | "task" | "step" | "attempt">): AgentStatus {
    const { record } = this;
    const agent: RunAgent = { ...entry, since: Date.now(), output: "" };
    const update = (changes: Partial<RunAgent>): void => {
      Object.assign(agent, changes, changes.step && { since: Date.now() });
      this.saveSoon();
    };
    // Escape sequences are taken out of the joined text, since one may arrive in two pieces.
    let printed = "";
    record.agents.push(agent);
    this.saveSoon();
    return {
      update,
      addOutput(text) {
        printed = (printed + text).slice(-4 * KEPT_OUTPUT_CHARS);
        update({ output: plainText(printed).slice(-KEPT_OUTPUT_CHARS) });
      },
      remove: () => {
        record.agents = record.agents.filter((other) => other !== agent);
        this.saveSoon();
      },
    };
  }

  end(summary: string, hasFailed: boolean): void {
    this.record.end = { at: Date.now(), summary: plainText(summary), hasFailed, mergeCommand: this.mergeCommand };
    this.save();
    console[hasFailed ? "error" : "log"](`\n${closingText(this.record.end)}`);
  }

  save(): void {
    clearTimeout(this.timer);
    this.timer = undefined;
    try {
      this.folder.write(RECORD_FILE, JSON.stringify(this.record));
    } catch {
      // The views miss an update, which is no reason to lose the agents' work.
    }
  }

  private saveSoon(): void {
    this.timer ??= setTimeout(() => this.save(), SAVE_EVERY_MS).unref();
  }
}

import { setMaxListeners } from "node:events";
import { constants } from "node:os";
import { messageOf } from "../../domain/refusal";
import type { RunRecord } from "../../operations/run/run-record";
import type { Session } from "../../operations/session";
import { count, paragraphs } from "../../operations/text-format";
import { pollDelay } from "../../operations/workflow/poll-delay";
import { RunFolder } from "./run-folder";
import { plainText, RunStatus } from "./run-status";

/** What every part of a run shares. */
export interface Run {
  readonly session: Session;
  readonly folder: RunFolder;
  readonly status: RunStatus;
  /** Aborted when the run ends, for whatever reason. */
  readonly signal: AbortSignal;
  /** Has the driver look again at once. */
  wake(): void;
}

/** Decides which agents to start. All of its lasting state is in the notes and in git, so any run can resume another. */
export interface Driver {
  /** Starts what is due. Returns a message, which may be empty, once the person is needed. */
  step(): Promise<string | undefined>;
  /** Waits for what it has started, which has been told to stop. Returns what there is to report. */
  close(): Promise<string>;
}

export interface RunTarget extends Pick<RunRecord, "project" | "workflow"> {
  readonly label: string;
  /** In minutes. */
  readonly stopAfter?: number;
}

/** Runs a plan or a workflow until the person is needed, or it is stopped. */
export async function orchestrate(session: Session, target: RunTarget, driverFor: (run: Run) => Driver): Promise<void> {
  const { project, workflow, stopAfter = Infinity } = target;
  const folder = new RunFolder(session, workflow ?? project);
  const status = new RunStatus(folder, { project, workflow });
  const ending = new AbortController();
  const { signal } = ending;
  setMaxListeners(0, signal);
  let wake = (): void => undefined;
  const driver = driverFor({ session, folder, status, signal, wake: () => wake() });

  const stop = (why = "Stopped"): void => ending.abort(`${why}. Run this again to resume.`);
  for (const name of ["SIGINT", "SIGTERM", "SIGHUP"] as const) {
    process.on(name, () => {
      process.exitCode = 128 + constants.signals[name];
      stop();
    });
  }
  const deadline = Date.now() + stopAfter * 60_000;
  // A timer of its own, since a step may take as long as the checks do.
  const watch = setInterval(() => {
    if (folder.isAskedToStop) stop();
    if (Date.now() > deadline) stop(`Stopped after ${count(stopAfter, "minute")}`);
  }, 250);

  const loop = async (): Promise<string> => {
    while (!signal.aborted) {
      const [polledAt, woken] = [Date.now(), new Promise<void>((resolve) => (wake = resolve))];
      const message = await driver.step();
      for (const notice of session.store.notices.take(session.state.notices)) status.log(notice);
      if (message !== undefined) return message;
      await Promise.race([pollDelay(polledAt), woken]);
    }
    return signal.reason as string;
  };

  try {
    await folder.enter(workflow === undefined ? "plan" : "workflow");
    status.save();
    console.log(plainText(`Running ${target.label}. The agents' output goes to ${folder.path}`));
    let hasFailed = false;
    const message = await loop().catch((error: unknown) => {
      hasFailed = !signal.aborted;
      return hasFailed ? messageOf(error) : (signal.reason as string);
    });
    ending.abort();
    const summary = paragraphs(message, await driver.close().catch(messageOf));
    status.end(summary, hasFailed);
    if (hasFailed) process.exitCode = 1;
  } finally {
    clearInterval(watch);
    folder.leave();
  }
}

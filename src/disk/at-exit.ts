const tasks: (() => void)[] = [];

/** Runs `task` when the process exits normally. All tasks share one listener, since Node warns about too many. */
export function atExit(task: () => void): void {
  if (tasks.push(task) === 1) process.once("exit", () => tasks.forEach((each) => each()));
}

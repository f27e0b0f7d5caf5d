const tasks: (() => void)[] = [];

/** Runs when the process exits by itself. One listener serves all, since Node warns of many. */
export function atExit(task: () => void): void {
  if (tasks.push(task) === 1) process.once("exit", () => tasks.forEach((each) => each()));
}

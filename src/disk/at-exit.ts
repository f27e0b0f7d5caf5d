let tasks: Set<() => void> | undefined;

/**
 * Runs a task when the process exits by itself, and returns a function that cancels that.
 * One listener serves all, since Node warns of many.
 */
export function atExit(task: () => void): () => void {
  if (!tasks) process.once("exit", () => tasks?.forEach((each) => each()));
  (tasks ??= new Set()).add(task);
  return () => tasks?.delete(task);
}

/**
 * Caches `compute` for each subject, until the subject's version changes.
 * Further arguments are not part of the key. If the result depends on more than the version covers, `isCurrent` checks that.
 */
export function memoize<Subject extends object, T, Args extends unknown[]>(
  versionOf: (subject: Subject) => number,
  compute: (subject: Subject, ...args: Args) => T,
  isCurrent: (cached: T, ...args: Args) => boolean = () => true,
): (subject: Subject, ...args: Args) => T {
  const cache = new WeakMap<Subject, { version: number; value: T }>();
  return (subject, ...args) => {
    const version = versionOf(subject);
    const cached = cache.get(subject);
    if (cached?.version === version && isCurrent(cached.value, ...args)) return cached.value;
    const value = compute(subject, ...args);
    cache.set(subject, { version, value });
    return value;
  };
}

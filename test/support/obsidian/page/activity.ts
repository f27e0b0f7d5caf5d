/** Counts timers, frames and DOM changes, so that a test can check that a page is idle. */
export const activity = { count: 0 };

for (const name of ["setTimeout", "setInterval", "requestAnimationFrame"] as const) {
  const schedule = window[name].bind(window) as (work: () => void, ...rest: unknown[]) => number;
  const counted = (work: (...values: unknown[]) => void, ...rest: unknown[]) =>
    schedule((...values) => (activity.count++, work(...values)), ...rest);
  Object.assign(window, { [name]: counted });
}
new MutationObserver(() => activity.count++).observe(document, { subtree: true, childList: true, attributes: true });

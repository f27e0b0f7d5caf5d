import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { debounce } from "../../src/store/debounce";

beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());

/** When the callback runs, in ms, given the gaps between events. */
function callTimes(gaps: number[]) {
  const began = Date.now();
  const calls: number[] = [];
  const { trigger } = debounce(() => calls.push(Date.now() - began));
  for (const gap of gaps) {
    trigger();
    vi.advanceTimersByTime(gap);
  }
  vi.runAllTimers();
  return calls;
}

test("one edit is reported within a frame", () => expect(callTimes([0])).toEqual([12]));

test("a slow branch switch is reported once, also if it stalls", () => {
  expect(callTimes([...Array(500).fill(3), 200, ...Array(500).fill(3)])).toHaveLength(1);
});

test("events that never pause are still reported", () => {
  expect(callTimes(Array(10_000).fill(1))[0]).toBeLessThan(5_500);
});

test("once stopped, it never calls back", () => {
  const callback = vi.fn();
  const { trigger, stop } = debounce(callback);
  trigger();
  stop();
  trigger();
  vi.runAllTimers();
  expect(callback).not.toHaveBeenCalled();
});

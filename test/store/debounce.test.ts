import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { debounce } from "../../src/store/debounce";

beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());

/** When it looks, in ms, given the gaps between events. */
function looksAfter(gaps: number[]) {
  const began = Date.now();
  const looks: number[] = [];
  const { trigger } = debounce(() => looks.push(Date.now() - began));
  for (const gap of gaps) {
    trigger();
    vi.advanceTimersByTime(gap);
  }
  vi.runAllTimers();
  return looks;
}

test("one edit is looked at within a frame", () => expect(looksAfter([0])).toEqual([12]));

test("a slow branch switch is looked at once, also if it stalls", () => {
  expect(looksAfter([...Array(500).fill(3), 200, ...Array(500).fill(3)])).toHaveLength(1);
});

test("events that never pause are still looked at", () => {
  expect(looksAfter(Array(10_000).fill(1))[0]).toBeLessThan(5_500);
});

test("once stopped, it never looks", () => {
  const look = vi.fn();
  const { trigger, stop } = debounce(look);
  trigger();
  stop();
  trigger();
  vi.runAllTimers();
  expect(look).not.toHaveBeenCalled();
});

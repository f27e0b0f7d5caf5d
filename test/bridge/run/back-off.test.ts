import { expect, onTestFinished, test, vi } from "vitest";
import { BackOff } from "../../../src/bridge/run/back-off";

test("a usage limit is waited out for about six hours, by one agent at a time, at no task's cost", () => {
  vi.useFakeTimers({ now: 0, toFake: ["Date"] });
  onTestFinished(() => void vi.useRealTimers());
  const backOff = new BackOff(1);
  backOff.succeed();
  const minutes: number[] = [];
  while (!backOff.isHopeless) {
    expect([backOff.fail("a"), backOff.fail("b")]).toEqual([{ isOwnFault: false }, { isOwnFault: false }]);
    expect(backOff.allowed(4)).toBe(0);
    minutes.push((backOff.until - Date.now()) / 60_000);
    vi.setSystemTime(backOff.until);
    expect(backOff.allowed(4)).toBe(backOff.isHopeless ? 0 : 1);
  }
  expect(minutes).toEqual([1, 2, 4, 8, 16, ...Array(12).fill(30)]);
});

test("a task that fails at once while others succeed is at fault, once for each such success", () => {
  const backOff = new BackOff(1);
  backOff.fail("a");
  backOff.succeed();
  expect(backOff.allowed(4)).toBe(4);
  expect([backOff.fail("a").isOwnFault, backOff.fail("a").isOwnFault]).toEqual([true, false]);
});

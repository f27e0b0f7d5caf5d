import { expect, test } from "vitest";
import { wasChangedByCommand } from "../../../src/operations/hooks/turn-log";

test.each([
  ["a tick of Windows' clock before its start", 984, true],
  ["well before its start", 950, false],
  ["its end", 1_100, true],
  ["after its end", 1_110, false],
])("a command and a file whose time is %s", (_when, time, isCommands) => {
  const records = [
    { type: "command-start", time: 1_000 },
    { type: "command-end", time: 1_100 },
  ] as const;
  expect(wasChangedByCommand(records, { path: "a.ts", changeTime: () => time } as never)).toBe(isCommands);
});

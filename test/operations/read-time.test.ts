import { expect, test } from "vitest";
import { readPastTime } from "../../src/operations/history/read-time";

const WEDNESDAY = new Date("2027-01-06T15:30");

test.each([
  ["Yesterday", "2027-01-05T00:00"],
  ["this morning", "2027-01-06T00:00"],
  ["last night", "2027-01-05T18:00"],
  ["yesterday 5pm", "2027-01-05T17:00"],
  ["since Monday", "2027-01-04T00:00"],
  ["friday", "2027-01-01T00:00"],
  ["2h", "2027-01-06T13:30"],
  ["3 days ago", "2027-01-03T15:30"],
  ["in the last hour", "2027-01-06T14:30"],
  ["last week", "2026-12-30T00:00"],
  ["17:00", "2027-01-05T17:00"],
  ["24 Dec", "2026-12-24T00:00"],
  ["2026-12-01", "2026-12-01T00:00"],
  ["2026-12-01 14:00", "2026-12-01T14:00"],
  ["2026-12-01T14:00:00.123Z", "2026-12-01T14:00:00.123Z"],
])("%s is a time in the past", async (typed, meant) => {
  expect(await readPastTime(typed, WEDNESDAY)).toBe(Date.parse(meant));
});

test.each(["banana", "2026-13-45", "the release before yesterday"])("%s is not guessed at", async (typed) => {
  expect(await readPastTime(typed, WEDNESDAY)).toBeUndefined();
});

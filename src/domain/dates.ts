import { Refusal } from "./refusal";

const MONTHS = "january february march april may june july august september october november december".split(" ");

/** A date as YYYY-MM-DD, from any spelling that can mean only one day. No time zone is involved. */
export function readDate(typed: string): string | undefined {
  const parts = typed
    .toLowerCase()
    .replace(/[t ]\d\d?:\d\d.*$/s, "")
    .match(/\d+|[a-z]{3,}/g);
  if (parts?.length !== 3) return undefined;
  const [first = "", second = "", third = ""] = parts;
  const yearFirst = /^\d{4}$/.test(first);
  const [year, a, b] = yearFirst ? [first, second, third] : [third, first, second];
  const named = (part: string): number => MONTHS.findIndex((month) => month.startsWith(part)) + 1;

  if (named(a)) return dayOf(year, named(a), Number(b));
  if (named(b)) return dayOf(year, named(b), Number(a));
  const monthFirst = dayOf(year, Number(a), Number(b));
  const dayFirst = yearFirst ? undefined : dayOf(year, Number(b), Number(a));
  return monthFirst && dayFirst && monthFirst !== dayFirst ? undefined : (monthFirst ?? dayFirst);
}

export function requireDate(typed: string): string {
  const date = readDate(typed);
  if (!date) throw new Refusal("bad-input", `The date "${typed}" is not clear. Write it as YYYY-MM-DD.`);
  return date;
}

function dayOf(year: string, month: number, day: number): string | undefined {
  const date = new Date(Date.UTC(Number(year), month - 1, day));
  const exists = /^\d{4}$/.test(year) && date.getUTCMonth() === month - 1 && date.getUTCDate() === day;
  return exists ? date.toISOString().slice(0, 10) : undefined;
}

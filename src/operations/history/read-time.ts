/**
 * The start of a time as people write it, such as "yesterday", "Monday", "2h" or "1 March 14:00", in milliseconds.
 * Undefined unless all of the text is understood.
 */
export async function readPastTime(typed: string, now = new Date()): Promise<number | undefined> {
  const chrono = await import("chrono-node/en");
  const text = typed
    .slice(0, 100)
    .replace(/^(?:since|from|after|in)\s+/i, "")
    .replace(/^the\s+|^-(?=\d)/i, "");
  const parse = (phrase: string) => chrono.casual.parse(phrase, now).find((result) => result.text === phrase)?.start;
  // A bare length of time, such as "2h", would be read as lying ahead.
  const agoStart = /^(?:\d+(?:\.\d+)?|an?) ?[a-z]+(?: ago)?$/i.test(text) && parse(`${text.replace(/ ago$/i, "")} ago`);
  if (agoStart) return agoStart.date().getTime();
  const start = parse(text);
  if (!start) return undefined;

  const date = start.date();
  if (!start.isCertain("hour")) date.setHours(partOfDayStart(text), 0, 0, 0);
  if (date <= now) return date.getTime();
  // A time without its week, day or year means the latest such time that has passed.
  if (start.isCertain("weekday") && !start.isCertain("day")) date.setDate(date.getDate() - 7);
  else if (!start.isCertain("month") && !start.isCertain("day")) date.setDate(date.getDate() - 1);
  else if (!start.isCertain("year")) date.setFullYear(date.getFullYear() - 1);
  return date.getTime();
}

function partOfDayStart(text: string): number {
  return /afternoon|noon/i.test(text) ? 12 : /evening|night/i.test(text) && !/midnight/i.test(text) ? 18 : 0;
}

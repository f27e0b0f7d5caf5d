import type { LogEntry, LogEvent } from "../../domain/life-cycle/log-events";
import { formatEntry, readLog } from "../log";
import { formatEvent } from "../log-format";
import { mergeKeepingBoth } from "./merge-lines";
import { mapSides, mergeSets, otherSide, type Side, type Sides } from "./sides";

/** A bullet of a log with all the lines below it, as it stands in the note. */
interface Bullet {
  /** The same in every version of the note. */
  readonly key: string;
  readonly text: string;
  readonly isNew: boolean;
  /** A line that a person typed has the time of the entry above it, and so stays below that. */
  readonly time: string;
}

export type Logs = Sides<readonly Bullet[]>;

const TIME = /^[-*] (\d{4}-\d\d-\d\d \d\d:\d\d) /;

/** `sides` are the texts below the log's heading. */
export function splitLogs(sides: Sides<string>): Logs {
  const texts = mapSides(sides, (text) =>
    (text ? text.slice(0, -1).split(/\n(?=[-*] )/) : []).map((each) => `${each}\n`),
  );
  const firstLine = (text: string): string => text.slice(0, text.indexOf("\n"));
  const known = new Set(numbered(texts.base.map(firstLine)));
  return mapSides(texts, (bullets) => {
    // An old entry is still itself with an answer typed below it. Two new ones are the same only if all of them is.
    const [byFirstLine, byText] = [numbered(bullets.map(firstLine)), numbered(bullets.map((text) => text.trimEnd()))];
    let time = "";
    return bullets.map((text, at) => {
      const isNew = !known.has(byFirstLine[at]!);
      time = TIME.exec(text)?.[1] ?? time;
      return { key: isNew ? `+${byText[at]}` : byFirstLine[at]!, text, isNew, time };
    });
  });
}

/** Tells repeated texts apart. */
function numbered(texts: readonly string[]): string[] {
  const counts = new Map<string, number>();
  return texts.map((text) => `${counts.set(text, (counts.get(text) ?? 0) + 1).get(text)} ${text}`);
}

const entryOf = ({ text }: Bullet): LogEntry | undefined => readLog(`## Log\n${text}`)[0];

export function addedEntries(logs: Logs, side: Side): LogEntry[] {
  return logs[side].flatMap((bullet) => (bullet.isNew ? (entryOf(bullet) ?? []) : []));
}

/** Makes remarks of one side's new events of these types, so that they are still read but no longer count. */
export function asRemarks(logs: Logs, side: Side, types: readonly LogEvent["type"][]): Logs {
  const shared = new Set(logs[otherSide(side)].map(({ key }) => key));
  const bullets = logs[side].map((bullet) => {
    const entry = bullet.isNew && !shared.has(bullet.key) ? entryOf(bullet) : undefined;
    if (!entry || !types.includes(entry.event.type)) return bullet;
    const at = formatEntry({ ...entry, text: "" }).length;
    return { ...bullet, text: bullet.text.slice(0, at) + formatEvent({ type: "remark", text: bullet.text.slice(at) }) };
  });
  return { ...logs, [side]: bullets };
}

/** In time order, but never against a side's own order, since clocks and time zones differ. */
export function mergeLogs(logs: Logs): string {
  const texts = mapSides(logs, (bullets) => new Map(bullets.map(({ key, text }) => [key, text])));
  const versionsOf = (key: string): Sides<string> => mapSides(texts, (each) => each.get(key) ?? "");
  const left = new Set(mergeSets(logs, ({ key }) => key).map(({ key }) => key));
  // What was typed below an entry outlasts the entry's removal.
  for (const { key, text, isNew } of [...logs.first, ...logs.second])
    if (!isNew && text.trimEnd() !== texts.base.get(key)?.trimEnd()) left.add(key);

  const queues = mapSides(logs, (bullets) => bullets.toReversed());
  const next = (side: Side): Bullet | undefined => {
    while (queues[side].length > 0 && !left.has(queues[side].at(-1)!.key)) queues[side].pop();
    return queues[side].at(-1);
  };
  const earlier = (first: Bullet, second: Bullet): Bullet => {
    // An entry that both sides have comes after all that either has above it.
    const [isFirstShared, isSecondShared] = [texts.second.has(first.key), texts.first.has(second.key)];
    if (isFirstShared !== isSecondShared) return isFirstShared ? second : first;
    return second.time < first.time ? second : first;
  };
  let merged = "";
  for (let a = next("first"), b = next("second"); a ?? b; a = next("first"), b = next("second")) {
    const { key, text } = a && b ? earlier(a, b) : (a ?? b)!;
    left.delete(key);
    merged += texts.first.has(key) && texts.second.has(key) ? mergeKeepingBoth(versionsOf(key)) : text;
  }
  return merged;
}

import type { LogEntry, LogEvent } from "../domain/life-cycle/log-events";
import { Refusal } from "../domain/refusal";
import { formatEvent, parseEvent, withoutHowToAnswer } from "./log-format";
import { splice } from "./properties/patch";
import { appendParagraph, asLines, logSectionOf } from "./prose";

const HEADING = "## Log";
/** Deep enough that no heading, fence or conflict marker in an entry is taken for the note's own. */
const INDENT = "    ";
const SIGNED = /^(\d{4}-\d\d-\d\d \d\d:\d\d) ([^\n]+?): ([^]*)$/;

export function readLog(body: string): LogEntry[] {
  const section = logSectionOf(body);
  if (!section) return [];
  const bullets = body
    .slice(section.contentStart, section.end)
    .replaceAll("\r\n", "\n")
    .split(/^[-*] /m);
  return bullets.flatMap(entriesIn);
}

const unindented = (text: string): string => text.replaceAll(`\n${INDENT}`, "\n").trim();

/**
 * Only an entry with a time and a name, as tools write it, is an event. A line that a person typed, also right below
 * one, is a remark.
 */
function entriesIn(bullet: string): LogEntry[] {
  const [, time, who, signed] = SIGNED.exec(bullet.trim()) ?? [];
  const [own = "", ...below] = signed?.split(/\n(?=\S)/) ?? [];
  const { text, after } = withoutHowToAnswer(unindented(own));
  const typed = unindented(signed === undefined ? bullet : [after, ...below].join("\n"));
  return [
    ...(text ? [{ time, who, text, event: parseEvent(text) }] : []),
    ...(typed ? [{ text: typed, event: { type: "remark", text: typed } } as const] : []),
  ];
}

/** An entry as a result gives it. */
export type ShownEntry = Omit<LogEntry, "event">;

export function formatEntry({ time, who, text }: ShownEntry): string {
  return `- ${time && who ? `${time} ${who}: ` : ""}${text.trim().replaceAll("\n", `\n${INDENT}`)}`;
}

export function appendToLog(body: string, { event, ...signature }: Omit<LogEntry, "text">, eol: string): string {
  // Line ends are made alike first, since the format has to see every line that the note will have.
  const normalized = Object.entries(event).map(([name, value]: [string, unknown]) => [
    name,
    typeof value === "string" ? value.replace(/\r\n?|[\u2028\u2029]/g, "\n").trim() : value,
  ]);
  const entry = { ...signature, text: formatEvent(Object.fromEntries(normalized) as LogEvent) };
  const section = logSectionOf(body);
  if (!section) return appendParagraph(body, `${HEADING}\n${formatEntry(entry)}`, eol);
  const lastText = body.slice(0, section.end).trimEnd().length;
  const at = body.indexOf("\n", lastText) + 1 || body.length;
  const lead = body[at - 1] === "\n" ? "" : eol;
  return splice(body, { start: at, end: at }, lead + asLines(formatEntry(entry), eol));
}

export function logTime(date: Date): string {
  const local = new Date(date.getTime() - date.getTimezoneOffset() * 60_000);
  return local.toISOString().slice(0, 16).replace("T", " ");
}

/** A log's time in milliseconds, or NaN. */
export function parseLogTime(time = ""): number {
  return Date.parse(time.replace(" ", "T"));
}

/** The latest time in a note's log, or 0. It skips parsing the markdown, so an example in a code block counts too. */
export function lastLogTimeIn(text: string): number {
  const times = [...text.matchAll(/^[-*] +(\d{4}-\d\d-\d\d \d\d:\d\d)/gm)];
  return times.reduce((latest, [, time]) => Math.max(latest, parseLogTime(time) || 0), 0);
}

/** A node's body without its log. */
export function descriptionIn(body: string): string {
  const section = logSectionOf(body);
  return (section ? splice(body, section, "") : body).replaceAll("\r\n", "\n").replace(/^\n+/, "").trimEnd();
}

export function replaceDescription(body: string, description: string, eol: string): string {
  const section = logSectionOf(body);
  const log = section ? body.slice(section.start, section.end) : logSectionOf(description) ? HEADING + eol : "";
  return aboveLog(asLines(description, eol), log, eol);
}

export function appendToDescription(body: string, addition: string, eol: string): string {
  const at = logSectionOf(body)?.start ?? body.length;
  const rest = body.slice(at) || (logSectionOf(addition) ? HEADING + eol : "");
  return aboveLog(appendParagraph(body.slice(0, at), addition, eol), rest, eol);
}

function aboveLog(text: string, log: string, eol: string): string {
  const body = text + (text && log ? eol : "") + log;
  if (log && logSectionOf(body)?.start !== body.length - log.length) {
    throw new Refusal("bad-input", "The text leaves a code fence open, which would swallow the note's log. Close it.");
  }
  return body;
}

/**
 * Splits a text that is to replace a description. Agents send a note back as they read it, with its log: that is left
 * out, but for the entries that they added. A section of the same name that shares no entry with the log is text.
 */
export function withoutOwnLog(text: string, log: readonly LogEntry[]): { description: string; added: string[] } {
  const known = new Set(log.map(formatEntry));
  const entries = readLog(text);
  const added = entries.filter((entry) => !known.has(formatEntry(entry)));
  const isOwn = added.length < entries.length;
  return isOwn
    ? { description: descriptionIn(text), added: added.map((entry) => entry.text) }
    : { description: text, added: [] };
}

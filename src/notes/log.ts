import { Refusal } from "../domain/refusal";
import { splice } from "./properties/patch";
import { appendParagraph, asLines, sectionsOf, type Section } from "./prose";

export interface LogEntry {
  /** Local time, as `2027-01-04 20:10`. Missing, like `who`, on a line that a person typed freely. */
  readonly time?: string;
  readonly who?: string;
  readonly text: string;
}

const HEADING = "## Log";
/** Deep enough that no heading, fence or conflict marker in an entry is taken for the note's own. */
const INDENT = "    ";
/** How the entries begin that tell where the work stands. */
const EVENT = /^(?:answered|sent back|started|resumed|took over|completed)\b/;
/** Where a completion's summary ends, and each later part of its report begins. */
const REPORT_PART = /\n(?=(?:Evidence|Checked|Review|Commits|Files): )/g;

/** The last one, since a description may have a section of that name too. */
function logSection(body: string): Section | undefined {
  if (!/^##[ \t]+log/im.test(body)) return undefined;
  return sectionsOf(body).findLast(({ level, title }) => level === 2 && title.toLowerCase() === "log");
}

export function readLog(body: string): LogEntry[] {
  const section = logSection(body);
  if (!section) return [];
  const entries = body
    .slice(section.contentStart, section.end)
    .replaceAll("\r\n", "\n")
    .split(/^[-*] /m);
  return entries
    .map((entry) => entry.replaceAll(`\n${INDENT}`, "\n").trim())
    .filter(Boolean)
    .map((entry) => {
      const [, time, who, text] = /^(\d{4}-\d\d-\d\d \d\d:\d\d) ([^\n]+?): ([^]*)$/.exec(entry) ?? [];
      return text === undefined ? { text: entry } : { time, who, text };
    });
}

export function formatEntry({ time, who, text }: LogEntry): string {
  const lines = text.trim().replace(/\r\n?|[\n\u2028\u2029]/g, `\n${INDENT}`);
  return `- ${time && who ? `${time} ${who}: ` : ""}${lines}`;
}

export function appendToLog(body: string, entry: LogEntry, eol: string): string {
  const section = logSection(body);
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

/** A node's body without its log. */
export function descriptionIn(body: string): string {
  const section = logSection(body);
  return (section ? splice(body, section, "") : body).replaceAll("\r\n", "\n").replace(/^\n+/, "").trimEnd();
}

export function replaceDescription(body: string, description: string, eol: string): string {
  const section = logSection(body);
  const log = section ? body.slice(section.start, section.end) : logSection(description) ? HEADING + eol : "";
  return aboveLog(asLines(description, eol), log, eol);
}

export function appendToDescription(body: string, addition: string, eol: string): string {
  const at = logSection(body)?.start ?? body.length;
  const rest = body.slice(at) || (logSection(addition) ? HEADING + eol : "");
  return aboveLog(appendParagraph(body.slice(0, at), addition, eol), rest, eol);
}

function aboveLog(text: string, log: string, eol: string): string {
  const body = text + (text && log ? eol : "") + log;
  if (log && logSection(body)?.start !== body.length - log.length) {
    throw new Refusal("bad-input", "The text leaves a code fence open, which would swallow the note's log. Close it.");
  }
  return body;
}

/** Someone's own words as an entry: "started on the parser" must not count as the start of the task. */
export function asRemark(text: string): string {
  return EVENT.test(text) || /^(?:paused|blocked|accepted)(?:[:\n]|$)/.test(text) ? `note: ${text}` : text;
}

/** Someone's own words within a completion's report, with no line that would be read as another part of it. */
export function asReportText(text: string): string {
  return text.replace(REPORT_PART, "\n ");
}

/** The latest completion's report: its summary, then any evidence, commits and files. */
export function completionIn(body: string): string | undefined {
  const entry = readLog(body).findLast(({ text }) => /^completed(?:, for review)?: /.test(text));
  return entry?.text.replace(/^[^:]*: /, "");
}

/** What the latest completion said was done. */
export function summaryIn(body: string): string | undefined {
  return completionIn(body)?.split(REPORT_PART)[0];
}

/** Whether the work came back from a person, and nobody has started it since. */
export function returnIn(body: string): "answered" | "sent back" | undefined {
  if (!body.includes(": answered") && !body.includes(": sent back")) return undefined;
  const last = readLog(body).findLast(({ text }) => EVENT.test(text));
  return (["answered", "sent back"] as const).find((event) => last?.text.startsWith(event));
}

import type { LogEntry } from "../../domain/life-cycle/log-events";
import { formatChanges } from "../../notes/log-changes";
import { paragraphs } from "../../operations/text-format";

const escaped = (text: string): string => text.replace(/[\\`*_[\]<>~=$#%]/g, "\\$&");

/** An agent's words. Markdown would read a name such as `__init__.py` as bold, unless it stands in code. */
function withNamesKept(text: string): string {
  return text.replace(/`[^`]*`|\b__[a-z\d]\w{0,80}__(?=\.\w|[/(])/gi, (found) =>
    found[0] === "`" ? found : escaped(found),
  );
}

/** A log entry to render, with its commits and files as they are. */
export function entryMarkdown({ text, event }: LogEntry): string {
  const lists = Object.entries(formatChanges("changes" in event ? event.changes : undefined));
  return withNamesKept(
    lists.reduce(
      (all, [name, list]) => (list ? all.replace(`${name}: ${list}`, () => `${name}: ${escaped(list)}`) : all),
      text,
    ),
  );
}

/** The completions among these entries and the verdicts between them, so that a reviewer sees every attempt. */
export function reportMarkdown(log: readonly LogEntry[]): string {
  const parts = log.map(({ event }) => {
    if (event.type === "sent-back") return `**Sent back**${event.text ? `: ${event.text}` : ""}`;
    if (event.type === "review-asked") return event.text && `**To review**: ${event.text}`;
    if (event.type !== "completed") return undefined;
    return paragraphs(event.summary, event.evidence && `Evidence: ${event.evidence}`);
  });
  return withNamesKept(paragraphs(...parts));
}

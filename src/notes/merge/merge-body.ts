import { logSectionOf } from "../prose";
import type { Merged } from "./conflict";
import { mergeLines } from "./merge-lines";
import { mergeLogs, splitLogs, type Logs } from "./merge-log";
import { mapSides, mergeValue, type Sides } from "./sides";

/** In their order. Joined, they are the body. */
interface Parts {
  readonly description: string;
  readonly gapAbove: string;
  readonly heading: string;
  readonly gapInside: string;
  readonly log: string;
  readonly gapBelow: string;
  readonly rest: string;
}

export interface Bodies {
  readonly parts: Sides<Parts>;
  readonly logs: Logs;
}

export function splitBodies(sides: Sides<string>): Bodies {
  const parts = mapSides(sides, partsOf);
  return { parts, logs: splitLogs(mapSides(parts, ({ log }) => log)) };
}

function partsOf(body: string): Parts {
  const { start = body.length, contentStart = body.length, end = body.length } = logSectionOf(body) ?? {};
  const [description, gapAbove] = splitOffBlankLines(body.slice(0, start));
  const [content, gapBelow] = splitOffBlankLines(body.slice(contentStart, end));
  const log = content.replace(/^(?:[ \t]*\n)+/, "");
  const gapInside = content.slice(0, content.length - log.length);
  return {
    description,
    gapAbove,
    heading: body.slice(start, contentStart),
    gapInside,
    log,
    gapBelow,
    rest: body.slice(end),
  };
}

function splitOffBlankLines(text: string): [string, string] {
  const length = text.trimEnd().length;
  const at = length === 0 ? 0 : text.indexOf("\n", length) + 1;
  return [text.slice(0, at), text.slice(at)];
}

export function mergeBodies({ parts, logs }: Bodies): Merged {
  const of = (name: keyof Parts): Sides<string> => mapSides(parts, (each) => each[name]);
  const [description, rest] = [mergeLines(of("description")), mergeLines(of("rest"))];
  const log = mergeLogs(logs);
  const heading = mergeValue(of("heading")) || (log || rest.text ? parts.first.heading || parts.second.heading : "");
  // A description and a log that were never in one note have no blank line between them yet.
  const wereTogether = [parts.first, parts.second].some((each) => each.description && each.heading);
  const gapAbove = mergeValue(of("gapAbove")) || (description.text && heading && !wereTogether ? "\n" : "");
  const below = mergeValue(of("gapInside")) + log + mergeValue(of("gapBelow")) + rest.text;
  return {
    text: description.text + gapAbove + heading + below,
    conflicts: [...description.conflicts, ...rest.conflicts],
  };
}

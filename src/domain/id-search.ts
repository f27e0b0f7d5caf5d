import type { Note } from "./note";

/** What an import adds to an id that its source gave out twice: the day of creation, and a count. */
const SUFFIX = /(?: \d{4}-\d\d-\d\d)?(?:~\d+)?$/;

/**
 * Tests whether a search term is a note's id, or its id in the tool that it was imported from. An id matches only
 * whole, with or without its prefix, since short words turn up inside random ones. Undefined for a plain word.
 */
export function idMatcher(term: RegExp): ((note: Note) => boolean) | undefined {
  if (!/[\d-]/.test(term.source)) return undefined;
  const wholeId = new RegExp(`(?:^|-)${term.source}$`, "i");
  // An import of Backlog.md stores `BACK-007` as `task-7`, and leaves the id as it was written in the note's text.
  const withoutPrefix = term.source.replace(/^[\w-]*-(?=.)/, "").replace(/(^|\.)0+(?=\d)/g, "$1");
  const sourceId = new RegExp(`[-/]${withoutPrefix}${SUFFIX.source}`, "i");
  return ({ id, source = "", text }) => wholeId.test(id) || (sourceId.test(source) && text.search(term) >= 0);
}

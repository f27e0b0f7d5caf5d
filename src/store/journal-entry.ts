import * as z from "zod";
import { digest } from "../domain/ids";
import { claimSchema } from "./claims-file";
import type { Edit } from "./edit";
import { STATE_FOLDER, type NewFile } from "./storage";

const MAX_WIDENING_CHARS = 2_000;

/** A journal may come with a copied vault, and must not reach out of it, or into `.git` or `.obsidian`. */
const isAllowedPath = (path: string): boolean => !/(?:^|[/\\])\./.test(path.replace(`${STATE_FOLDER}/`, ""));

const entrySchema = () => {
  const side = z.object({ path: z.string().refine(isAllowedPath), digest: z.string() }).optional();
  const edit = z.object({ from: side, to: side, at: z.number(), removed: z.string(), inserted: z.string() });
  return z.object({
    id: z.string(),
    time: z.iso.datetime(),
    who: z.string(),
    /** Whether an agent, a command or a view made it. Version 0.1.0 didn't record this. */
    role: z.string().optional(),
    /** The `mcp` process, since agents side by side have the same name. */
    process: z.string().optional(),
    /** The project's id. */
    project: z.string(),
    summary: z.string(),
    /** The notes that the change is about, the main one first. */
    notes: z.array(z.object({ id: z.string(), path: z.string() })),
    undoes: z.string().optional(),
    /** What it undoes was itself an undo. */
    isRedo: z.boolean().optional(),
    /** It brought notes back from the safety copy. */
    isRestore: z.boolean().optional(),
    /** The claims as they were before it, by node id. */
    claims: z.array(z.tuple([z.string(), claimSchema().nullable()])).optional(),
    /** Missing once a very large change is finished, which can then not be undone. */
    edits: z.array(edit).optional(),
    /** Notes that were edited between a crash and its repair, and so were left alone. */
    skipped: z.array(z.string()).optional(),
  });
};
let schema: ReturnType<typeof entrySchema> | undefined;

export type JournalEntry = z.infer<ReturnType<typeof entrySchema>>;
/** An edit as the one stretch of text that it replaces, so that a line added to a long log costs a line. */
export type Splice = NonNullable<JournalEntry["edits"]>[number];

/** Undefined for a damaged entry. */
export function parseEntry(text: string): JournalEntry | undefined {
  try {
    return (schema ??= entrySchema()).parse(JSON.parse(text));
  } catch {
    return undefined;
  }
}

export function spliceOf({ from, to }: Edit): Splice {
  const [before, after] = [from?.text ?? "", to?.text ?? ""];
  const shortest = Math.min(before.length, after.length);
  let at = 0;
  while (at < shortest && before.charCodeAt(at) === after.charCodeAt(at)) at++;
  let tail = 0;
  while (
    tail < shortest - at &&
    before.charCodeAt(before.length - 1 - tail) === after.charCodeAt(after.length - 1 - tail)
  )
    tail++;
  // Whole lines, so that a person can read the change. A very long line is left cut, to keep the journal small.
  const lineStart = at === 0 ? 0 : before.lastIndexOf("\n", at - 1) + 1;
  const endsLine = (text: string): boolean => text.length === tail || text[text.length - tail - 1] === "\n";
  const restOfLine =
    endsLine(before) && endsLine(after) ? 0 : before.slice(before.length - tail).indexOf("\n") + 1 || tail;
  if (at - lineStart + restOfLine <= MAX_WIDENING_CHARS) [at, tail] = [lineStart, tail - restOfLine];
  return {
    from: from && { path: from.path, digest: digest(before) },
    to: to && { path: to.path, digest: digest(after) },
    at,
    removed: before.slice(at, before.length - tail),
    inserted: after.slice(at, after.length - tail),
  };
}

export function reversed({ from, to, at, removed, inserted }: Splice): Splice {
  return { from: to, to: from, at, removed: inserted, inserted: removed };
}

/** The edit that a splice makes of a file as it is now. Undefined if that is not the text it was made for. */
export function editFrom(splice: Splice, current: NewFile | undefined): Edit | undefined {
  if ((current && digest(current.text)) !== splice.from?.digest) return undefined;
  const before = current?.text ?? "";
  const text = before.slice(0, splice.at) + splice.inserted + before.slice(splice.at + splice.removed.length);
  if (splice.to && digest(text) !== splice.to.digest) return undefined;
  return { from: current, to: splice.to && { path: splice.to.path, text } };
}

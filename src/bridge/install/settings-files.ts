import { appendFileSync, existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import type * as z from "zod";
import { messageOf, Refusal } from "../../domain/refusal";
import { lineEndOf } from "../../notes/properties/frontmatter";
import { safePath, statsOf } from "../../repository/symlinks";

const textIn = (path: string): string => (existsSync(path) ? readFileSync(path, "utf8") : "");

/** Undefined if the file is missing or empty. One that can't be understood is refused, so that it is never replaced. */
export function readJson<T>(path: string, schema: z.ZodType<T>): T | undefined {
  const text = textIn(path).trim();
  try {
    const value: unknown = text === "" ? undefined : JSON.parse(text);
    if (value !== undefined && !schema.safeParse(value).success) throw new Error("it is not of the usual form");
    // Not the schema's output, which would reorder the keys.
    return value as T | undefined;
  } catch (error) {
    throw new Refusal(
      "broken-note",
      `${path} can't be read: ${messageOf(error)}. Repair it and try again. Nothing was changed.`,
    );
  }
}

/** Keeps the file's indent and line ends. */
export function writeJson(path: string, value: unknown): void {
  const before = textIn(path);
  const text = `${JSON.stringify(value, undefined, /^[ \t]+/m.exec(before)?.[0] ?? 2)}\n`;
  writeIfDifferent(path, Buffer.from(text.replaceAll("\n", lineEndOf(before))));
}

/** A link is replaced, since the file that it leads to is not ours to overwrite. */
export function writeIfDifferent(path: string, bytes: Buffer): boolean {
  if (existsSync(path) && readFileSync(path).equals(bytes)) return false;
  if (statsOf(path)?.isSymbolicLink()) rmSync(path);
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, bytes);
  return true;
}

/** Returns the step that adds a path to a folder's `.gitignore`. The step returns false if it is there already. */
export function ignoreStep(folder: string, path: string, code: string): () => boolean {
  const file = safePath(join(folder, ".gitignore"), code);
  const pattern = `/${path.replace(/[\\*?[]/g, "\\$&")}`;
  const bare = (line: string): string => line.trim().replace(/^\/|\/$/g, "");
  return () => {
    const text = textIn(file);
    if (text.split("\n").some((line) => bare(line) === bare(pattern))) return false;
    const eol = lineEndOf(text);
    appendFileSync(file, (text === "" || text.endsWith("\n") ? "" : eol) + pattern + eol);
    return true;
  };
}

import * as z from "zod";
import { LIMITS } from "../domain/limits";
import { Refusal } from "../domain/refusal";
import { booleanWords, type Words } from "../domain/spellings";

export type Shape = Record<string, z.ZodType>;

/** What checking an input needs of an `Operation`. */
interface HasInput<S extends Shape> {
  readonly name: string;
  input(): S;
}

type Optional<T extends z.ZodType> = z.ZodOptional<T>;

const described = <T extends z.ZodType>(schema: T, description?: string): T =>
  description ? schema.describe(description) : schema;

/** The kinds of argument. Each is required until it is made `.optional()`. */
export const field = {
  /** Longer text, kept as it is. */
  text: (description?: string): z.ZodString => described(z.string(), description),
  /** A name or one line, without the spaces around it. */
  line: (description?: string): z.ZodString => described(z.string().trim(), description),
  list: (description?: string): z.ZodArray<z.ZodString> => described(z.array(z.string().trim()), description),
  /** Regular expressions, in which a space at either end counts. */
  patterns: (description?: string): z.ZodArray<z.ZodString> => described(z.array(z.string()), description),
  flag: (description?: string): Optional<z.ZodBoolean> => described(z.boolean(), description).optional(),
  count: (description?: string): Optional<z.ZodNumber> => described(z.number().min(1), description).optional(),
  word: <T extends string>(words: Words<T>, description?: string): z.ZodType<T> =>
    described(
      z.preprocess((typed) => words.read(String(typed)) ?? typed, z.enum(words.all as [T, ...T[]])),
      description,
    ),
  pid: (): Optional<z.ZodString> => z.string().trim().optional(),
  page: (): Optional<z.ZodNumber> => z.number().min(1).optional(),
};

const schemas = new WeakMap<object, z.ZodObject>();

export function schemaOf<S extends Shape>(operation: HasInput<S>): z.ZodObject<S> {
  if (!schemas.has(operation)) schemas.set(operation, z.object(operation.input()));
  return schemas.get(operation) as z.ZodObject<S>;
}

export function signatureOf<S extends Shape>(operation: HasInput<S>): string {
  const fields = Object.entries(schemaOf(operation).shape);
  return `${operation.name}(${fields.map(([name, type]) => (type instanceof z.ZodOptional ? `${name}?` : name)).join(", ")})`;
}

export function parseInput<S extends Shape>(operation: HasInput<S>, input: unknown): z.output<z.ZodObject<S>> {
  const schema = schemaOf(operation);
  const refuse = (reasons: string[]): Refusal =>
    new Refusal("bad-input", reasons.join(" "), { fix: `Call ${signatureOf(operation)}.` });
  if (typeof input !== "object" || input === null || Array.isArray(input))
    throw refuse(["The input must be an object."]);

  const given = Object.entries(input).filter(([, value]) => value !== null && value !== undefined);
  const unknown = given.filter(([name]) => !Object.hasOwn(schema.shape, name));
  if (unknown.length > 0)
    throw refuse(unknown.slice(0, 10).map(([name]) => `Unknown argument "${name.slice(0, 80)}".`));
  const values = Object.fromEntries(given.map(([name, value]) => [name, coerce(name, value, schema.shape[name])]));
  const parsed = schema.safeParse(values);
  if (parsed.success) return parsed.data;
  throw refuse(parsed.error.issues.slice(0, 10).map((issue) => explain(issue, values)));
}

function explain(issue: z.core.$ZodIssue, values: Record<string, unknown>): string {
  const name = String(issue.path[0]);
  if (!(name in values)) return `"${name}" is required.`;
  if (issue.code === "invalid_value") return `"${name}" must be one of: ${issue.values.join(", ")}.`;
  if (issue.code === "invalid_type") return `"${issue.path.join(".")}" must be of type ${issue.expected}.`;
  return `"${name}": ${issue.message}.`;
}

/** Models send arrays, numbers and booleans as strings, and the other way round. */
function coerce(name: string, value: unknown, schema: z.core.$ZodType | undefined): unknown {
  const wanted = schema instanceof z.ZodOptional ? schema.unwrap() : schema;
  if (wanted instanceof z.ZodArray) {
    const items = typeof value === "string" ? listIn(value) : Array.isArray(value) ? (value as unknown[]) : [value];
    if (items.length > LIMITS.nodesPerCall)
      throw new Refusal("over-limit", `"${name}" takes at most ${LIMITS.nodesPerCall} items.`);
    return items.map((item) => coerce(name, item, wanted.element));
  }
  if (wanted instanceof z.ZodString)
    return typeof value === "number" || typeof value === "boolean" ? String(value) : value;
  if (typeof value !== "string") return value;
  if (wanted instanceof z.ZodNumber) return Number(value);
  const word = wanted instanceof z.ZodBoolean ? booleanWords.read(value) : undefined;
  return word === undefined ? value : word === "true";
}

function listIn(text: string): unknown[] {
  try {
    const parsed: unknown = JSON.parse(text);
    if (Array.isArray(parsed) && !text.trimStart().startsWith("[[")) return parsed;
  } catch {
    // One item, such as a title.
  }
  return text.trim() === "" ? [] : [text];
}

export function requireText(name: string, text: string): string {
  if (text.trim() === "") throw new Refusal("bad-input", `"${name}" can't be empty.`);
  return text.trim();
}

/** What an update asks for, in a word or two each. `others` are the arguments that only say what to update. */
export function changesIn(input: object, others: readonly string[]): string[] {
  const asked = Object.entries(input).filter(
    ([name, value]) => value !== undefined && !["pid", "revision", ...others].includes(name),
  );
  if (asked.length === 0)
    throw new Refusal("bad-input", "There is nothing to change.", { fix: "Pass at least one more argument." });
  return asked.map(([name, value]) =>
    ["status", "priority", "recheck"].includes(name) ? `${name} ${String(value)}` : name,
  );
}

export function requireUrl(name: string, text: string): string {
  const url = text.trim();
  if (/^https?:\/\/\S+$/i.test(url)) return url;
  throw new Refusal("bad-input", `${name} must be a whole URL, such as https://github.com/owner/repo/pull/12.`);
}

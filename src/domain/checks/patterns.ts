import type * as Re2 from "re2js";
import { LIMITS } from "../limits";
import { messageOf } from "../refusal";

const MAX_CACHED_PATTERNS = 5_000;
const MAX_AUTOMATON_BYTES = 128_000_000;

/** Loaded on first use, since most plans have no pattern. `import()` would make every caller asynchronous. */
function loadRe2(): typeof Re2 {
  // eslint-disable-next-line @typescript-eslint/no-require-imports -- See above.
  return require("re2js") as typeof Re2;
}

/** A pattern's expression, or why it has none. */
const compiled = new Map<string, Re2.RE2JS | string>();

function compile(pattern: string): Re2.RE2JS | string {
  if (compiled.size >= MAX_CACHED_PATTERNS) compiled.clear();
  if (!compiled.has(pattern)) compiled.set(pattern, likelyMistakeIn(pattern) ?? tryToCompile(pattern));
  return compiled.get(pattern)!;
}

function tryToCompile(pattern: string): Re2.RE2JS | string {
  try {
    return loadRe2().RE2JS.compile(pattern);
  } catch (error) {
    return /\(\?<?[=!]|\\[1-9]/.test(pattern)
      ? "looks ahead, looks behind or refers back, which can't be matched in linear time"
      : `is no regular expression (${messageOf(error).replace("error parsing regexp: ", "")})`;
  }
}

/** These would compile, and then never match what their author meant. */
function likelyMistakeIn(pattern: string): string | undefined {
  if (pattern.length > LIMITS.patternChars) return `is longer than ${LIMITS.patternChars} characters`;
  if (/(?!\t)\p{Cc}/u.test(pattern))
    return String.raw`has a line break or a control character. In double quotes, YAML reads \b as one: use single quotes`;
  if (/^\/.+\/[gimsuy]*$/.test(pattern))
    return "stands between slashes. Leave them out, with (?i) first to ignore case, or write a real slash as [/]";
  return undefined;
}

/** Why a `forbid` pattern can't be used, as the end of a sentence that begins with it. */
export function patternProblem(pattern: string): string | undefined {
  const result = compile(pattern);
  return typeof result === "string" ? result : undefined;
}

/** An assertion is the first group. The other parts are matched only to be skipped. */
const ASSERTIONS = /(\\[bBAz]|[$^])|\\Q.*?(?:\\E|$)|\\[pP]\{[^}]*\}|\[\^?\]?(?:\[:\^?\w+:\]|\\.|[^\]\\])*\]|\\./g;

/** Gives the patterns that match a line, in one pass however many there are. Invalid ones are left out. */
export function patternMatcher(patterns: readonly string[]): (line: string) => string[] {
  const valid = [...new Set(patterns)].filter((pattern) => !patternProblem(pattern));
  if (valid.length === 0) return () => [];
  const { RE2Set } = loadRe2();
  // A set with `\b` or `^` in it is fifty times slower. Without them it matches more, so each match is confirmed.
  const candidates = new RE2Set(RE2Set.UNANCHORED, 0, MAX_AUTOMATON_BYTES);
  for (const pattern of valid)
    candidates.add(pattern.replace(ASSERTIONS, (part, assertion?: string) => (assertion ? "(?:)" : part)));
  candidates.compile();
  return (line) =>
    candidates
      .match(line)
      .map((at) => valid[at]!)
      .filter((pattern) => (compile(pattern) as Re2.RE2JS).test(line));
}

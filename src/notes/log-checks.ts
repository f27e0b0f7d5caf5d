import {
  CHECK_OUTCOMES,
  CHECK_RESULTS,
  type CheckOutcome,
  type CheckRecord,
  type CheckResult,
  type CheckStamp,
} from "../domain/checks/check-record";

export const CHECK_WORDS: Record<CheckOutcome | CheckResult["result"], string> = {
  passed: "passed",
  failed: "failed",
  unverified: "not verified",
  "known-to-fail": "known to fail",
  none: "none applied",
};

const UNCOMMITTED = ", with uncommitted changes";
const HEAD = new RegExp(`^(?<words>[a-z ]+?)(?: at (?<commit>[0-9a-f]{7,64}))?(?<uncommitted>${UNCOMMITTED})?$`);
const RESULT = /^- (?<words>[a-z ]+): (?:(?<ticks>`+) (?<command>.*) \k<ticks>|(?<name>.*))$/s;
const STAMPS = "- stamps: ";
const NO_STAMPS = "none";

/** As inline code, so that `[[ -f x ]]` is no link and `%%` no comment. */
export function inlineCode(text: string): string {
  const ticks = "`".repeat(Math.max(0, ...[...text.matchAll(/`+/g)].map(([run]) => run.length)) + 1);
  return `${ticks} ${text} ${ticks}`;
}

/** The "Checks" part of a log entry: the outcome, a line for each check, and their stamps. */
export function formatChecks({ outcome, commit, hasUncommitted, results, stamps }: CheckRecord): string {
  return [
    `${CHECK_WORDS[outcome]}${commit ? ` at ${commit}` : ""}${hasUncommitted ? UNCOMMITTED : ""}`,
    ...results.map(({ result, name, isCommand }) => `- ${CHECK_WORDS[result]}: ${isCommand ? inlineCode(name) : name}`),
    ...(stamps ? [STAMPS + (stamps.map(formatStamp).join(" ") || NO_STAMPS)] : []),
  ].join("\n");
}

function formatStamp({ id, skipped }: CheckStamp): string {
  return skipped !== "0" ? `${id}/${skipped}` : id;
}

function parseStamps(line: string): CheckStamp[] {
  const words = line === STAMPS + NO_STAMPS ? [] : [...line.slice(STAMPS.length).matchAll(/(\w+)(?:\/([\da-f]+))?/g)];
  return words.map(([, id = "", skipped = "0"]) => ({ id, skipped }));
}

export function parseChecks(text = ""): CheckRecord | undefined {
  const [first = "", ...rest] = text.split("\n").map((line) => line.trim());
  const head = HEAD.exec(first)?.groups;
  const outcome = CHECK_OUTCOMES.find((each) => CHECK_WORDS[each] === head?.words);
  if (!head || !outcome) return undefined;
  const results = rest.flatMap((line) => {
    const { words, command, name = command } = RESULT.exec(line)?.groups ?? {};
    const result = CHECK_RESULTS.find((each) => CHECK_WORDS[each] === words);
    return result && name !== undefined ? { result, name, isCommand: command !== undefined } : [];
  });
  const stampLine = rest.find((line) => line.startsWith(STAMPS));
  const stamps = stampLine === undefined ? undefined : parseStamps(stampLine);
  return { outcome, commit: head.commit, hasUncommitted: head.uncommitted !== undefined, results, stamps };
}

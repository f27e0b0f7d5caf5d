import {
  PHASES,
  PRIORITIES,
  PROPOSAL_STATUSES,
  RELEASE_STATUSES,
  REQUIREMENT_KINDS,
  REQUIREMENT_STATUSES,
  SCHEMES,
  STATUSES,
} from "./vocabulary";

/** One of a fixed set of words, read however a person spells it. */
export interface Words<T extends string> {
  readonly all: readonly T[];
  readonly read: (typed: string) => T | undefined;
}

const lettersAndDigits = (typed: string): string => typed.toLowerCase().replace(/[^\p{L}\p{N}]/gu, "");

export function words<T extends string>(all: readonly T[], synonyms: Partial<Record<T, string[]>> = {}): Words<T> {
  const meanings = new Map<string, T>();
  for (const word of all) {
    for (const spelling of [word, lettersAndDigits(word), ...(synonyms[word] ?? [])]) meanings.set(spelling, word);
  }
  return { all, read: (typed) => meanings.get(typed) ?? meanings.get(lettersAndDigits(typed)) };
}

export const statusWords = words(STATUSES, {
  todo: ["open", "pending", "notstarted", "backlog"],
  "in-progress": ["doing", "wip", "started"],
  blocked: ["onhold"],
  "in-review": ["review"],
  done: ["complete", "completed", "finished"],
  cancelled: ["canceled", "wontdo", "wontfix"],
});
export const priorityWords = words(PRIORITIES, { P1: ["1", "high"], P2: ["2", "medium", "normal"], P3: ["3", "low"] });
export const kindWords = words(REQUIREMENT_KINDS, { FR: ["functional"], NFR: ["nonfunctional"], CON: ["constraint"] });
export const requirementStatusWords = words(REQUIREMENT_STATUSES, { proposed: ["draft"], active: ["accepted"] });
export const proposalStatusWords = words(PROPOSAL_STATUSES);
export const releaseStatusWords = words(RELEASE_STATUSES, { shipped: ["released"] });
export const schemeWords = words(SCHEMES);
export const booleanWords = words(["true", "false"], { true: ["yes", "on"], false: ["no", "off"] });
export const phaseWords = words(PHASES);

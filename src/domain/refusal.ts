import { formatPhrase, type Audience, type Phrase } from "./phrase";

export type RefusalCode =
  | "bad-input"
  | "over-limit"
  | "not-found"
  | "ambiguous"
  | "duplicate"
  /** What the caller read has changed since. */
  | "stale"
  | "wrong-status"
  /** Somebody else could do it, but not this caller. */
  | "not-allowed"
  | "claimed"
  /** The work fails its checks, or they have not ended. */
  | "checks"
  | "broken-note"
  | "storage"
  | "set-up";

/** Plain data, so that it reaches a browser as it is. */
export interface RefusalData {
  readonly code: RefusalCode;
  /** Why, in words that suit any reader. */
  readonly cause: Phrase;
  /** The file at fault, and what is wrong in it. */
  readonly where?: { readonly path: string; readonly line?: number; readonly detail?: string };
  /** What an agent, or someone at a shell, should call instead. */
  readonly fix?: Phrase;
  /** What a person in a view can do instead. */
  readonly advice?: Phrase;
}

/** A call that changed nothing. Its `message` is worded for an agent. */
export class Refusal extends Error {
  readonly data: RefusalData;

  constructor(code: RefusalCode, cause: Phrase, more: Pick<RefusalData, "where" | "fix" | "advice"> = {}) {
    const data = { ...more, code, cause };
    super(formatRefusal(data, "agent"));
    this.data = data;
  }
}

function formatRefusal({ cause, where, fix, advice }: RefusalData, audience: Audience): string {
  const place = where && `${where.path}${where.line ? `:${where.line}` : ""}${where.detail ? `: ${where.detail}` : ""}`;
  return [cause, place, audience === "agent" ? fix : advice]
    .map((part) => formatPhrase(part ?? "", audience))
    .filter(Boolean)
    .reduce((text, part) => `${text}${text.includes("\n") ? "\n" : " "}${part}`);
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** Without ids, and without the calls that only an agent can make. */
export function messageForPerson(error: unknown): string {
  return error instanceof Refusal ? formatRefusal(error.data, "person") : messageOf(error);
}

/** Undefined if `work` is refused. Any other error is thrown. */
export function unlessRefused<T>(work: () => T): T | undefined {
  try {
    return work();
  } catch (error) {
    if (error instanceof Refusal) return undefined;
    throw error;
  }
}

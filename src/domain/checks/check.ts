import type { RequirementNote } from "../note";

export interface Check {
  readonly kind: "forbid" | "read_only" | "verify";
  /** The pattern or the command. */
  readonly text: string;
}

export function checksOf({ forbid, readOnly, verify, files }: RequirementNote): Check[] {
  return [
    ...forbid.map((text) => ({ kind: "forbid", text }) as const),
    ...(readOnly && files.length > 0 ? [{ kind: "read_only", text: "" } as const] : []),
    ...verify.map((text) => ({ kind: "verify", text }) as const),
  ];
}

/** Equal for the same check, whichever note has it. */
export function keyOf({ kind, text }: Check): string {
  return `${kind} ${text}`;
}

/** Characters that could hide a part of a command or a pattern are shown as escapes. */
export function visibleText(text: string): string {
  const escape = (char: string): string => `\\u{${char.codePointAt(0)!.toString(16)}}`;
  return text.replace(/[\p{C}\p{Zl}\p{Zp}]/gu, escape);
}

/** A command or a pattern in a sentence. */
export function quoted(text: string): string {
  return `\`${visibleText(text)}\``;
}

export function describeCheck({ kind, text }: Check): string {
  return kind === "read_only" ? "read_only" : `${kind} ${quoted(text)}`;
}

import type { Item } from "../../domain/plan/item";
import { logTime } from "../../notes/log";
import { clip } from "../text-format";
import { shortHash } from "../work/logged-work";
import type { Commit } from "./git-snapshot";

export const DAY_MS = 86_400_000;

export interface Finding {
  /** The note's id, unless it is about a folder or commits. */
  readonly id?: string;
  readonly title: string;
  readonly evidence: string;
  readonly fix: string;
}

export function finding(item: Item, evidence: string, fix: string): Finding {
  return { id: item.ref, title: clip(item.title, 120), evidence, fix };
}

/** A tool call that can be made as it stands. */
export function call(tool: string, input: Record<string, unknown>): string {
  const values = Object.entries(input).map(([name, value]) => `${name}: ${JSON.stringify(value)}`);
  return `${tool}(${values.join(", ")})`;
}

export function dayOf(time: number): string {
  return logTime(new Date(time)).slice(0, 10);
}

export function commitText({ hash, subject, time }: Commit): string {
  return `${shortHash(hash)} "${clip(subject, 80)}" (${dayOf(time)})`;
}

export function few(texts: readonly string[], max = 3): string {
  const shown = texts.slice(0, max).map((text) => clip(text, 250));
  return shown.join(", ") + (texts.length > max ? ` and ${texts.length - max} more` : "");
}

import type { Item } from "../../domain/plan/item";
import { logTime } from "../../notes/log";
import { clip } from "../text-format";
import type { Commit } from "./git-snapshot";

export interface Finding {
  /** The note's id, unless it is about a folder. */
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
  return `${hash.slice(0, 7)} "${clip(subject, 80)}" (${dayOf(time)})`;
}

export function few(texts: readonly string[], most = 3): string {
  const shown = texts.slice(0, most).map((text) => clip(text, 250));
  return shown.join(", ") + (texts.length > most ? ` and ${texts.length - most} more` : "");
}

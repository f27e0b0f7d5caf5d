import { isClosed } from "../../../domain/life-cycle/status-traits";
import type { Status } from "../../../domain/vocabulary";
import { readFrontmatter } from "../../../notes/properties/frontmatter";
import type { ImportedPlan } from "../../imported-plan";
import { mapStatus } from "../map-values";
import { statedStatus } from "../markdown-status";

const STATUSES: readonly [RegExp, Status][] = [
  [/^(?:ready.for.(?:dev|development)|draft(?:ed)?|approved|contexted|backlog)\b/, "todo"],
  [/^(?:ready.for.(?:review|done)|review)\b/, "in-review"],
  [/^partial/, "in-progress"],
];

export const isReadyForDev = (typed: string): boolean =>
  /^\P{L}*(?:ready.for.dev|ready$|approved|contexted)/iu.test(typed);

/** A story's "draft" is a step on its way, and not an idea that is held back. */
export function bmadStatus(typed: string, item: string, plan: ImportedPlan): Status {
  const words = typed.toLowerCase().replace(/^\P{L}+/u, "");
  return STATUSES.find(([pattern]) => pattern.test(words))?.[1] ?? statedStatus(typed) ?? mapStatus(typed, item, plan);
}

/** The entries of `development_status`, in order. Agents write this file by hand, so each is read by itself. */
export function sprintEntries(yaml: string): [key: string, status: string][] {
  const block = blockOf(yaml, "development_status");
  const entries: [string, string][] = [];
  for (const line of block.split("\n")) {
    const text = `---\n${line.trim()}\n---\n`;
    for (const { start, colonEnd, value } of readFrontmatter(text)?.properties.values() ?? []) {
      const key = text.slice(start, colonEnd - 1).replace(/["']/g, "");
      const isNested = line.search(/\S/) > indentOf(block) && !/\d/.test(key);
      if (!isNested) entries.push([key, typeof value === "string" ? value : ""]);
      else if (key === "status" && typeof value === "string" && entries.length > 0) entries.at(-1)![1] = value;
    }
  }
  return entries.filter(([, status]) => status);
}

/** What the team wrote between and beside the entries, such as the epics' names. */
export const sprintComments = (yaml: string): string[] =>
  [...blockOf(yaml, "development_status").matchAll(/(?:^|\s)#[ \t]*(.+)/g)].map(([, comment]) => comment!);

/** Whether the nodes hold all that the file says, so that it needs no document. */
export const hasOnlyStatuses = (yaml: string): boolean =>
  sprintEntries(yaml).length > 0 && sprintComments(yaml).length === 0 && !/^action_items:\s*\n\s*-/m.test(yaml);

const indentOf = (block: string): number => /^([ \t]+)[^#\s]/m.exec(block)?.[1]?.length ?? 0;

const blockOf = (yaml: string, key: string): string =>
  new RegExp(String.raw`^${key}:.*\n((?:[ \t#-].*\n|\n)*)`, "m").exec(`${yaml}\n`)?.[1] ?? "";

/** What each unfinished entry of `action_items` says. */
export function openActionItems(yaml: string): string[] {
  const block = blockOf(yaml, "action_items");
  const dash = /^[ \t]*- /m.exec(block)?.[0];
  return (dash ? block.split(new RegExp(`^${dash}`, "m")).slice(1) : []).flatMap((entry) => {
    // A long value goes on in lines that are indented further than the keys.
    const unwrapped = entry.replace(new RegExp(String.raw`(?: [>|]-?)?\n {${dash!.length + 1},}`, "g"), " ");
    const field = (name: string) =>
      new RegExp(String.raw`^\s*${name}:\s*["']?(\S.*?)["']?\s*$`, "mu").exec(unwrapped)?.[1];
    return isClosed(statedStatus(field("status") ?? "") ?? "todo")
      ? []
      : (field("action") ?? entry.replace(/\s+/g, " ").trim());
  });
}

import { isClosed } from "../../../domain/life-cycle/status-traits";
import type { Status } from "../../../domain/vocabulary";
import type { ImportedPlan } from "../../imported-plan";
import { mapStatus } from "../map-values";
import { statedStatus } from "../markdown-status";
import { isPlainSprintStatus } from "./bmad-sprint-entries";

const STATUSES: readonly [RegExp, Status][] = [
  [/^(?:ready.for.(?:dev|development)|draft(?:ed)?|approved|contexted|backlog)\b/, "todo"],
  [/^(?:ready.for.(?:review|done)|review)\b/, "in-review"],
  [/^partial/, "in-progress"],
  // Other stories have its work now.
  [/^(?:split|replaced|absorbed|consolidated|(?:merged|folded).(?:into|with)|removed)\b/, "cancelled"],
];

export const isReadyForDev = (typed: string): boolean =>
  /^\P{L}*(?:ready.for.dev|ready$|approved|contexted)/iu.test(typed);

/** A story's "draft" is a step on its way, and not an idea that is held back. */
export function bmadStatus(typed: string, item: string, plan: ImportedPlan): Status {
  const words = typed.toLowerCase().replace(/^\P{L}+/u, "");
  return STATUSES.find(([pattern]) => pattern.test(words))?.[1] ?? statedStatus(typed) ?? mapStatus(typed, item, plan);
}

/** What the team wrote between and beside the entries, such as the epics' names. */
export const sprintComments = (yaml: string): string[] =>
  [...blockOf(yaml, "development_status").matchAll(/(?:^|\s)#[ \t]*(.+)/g)].map(([, comment]) => comment!);

/** Whether the nodes hold all that the file says, so that it needs no document. */
export const hasOnlyStatuses = (yaml: string): boolean =>
  isPlainSprintStatus(yaml) && sprintComments(yaml).length === 0;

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

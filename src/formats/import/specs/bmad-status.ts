import { isClosed } from "../../../domain/life-cycle/status-traits";
import type { Status } from "../../../domain/vocabulary";
import type { ImportedPlan } from "../../imported-plan";
import { textOf } from "../../note-text";
import { mapStatus } from "../map-values";
import { statedStatus } from "../markdown-status";
import { isPlainSprintStatus } from "./bmad-sprint-entries";
import { fieldOf, partsOf, plain, sectionNamed, titleOf } from "./parts";
import { propertyOf, type SpecFile } from "./spec-source";

const STATUSES: readonly [RegExp, Status][] = [
  [/^(?:done|completed?|approved\W+(?:done|completed?))\b/, "done"],
  [/^(?:ready.for.(?:dev|development)|draft(?:ed)?|approved|contexted|backlog)\b/, "todo"],
  [/^(?:ready.for.(?:review|done|deploy\w*|production|release)|review|production.ready)\b/, "in-review"],
  // Built, with no word of a review.
  [/^(?:implementation|dev(?:elopment)?|code).(?:is.)?(?:completed?|done)\b/, "in-review"],
  [/^(?:partial|incomplete|changes.re(?:quired|quested)|needs.(?:fixes|changes|work|rework))/, "in-progress"],
  // Other stories have its work now.
  [/^(?:split|replaced|absorbed|consolidated|(?:merged|folded).(?:into|with)|removed)\b/, "cancelled"],
];
const PERCENTAGE = /^\P{L}*?\b[1-9]\d? ?%/u;

/** A story's status as its file has it: a property, a line or row near the title, or a section. */
export function typedStatusOf(file: SpecFile): string {
  const parts = partsOf(file);
  const section = sectionNamed(parts, /^\P{L}*status\b/iu);
  const details = sectionNamed(parts, /^\P{L}*(?:story )?(?:metadata|info(?:rmation)?|details|overview|header)$/iu);
  const inSection = (): string | undefined =>
    section && (/:(.+)/.exec(section.text)?.[1] ?? fieldOf(section, "status") ?? section.children[0]?.text);
  const inText = (): string | undefined =>
    fieldOf(titleOf(parts) ?? parts, "status") || inSection() || (details && fieldOf(details, "status"));
  return textOf(propertyOf(file, "status")) || plain(inText() ?? "");
}

export const isReadyForDev = (typed: string): boolean =>
  /^\P{L}*(?:ready.for.dev|ready$|approved|contexted)/iu.test(typed);

/** A story's "draft" is a step on its way, and not an idea that is held back. */
export function bmadStatus(typed: string, item: string, plan: ImportedPlan): Status {
  if (PERCENTAGE.test(typed)) return "in-progress";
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

import type { Fault } from "../note";
import { Refusal } from "../refusal";
import { textIn, type Files } from "./files";

export const RESEARCH_KINDS = ["code", "web"] as const;
export type ResearchKind = (typeof RESEARCH_KINDS)[number];

const TOPIC_CHARS = 60;

export interface Research {
  /** Its folder's name: `<kind>-<topic>`. */
  readonly name: string;
  readonly kind: ResearchKind;
  readonly topic: string;
  /** `faulty` is a `done` with no summary. */
  readonly state: "pending" | "done" | "faulty" | "cancelled";
  readonly request?: string;
  /** Only once it is done: a summary without the marker may be half written, or answer an earlier request. */
  readonly summary?: string;
  readonly hasDetail: boolean;
}

export type ResearchFile = "request.md" | "prompt.md" | "summary.md" | "detail.md" | "cancelled.md" | "done";

export function researchFile(name: string, file: ResearchFile): string {
  return `03_research/${name}/${file}`;
}

export function researchName(kind: ResearchKind, topic: string): string {
  if (topic.length <= TOPIC_CHARS && /^[a-z0-9]+(?:[-_][a-z0-9]+)*$/.test(topic)) return `${kind}-${topic}`;
  const words = topic
    .slice(0, TOPIC_CHARS)
    .toLowerCase()
    .match(/[a-z0-9]+/g);
  throw new Refusal(
    "over-limit",
    `A topic is a slug of at most ${TOPIC_CHARS} lowercase letters, digits and hyphens. Try "${words?.join("-") ?? "retry-logic"}".`,
  );
}

export function researchIn(files: Files): Research[] {
  const names = [...files.keys()].filter((path) => path.startsWith("03_research/")).map((path) => path.split("/")[1]!);
  return [...new Set(names)].sort().map((name) => {
    const has = (file: ResearchFile): boolean => files.has(researchFile(name, file));
    const text = (file: ResearchFile): string | undefined => textIn(files, researchFile(name, file));
    const kind = name.startsWith("code-") ? "code" : "web";
    const summary = text("summary.md");
    const state = has("cancelled.md") ? "cancelled" : !has("done") ? "pending" : summary ? "done" : "faulty";
    return {
      name,
      kind,
      topic: name.slice(kind.length + 1),
      state,
      request: text("request.md"),
      summary: state === "done" ? summary : undefined,
      hasDetail: text("detail.md") !== undefined,
    };
  });
}

export function isOutstanding({ state }: Pick<Research, "state">): boolean {
  return state === "pending" || state === "faulty";
}

export function findOutstanding(files: Files, name: string): Research {
  const research = researchIn(files);
  const task = research.find((each) => each.name === name);
  if (task && isOutstanding(task)) return task;
  if (task)
    throw new Refusal("wrong-status", `${name} is already ${task.state}.`, {
      fix: "Only dispatch_research opens it again.",
    });
  const outstanding = research.filter(isOutstanding).map((each) => each.name);
  throw new Refusal(
    "not-found",
    `No research "${name.slice(0, 80)}" was dispatched. Outstanding: ${outstanding.join(", ") || "none"}.`,
  );
}

/** What is wrong in a workflow's folder. */
export function workflowFaults(files: Files): Fault[] {
  const unreadable = [...files].flatMap(([name, file]) =>
    file.unreadable ? [{ message: `${name} ${file.unreadable}`, fix: "Make it a readable UTF-8 file" }] : [],
  );
  const faulty = researchIn(files)
    .filter(({ state }) => state === "faulty")
    .map(({ name }) => ({
      message: `The research ${name} is marked done, but its summary.md is missing or empty`,
      fix: "Write the summary, send the task again, or cancel it",
    }));
  return [...unreadable, ...faulty];
}

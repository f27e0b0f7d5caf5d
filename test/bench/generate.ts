import { mkdirSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";

/** One item of a generated plan, before it is written in any product's format. */
export interface PlanItem {
  number: number;
  level: "epic" | "feature" | "task";
  title: string;
  text: string;
  done: boolean;
  priority: 0 | 1 | 2;
  parent?: PlanItem;
  dependsOn?: PlanItem;
  /** Its place among its siblings, from 1. */
  place: number;
}

export interface Shape {
  /** `tree`: epics of 7 features of 6 tasks. `wide`: all under one parent. `chain`: each depends on the one before. */
  layout?: "tree" | "wide" | "chain";
  requirements?: number;
  /** Each feature has `files`, one requirement in ten has `forbid`, and there are 100 lessons. */
  withCode?: boolean;
  /** Log entries in every 50th task. */
  logEntries?: number;
  /** Notes in the vault that are not the project's. */
  otherNotes?: number;
}

/** In the text of one item in a hundred. */
export const RARE_WORD = "marmalade";

const THINGS =
  "account basket carrier catalog coupon courier ledger locker manifest parcel payout pickup quote refund route stock tariff voucher warehouse wallet".split(
    " ",
  );
const PARTS =
  "history summary settings rules limits feed archive preview status ledger labels gateway schedule totals alerts".split(
    " ",
  );
const FILLER =
  "the a of each when is shown stored before after every with only one its customer day total list page field and or not".split(
    " ",
  );

function randomFrom(seed: number) {
  let state = seed;
  return (below: number) => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return Math.floor((state / 2 ** 32) * below);
  };
}

/** The same plan every time: about 600 characters an item, the first 40% done, one in six with a dependency. */
export function makePlan(size: number, layout: Shape["layout"] = "tree") {
  const random = randomFrom(size);
  const oneOf = (words: string[]) => words[random(words.length)];
  const sentence = () =>
    `${Array.from({ length: 17 }, () => oneOf([FILLER, THINGS, PARTS, FILLER][random(4)])).join(" ")}.`;
  const items: PlanItem[] = [];
  const lastChild = new Map<PlanItem | undefined, PlanItem>();

  const add = (level: PlanItem["level"], parent?: PlanItem) => {
    const number = items.length;
    const before = lastChild.get(parent);
    const thing = oneOf(THINGS);
    const item: PlanItem = {
      number,
      level,
      parent,
      title: `${thing[0].toUpperCase()}${thing.slice(1)} ${oneOf(THINGS)} ${oneOf(PARTS)} ${number}`,
      text: Array.from({ length: 6 }, sentence).join(" ") + (number % 100 === 31 ? ` ${RARE_WORD}.` : ""),
      done: number < size * 0.4 && (layout === "tree" || level === "task"),
      priority: random(3) as 0 | 1 | 2,
      dependsOn: layout === "chain" || random(6) === 0 ? before : undefined,
      place: (before?.place ?? 0) + 1,
    };
    lastChild.set(parent, item);
    items.push(item);
    return item;
  };

  let [epic, feature]: PlanItem[] = [];
  while (items.length < size) {
    const at = layout === "tree" ? items.length % 50 : Math.min(2, items.length);
    if (at === 0) epic = add("epic");
    else if (at % 7 === 1) feature = add("feature", epic);
    else add("task", feature);
  }
  return items;
}

export function put(path: string, text: string) {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, text);
}

export const idOf = ({ number }: PlanItem) => `n-${String(number).padStart(8, "0")}`;

export const codeFolderOf = ({ number }: PlanItem) => `src/part-${number}`;

const RELEASES = ["Pilot", "Launch", "Growth"];

/** Replaces `vault` with one that holds the project Depot, in the form that the product writes. */
export function writeVault(
  vault: string,
  size: number,
  { layout, withCode, requirements = 0, logEntries = 0, otherNotes = 0 }: Shape = {},
) {
  const items = makePlan(size, layout);
  const note = (path: string, lines: unknown[], body: string) =>
    put(join(vault, "Depot", `${path}.md`), `---\n${lines.filter(Boolean).join("\n")}\n---\n${body}\n`);
  rmSync(vault, { recursive: true, force: true });
  note(
    "Depot",
    ["id: p-00000000", "type: project", "architect: 1", "scheme: agile"],
    "Parcel logistics for small shops.",
  );
  RELEASES.forEach((title, at) =>
    note(`Releases/${title}`, [`id: v-0000000${at}`, "type: release", `order: ${at + 1}`], ""),
  );

  for (const item of items) {
    const release = item.level === "epic" && RELEASES[Math.floor((item.number / size) * 4)];
    const entries = item.level === "task" && item.number % 50 === 49 ? logEntries : 0;
    const log = Array.from(
      { length: entries },
      (_, at) => `- 2027-01-04 10:00 claude: Step ${at}: ${item.text.slice(0, 120)}`,
    );
    note(
      `Nodes/${item.title}`,
      [
        `id: ${idOf(item)}`,
        `type: ${item.level}`,
        item.parent && `parent: "[[${item.parent.title}]]"`,
        `status: ${item.done ? "done" : "todo"}`,
        release && `release: "[[${release}]]"`,
        `priority: P${item.priority + 1}`,
        `order: ${item.place}`,
        withCode && item.level === "feature" && `files: ${codeFolderOf(item)}/**`,
        item.dependsOn && `depends_on:\n  - "[[${item.dependsOn.title}]]"`,
        requirements > 0 && item.done && item.level === "task" && item.number % 10 === 0 && "held_to: []",
      ],
      item.text + (entries > 0 ? `\n\n## Log\n${log.join("\n")}` : ""),
    );
  }

  const parents = items.filter(({ level }) => level !== "task");
  for (let at = 0; at < requirements; at++) {
    const target = at % 20 === 0 ? undefined : parents[(at * 37) % parents.length];
    const properties = [
      `id: r-${String(at).padStart(8, "0")}`,
      "type: requirement",
      `kind: ${["FR", "NFR", "SAR", "CON"][at % 4]}`,
      withCode && at % 10 === 0 && `forbid: '\\beval${at}\\('`,
    ];
    const { title, text } = items[at % size];
    note(
      `Requirements/Rule ${at} on ${title.toLowerCase()}`,
      [...properties, target && `applies_to: "[[${target.title}]]"`],
      text.slice(0, 220),
    );
  }
  for (const item of withCode ? parents.filter(({ level }) => level === "feature").slice(0, 100) : [])
    note(`Lessons/About ${item.title}`, ["type: lesson", `files: ${codeFolderOf(item)}/**`], item.text.slice(0, 220));
  for (let at = 0; at < otherNotes; at++) {
    put(
      join(vault, "Journal", `${at % 200}`, `Entry ${at}.md`),
      `---\ntags: [journal]\n---\n${items[at % size].text} [[Entry ${at + 1}]]\n`,
    );
  }
  return items;
}

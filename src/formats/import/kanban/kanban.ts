import { digest } from "../../../domain/ids";
import { isClosed } from "../../../domain/life-cycle/status-traits";
import { nameOf } from "../../../domain/paths";
import type { Status } from "../../../domain/vocabulary";
import { readFrontmatter } from "../../../notes/properties/frontmatter";
import { emptyImportedPlan, importedNode, uniqueKeys, type ImportedPlan } from "../../imported-plan";
import { fenced, otherFieldsSection, paragraphs, textOf } from "../../note-text";
import type { Format } from "../format";
import { isRecord, jsonIn } from "../json-records";
import { BUILT_IN, type Translator } from "../languages/translator";
import { listMeaning, USUAL_RANK, wordsOf, type ListMeaning } from "../list-names";
import { tagsFrom } from "../map-values";
import { readBoard, SETTINGS_START, type Lane } from "./board";
import { readCard, withoutLinks, type Triggers } from "./card";

const MARKER = /^["']?kanban-plugin["']?\s*:.*$/m;
const GENERIC_NAME = /^(?:untitled |project |task )?(?:kanban|board|kanban board|to.?do|tasks|backlog)$/i;

function isBoard(text: string): boolean {
  const head = readFrontmatter(text);
  const endsInSettings = SETTINGS_START.test(text) && text.trimEnd().endsWith("%%");
  return endsInSettings || (head !== undefined && MARKER.test(text.slice(head.start, head.end)));
}

/** An empty board is no plan, and no reason to refuse the plans beside it. */
export const isBoardWithCards = (text: string): boolean => isBoard(text) && /^[-*+] \S/m.test(text);

/** A lane that names a status gives it to its cards. Any other lane is a topic: their tag, or their parent. */
export const kanban: Format = {
  name: "an Obsidian Kanban board",
  id: "kanban",
  async read([file, ...others], translator = BUILT_IN) {
    if (!file || others.length > 0 || !isBoard(file.text)) return undefined;
    const head = readFrontmatter(file.text);
    const properties = head ? file.text.slice(head.start, head.end) : "";
    const { lanes, settings } = await readBoard(file.text.slice(head?.bodyStart ?? 0));

    const plan = emptyImportedPlan();
    const name = nameOf(file.path);
    plan.title = GENERIC_NAME.test(name) ? undefined : name;
    plan.description = fenced(textOf(properties.replace(MARKER, "")), "yaml");
    if (settings) plan.warnings.push({ what: "The board's display settings are left out", item: file.path });
    const [triggers, unique] = [triggersIn(settings), uniqueKeys()];
    const read = lanes.map((lane) => ({ lane, meaning: meaningOf(lane, translator) }));
    // "Next" is worked before "Backlog", although it stands to the right of it.
    read.sort((a, b) => (a.meaning?.rank ?? USUAL_RANK) - (b.meaning?.rank ?? USUAL_RANK));
    // Deeper tasks are offered first, so beside a lane such as "Next", a topic can't be a parent.
    const hasParents = !read.some(({ lane, meaning }) => meaning?.status === "todo" && lane.cards.length > 0);
    for (const { lane, meaning } of read) addLane(plan, lane, meaning?.status, { triggers, unique, hasParents });
    return plan;
  },
};

function triggersIn(json: string): Triggers {
  const parsed = jsonIn(json);
  const settings = isRecord(parsed) ? parsed : {};
  return { date: textOf(settings["date-trigger"]) || "@", time: textOf(settings["time-trigger"]) || "@@" };
}

/** Single words that name a state on a board, though in a roadmap they would name a piece of work. */
const LANE_WORDS: readonly [RegExp, Status][] = [
  [/\b(?:review|reviewing|testing|qa|verify|verification)$/, "in-review"],
  [/^(?:wait|waiting|awaiting|blocked|hold|delegated)\b/, "blocked"],
  [/^(?:active|working|progress|developing)$/, "in-progress"],
  [/^triage$/, "draft"],
];

function meaningOf({ name, completesCards, isArchive }: Lane, { value }: Translator): ListMeaning | undefined {
  const having = (status: Status | undefined) => status && { status, rank: USUAL_RANK };
  if (isArchive) return having("cancelled");
  // As in "Backlog — not started", "Submitted / Closed" and "For next week - 12/01".
  const parts = [name, ...name.split(/\s[-–—]\s|[/|(:&]/)].map((part) => value(part.replace(/^\W*for /i, "")));
  const named = parts
    .map((part) => listMeaning(part) ?? having(LANE_WORDS.find(([words]) => words.test(wordsOf(part)))?.[1]))
    .find(Boolean);
  if (completesCards && named?.status !== "cancelled") return having("done");
  return named ?? having(name ? undefined : "todo");
}

function addLane(
  plan: ImportedPlan,
  lane: Lane,
  laneStatus: Status | undefined,
  { triggers, unique, hasParents }: { triggers: Triggers; unique: (key: string) => string; hasParents: boolean },
): void {
  const { name, isArchive } = lane;
  const warn = (what: string, item: string) => plan.warnings.push({ what, item });
  const parent = !laneStatus && hasParents && lane.cards.length > 0 ? unique(`lane/${digest(name)}`) : undefined;
  if (parent) {
    const title = withoutLinks(name).replace(/\*+([^*]+)\*+/g, "$1");
    plan.nodes.push(
      importedNode({ key: parent, title, body: paragraphs(title === name ? "" : name, lane.text), isGroup: true }),
    );
    warn("A lane that names no status became the parent of its cards", name);
  } else if (lane.text || (!laneStatus && lane.cards.length === 0)) {
    plan.description = paragraphs(plan.description, name && `**${name}**`, lane.text);
  }
  const topic =
    laneStatus || parent
      ? ""
      : name
          .replace(/(?:[^\p{L}\p{M}\p{N}]|\uFE0F)+/gu, " ")
          .trim()
          .replaceAll(" ", "-");
  if (name && !parent && !isArchive && lane.cards.length > 0)
    warn(
      laneStatus ? `A lane was read as ${laneStatus}` : "A lane that names no status became a tag of its cards",
      name,
    );

  for (const markdown of lane.cards) {
    const { title, text, box = "todo", blockId, tags, priority, fields } = readCard(markdown, triggers, isArchive);
    if (!title && !text && fields.length === 0) {
      warn("Skipped an empty card", `in ${name}`);
      continue;
    }
    const isRuledOut = laneStatus === "cancelled" && !isArchive;
    const keepsOwn = box !== "todo" && !isRuledOut && (isClosed(box) || !laneStatus || !isClosed(laneStatus));
    const status = keepsOwn ? box : (laneStatus ?? "todo");
    if (isArchive && !keepsOwn) warn("Archived unticked, so cancelled", title);
    if (status === "done" && /^\s*[-*+] \[ \]/m.test(text))
      warn("Done on the board, though it has unticked boxes", title);
    // The lane is no part of the key, so a card that has moved on is still the same card.
    const key = unique(digest(title || blockId || text) + digest(`${title}.`));
    const body = paragraphs(text, otherFieldsSection([["Lane", !parent && name ? name : ""], ...fields]));
    plan.nodes.push(
      importedNode({
        key,
        title,
        body,
        parent,
        status,
        priority,
        tags: tagsFrom([topic, ...tags]),
        isArchived: isArchive,
      }),
    );
  }
}

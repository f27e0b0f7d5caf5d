import type { ImportWarning, SourceFile } from "../../imported-plan";
import { closestStatus } from "../map-values";
import { STORY_SLUG, storyId } from "./bmad-headings";
import { tablesAsOutline } from "./bmad-sprint-tables";
import { normalId } from "./ids";
import { itemsOf, readYamlOutline, type YamlLine } from "./yaml-outline";

/** What the sprint status says of an epic or a story. */
export interface SprintEntry {
  /** As BMAD writes it: `epic-1` or `1-2-loan-form`. */
  readonly key: string;
  /** An epic may have none. */
  readonly status: string;
  readonly title?: string;
  readonly isEpic: boolean;
  /** The epic that it is, or is in. */
  readonly epicId?: string;
  /** As typed. An empty list says that it waits for nothing. */
  readonly dependsOn?: readonly string[];
}

const STANDARD = "development_status";
/** Where agents put the entries when they don't follow the template. */
const OTHER_LISTS = /^(?:(?:current_)?sprints?|epics?|(?:\w+_)?stories|backlog)(?:[-_]\d+)?(?:_status)?$|^epic-\d/i;
const HEADER = /^(?:generated|(?:last_)?updated|project(?:_key)?|tracking_system|story_location)$/;
const NO_WORK = /^(?:retrospectives?|action_items|tasks|acceptance_criteria|notes)$/;
const DEPENDS_ON = /^(?:depends[-_]?on|dependencies|blocked[-_]by)$/i;
const ID_FIELD = /^(?:(?:story|epic)_)?(?:id|key|number)$/;

const fieldOf = ({ children }: YamlLine, name: RegExp): string | undefined =>
  children.find(({ key, value }) => value && name.test(key))?.value;

/** The epic of a key such as `epic-3`, `epic-3-loans` or `epic-3-5`, which is epic 3.5. */
export function epicIdIn(key: string): string | undefined {
  const id = /^(?:epic-|phase-(?=\d+$))(.+)/i.exec(key)?.[1];
  return id && normalId(id.replace(/^(\d+)-(\d+)$/, "$1.$2").replace(/^(\d+)-\D.*/, "$1"));
}

/** The key that BMAD would have given a line, if it is an epic or a story. `list` is the key above it. */
export function standardKey(name: string, list: string, epicId: string | undefined): string | undefined {
  const epicNumber = /^epic[-_ ]?(\d.*)/i.exec(name)?.[1];
  if (epicNumber) return `epic-${epicNumber}`;
  if (/^\d{4}-/.test(name)) return undefined;
  if (STORY_SLUG.test(name)) return name;
  if (list === "epics") return /^E?\d+$/i.test(name) ? `epic-${name.replace(/^E/i, "")}` : undefined;
  if (!list.endsWith("stories") || !/[\d-]/.test(name)) return undefined;
  return epicId && /^\d+$/.test(name) ? `${epicId}.${name}` : name;
}

function statusOf(line: YamlLine, isStandard: boolean): string {
  // Elsewhere a story's value may as well be its file or its points.
  const isStatus = isStandard || (!/[./]/.test(line.value) && closestStatus(line.value) !== undefined);
  return fieldOf(line, /^status$/) ?? (isStatus ? line.value : "");
}

function entriesIn(parent: YamlLine, isStandard: boolean, epicAbove?: string): SprintEntry[] {
  let lastEpic = epicAbove;
  return parent.children.flatMap((line) => {
    if (NO_WORK.test(line.key) || DEPENDS_ON.test(line.key)) return [];
    const name = line.key || (fieldOf(line, ID_FIELD) ?? "");
    const isListed = isStandard && (parent.key === STANDARD || /\d/.test(name));
    const key = standardKey(name, parent.key, epicAbove) ?? (isListed ? name : "");
    const ownId = epicIdIn(key);
    const named = /^(?:epic\W*)?(\d+)\b/i.exec(fieldOf(line, /^epic(?:_id)?$/) ?? "")?.[1];
    const epicId = ownId ?? (named ? normalId(named) : lastEpic);
    // In the template's flat list, an epic's stories follow it.
    if (isStandard) lastEpic = epicId;
    // In `- 1-2-form: done`, the item's one line is the entry.
    const below = entriesIn(name ? line : { ...line, key: parent.key }, isStandard, epicId);
    const [status, title] = [statusOf(line, isStandard), fieldOf(line, /^(?:title|name)$/)];
    const stated = line.children.find((child) => DEPENDS_ON.test(child.key));
    const dependsOn = stated && itemsOf(stated);
    const isEntry = key && (status || dependsOn || (ownId && title));
    return isEntry ? [{ key, status, title, isEpic: ownId !== undefined, epicId, dependsOn }, ...below] : below;
  });
}

/** The entries in order. Those of `development_status` count over any that repeat them elsewhere in the file. */
export function sprintEntries(file: SourceFile, warnings: ImportWarning[] = []): SprintEntry[] {
  const top = [...tablesAsOutline(file, warnings), ...readYamlOutline(file.text)];
  const standard = top.filter(({ key }) => key === STANDARD).flatMap((block) => entriesIn(block, true));
  const others = entriesIn({ key: "", value: "", children: top.filter(({ key }) => OTHER_LISTS.test(key)) }, false);
  const idOf = ({ key }: SprintEntry): string => storyId(STORY_SLUG.exec(key)?.[1] ?? key);
  const standardIds = new Set(standard.map(idOf));
  // A story that was carried over to a later sprint is there twice.
  const latest = new Map<string, SprintEntry>();
  const completed = (entry: SprintEntry): SprintEntry => {
    const earlier = latest.get(idOf(entry));
    if (!earlier) return entry;
    const { status, title = earlier.title, dependsOn = earlier.dependsOn } = entry;
    return { ...entry, status: status || earlier.status, title, dependsOn };
  };
  for (const entry of others) latest.set(idOf(entry), completed(entry));
  return [...[...latest.values()].filter((entry) => !standardIds.has(idOf(entry))), ...standard.map(completed)];
}

/** Whether the file has nothing but the template's header and one status to a line. */
export function isPlainSprintStatus(yaml: string): boolean {
  const isFlat = ({ children }: YamlLine): boolean => children.every((line) => line.children.length === 0);
  const isEmpty = ({ value, children }: YamlLine): boolean => children.length === 0 && /^(?:\[\]|---)?$/.test(value);
  const top = readYamlOutline(yaml);
  const isPlain = (line: YamlLine): boolean =>
    line.key === STANDARD ? isFlat(line) : HEADER.test(line.key) || isEmpty(line);
  return top.length > 0 && top.every(isPlain);
}

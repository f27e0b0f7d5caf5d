import { closestStatus } from "../map-values";
import { STORY_SLUG, storyId } from "./bmad-headings";
import { readYamlOutline, type YamlLine } from "./yaml-outline";

/** What the sprint status says of an epic or a story. */
export interface SprintEntry {
  /** As BMAD writes it: `epic-1` or `1-2-loan-form`. */
  readonly key: string;
  readonly status: string;
  readonly title?: string;
}

const STANDARD = "development_status";
/** Where agents put the entries when they don't follow the template. */
const OTHER_LISTS = /^(?:(?:current_)?sprints?|epics?|(?:\w+_)?stories|backlog)(?:[-_]\d+)?(?:_status)?$|^epic-\d/i;
const HEADER = /^(?:generated|(?:last_)?updated|project(?:_key)?|tracking_system|story_location)$/;
const NO_WORK = /^(?:retrospectives?|action_items|tasks|acceptance_criteria|dependencies|depends_on|notes)$/;
const ID_FIELD = /^(?:(?:story|epic)_)?(?:id|key|number)$/;

const fieldOf = ({ children }: YamlLine, name: RegExp): string | undefined =>
  children.find(({ key, value }) => value && name.test(key))?.value;

/** The key that BMAD would have given a line, if it is an epic or a story. `list` is the key above it. */
function standardKey(name: string, list: string, epic: string | undefined): string | undefined {
  const epicNumber = /^epic[-_ ]?(\d.*)/i.exec(name)?.[1];
  if (epicNumber) return `epic-${epicNumber}`;
  if (/^\d{4}-/.test(name)) return undefined;
  if (STORY_SLUG.test(name)) return name;
  if (list === "epics") return /^E?\d+$/i.test(name) ? `epic-${name.replace(/^E/i, "")}` : undefined;
  if (!list.endsWith("stories") || !/\d/.test(name)) return undefined;
  return epic && /^\d+$/.test(name) ? `${epic}.${name}` : name;
}

function entriesIn(parent: YamlLine, isStandard: boolean, epic?: string): SprintEntry[] {
  return parent.children.flatMap((line) => {
    if (NO_WORK.test(line.key)) return [];
    const name = line.key || (fieldOf(line, ID_FIELD) ?? "");
    const isListed = isStandard && (parent.key === STANDARD || /\d/.test(name));
    const key = standardKey(name, parent.key, epic) ?? (isListed ? name : undefined);
    // Elsewhere a story's value may as well be its file or its points.
    const isStatus = isStandard || (!/[./]/.test(line.value) && closestStatus(line.value) !== undefined);
    const status = fieldOf(line, /^status$/) ?? (isStatus ? line.value : "");
    // In `- 1-2-form: done`, the item's one line is the entry.
    const holder = name ? line : { ...line, key: parent.key };
    const below = entriesIn(holder, isStandard, /^epic-(\d+)/.exec(key ?? "")?.[1] ?? epic);
    return key && status ? [{ key, status, title: fieldOf(line, /^(?:title|name)$/) }, ...below] : below;
  });
}

/** The entries in order. Those of `development_status` count over any that repeat them elsewhere in the file. */
export function sprintEntries(yaml: string): SprintEntry[] {
  const top = readYamlOutline(yaml);
  const standard = top.filter(({ key }) => key === STANDARD).flatMap((block) => entriesIn(block, true));
  const idOf = ({ key }: SprintEntry): string => storyId(STORY_SLUG.exec(key)?.[1] ?? key);
  const seen = new Set(standard.map(idOf));
  const others = entriesIn({ key: "", value: "", children: top.filter(({ key }) => OTHER_LISTS.test(key)) }, false);
  return [...others.filter((entry) => !seen.has(idOf(entry)) && seen.add(idOf(entry))), ...standard];
}

/** Whether the file has nothing but the template's header and one status to a line. */
export function isPlainSprintStatus(yaml: string): boolean {
  const isFlat = ({ children }: YamlLine): boolean => children.every((line) => line.children.length === 0);
  const isEmpty = ({ value, children }: YamlLine): boolean => children.length === 0 && /^(?:\[\]|---)?$/.test(value);
  return readYamlOutline(yaml).every((line) =>
    line.key === STANDARD ? isFlat(line) : HEADER.test(line.key) || isEmpty(line),
  );
}

import { withHeadings } from "./bmad-headings";
import { hasOnlyStatuses } from "./bmad-status";
import { ABOUT_STORY, Epics } from "./bmad-stories";
import { findParts, isHeading, partsIn, partsOf, plain, type Part } from "./parts";
import { bindWhereNamed, PLACE, requirementIdsIn, requirementsById, type Stated } from "./requirements";
import { addDoc, parentFolder, type SpecFile, type SpecFormat } from "./spec-source";
import { itemsAsRequirements } from "./unnumbered-requirements";
import { addWork } from "./work";

const FOLDER =
  "_?bmad-output|docs|(?:project-)?planning-artifacts|(?:implementation|sprint)-artifacts|stories|epics|prd";
const SPRINT_STATUS = /(?:^|\/)sprint-status\.ya?ml$/i;
const EPICS_FILE = /(?:^|\/)(?:[^/]*epics[^/]*|epic-(?!\d+[-.]story-?\d)[^/]+)\.md$/i;
const STORY_FILE = /(?:^|\/)stories\/(?:epic[^/]*\/)?(?:story-|epic-)?\d[^/]*\.md$/i;
const PRD_FILE = /(?:^|\/)prd(?:\/[^/]+|-[^/]+)?\.md$/i;
/** Files about an epic, which repeat its headings, and plans that were put away. */
const NO_PLAN = /retro|tech-spec|context|readiness|validation|report|review|test-design|traceab|archive|backup/;

/** A PRD's folder is named after the product, which may be "expense-reports". */
const isNoPlan = ({ name }: SpecFile): boolean => NO_PLAN.test(name.replace(/\/prds\/prd-[^/]+/, ""));

export const bmad: SpecFormat = {
  name: "a BMAD plan",
  id: "bmad",
  isReadWhole: true,
  folderOf({ path, text }) {
    const isMarker =
      /(?:^|\/)_?bmad-output\/.*\.md$/i.test(path) ||
      (SPRINT_STATUS.test(path) && /^(?:development_status|epics|stories):/m.test(text)) ||
      ((EPICS_FILE.test(path) || PRD_FILE.test(path) || STORY_FILE.test(path)) &&
        /^(?:#+ \W*|(?:[-*] |\d+\. )?\*\*)Story \d+\.\d/im.test(text));
    if (!isMarker) return undefined;
    const above = new RegExp(`(?:^|/)(?:${FOLDER})/`, "i").exec(path)?.index;
    return above === undefined ? parentFolder(path) : path.slice(0, above);
  },
  owns: ({ name }) =>
    new RegExp(`^(?:${FOLDER})/|^(?:epic|prd|sprint-status|architecture|story-|\\d)[^/]*$`).test(name),
  read(source, plan) {
    const epics = new Epics(source.key, plan);
    const isPlan = (pattern: RegExp) => (file: SpecFile) =>
      pattern.test(file.name) && (!isNoPlan(file) || isEpicItself(file));
    const planning = [
      ...new Set([...source.files.filter(isPlan(EPICS_FILE)), ...source.files.filter(isPlan(PRD_FILE))]),
    ];
    const hasEpicsFile = planning.some((file) => EPICS_FILE.test(file.name));
    const tellsOfEpics = ({ name }: SpecFile): boolean => EPICS_FILE.test(name) || !hasEpicsFile;
    const files = planning.map((file) => (tellsOfEpics(file) ? withHeadings(file) : file));
    const parsed = new Map(files.map((file) => [file, partsOf(file)]));
    const stated = new Map<string, Stated>();
    for (const [file, parts] of parsed) {
      const sections = tellsOfEpics(file) ? epics.readSections(parts) : [];
      const byId = requirementsById(parts, source.key, plan);
      if (byId.length === 0 && /^FR-?0*1:/m.test(file.text))
        plan.warnings.push({ what: "Its requirements are in a code block, so they stay text", item: file.path });
      // The epics repeat the PRD's requirements.
      const fresh = [...byId, ...additionalRequirements(parts, byId, source.key)].filter(({ id }) => !stated.has(id));
      for (const each of fresh) stated.set(each.id, each);
      addDoc(plan, source, file, { without: [...sections, ...fresh.flatMap((each) => each.parts)] });
    }
    // Of two files with one story's number, the story's own is the one that the sprint status names, and no report.
    const sprints = source.files.filter(({ name }) => SPRINT_STATUS.test(name));
    const keys = new Set(sprints.flatMap(({ text }) => text.toLowerCase().match(/\S+(?=:)/g) ?? []));
    const isListed = ({ name }: SpecFile): boolean => keys.has(name.replace(/^.*\/(?:spec-)?|\.md$/g, ""));
    const rank = (file: SpecFile): number => (isListed(file) ? 0 : ABOUT_STORY.test(file.name) ? 2 : 1);
    const others = source.files
      .toSorted((a, b) => rank(a) - rank(b))
      .filter(
        (file) =>
          !planning.includes(file) &&
          !(file.name.endsWith(".md") && !/archive|backup/.test(parentFolder(file.name)) && epics.readStoryFile(file)),
      );
    for (const file of sprints) epics.readSprintStatus(file);
    const works = epics.finish();
    for (const file of others) {
      const [, epic, story] =
        /(?:^|[/-])(?:epic-(\d+)|(\d{1,2}[.-]\d{1,2})[.-][a-z])[^/]*$/.exec(file.name.replace(/\d{4}-\d\d-\d\d/, "")) ??
        [];
      if (SPRINT_STATUS.test(file.name) && hasOnlyStatuses(file.text)) continue;
      addDoc(plan, source, file, {
        on: epic ? epics.find("epic", epic) : story ? epics.find("story", story) : undefined,
      });
    }
    addWork(plan, works);
    for (const parts of parsed.values()) applyCoverageMap(parts, stated, epics);
    // A mention places only an FR that the map leaves out. It must not take a rule for all work off the project.
    const isUnplaced = ({ requirement: { kind, appliesTo } }: Stated) => kind === "FR" && appliesTo.length === 0;
    bindWhereNamed([...stated.values()].filter(isUnplaced), works);
    for (const each of stated.values()) plan.requirements.push(each.requirement);
  },
};

/** An epic may well be named "Reports" or "Code review". */
const isEpicItself = ({ name, text }: SpecFile): boolean =>
  /(?:^|\/)(?:epics|prd)\/epic-[^/]+$/.test(name) &&
  /^#+ Story \d/im.test(text) &&
  !/archive|backup/.test(parentFolder(name));

/** The bullets under "Additional Requirements" have no ids. They are what the architecture demands. */
function additionalRequirements(file: Part, byId: readonly Stated[], sourceKey: string): Stated[] {
  const sections = findParts(file, (part) => isHeading(part) && /^\P{L}*additional requirements/iu.test(part.text));
  return itemsAsRequirements(sections, byId, sourceKey, "CON");
}

const PLACE_NUMBER = String.raw`\d+(?:\.\d+)*[a-z]?`;
/** Such as "Epic 2" and "Stories 1.1, 1.2 and 1.4". */
const PLACES = new RegExp(
  String.raw`\b(Epics?|Story|Stories) ?(${PLACE_NUMBER}(?:(?:, ?| ?[&/+] ?|,? and )${PLACE_NUMBER})*)`,
  "gi",
);

/** Follows lines such as "FR3: Epic 2 - Loans". An NFR holds for all work, wherever it is first met. */
function applyCoverageMap(file: Part, stated: ReadonlyMap<string, Stated>, epics: Epics): void {
  // A translated map is known by its lines.
  const isPlacing = ({ text }: Part): boolean => PLACE.test(/^[\w-]+\d\s*[:：]\s*(.*)/.exec(plain(text))?.[1] ?? "");
  const maps = findParts(file, (part) => (isHeading(part) ? /coverage|traceab/i.test(part.text) : isPlacing(part)));
  for (const { text } of maps.flatMap((part) => (isHeading(part) ? partsIn(part) : part))) {
    const works = [...text.matchAll(PLACES)].flatMap(([, kind, list]) =>
      list!.match(new RegExp(PLACE_NUMBER, "gi"))!.flatMap((id) => epics.find(kind!, id) ?? []),
    );
    for (const id of requirementIdsIn(text)) {
      const { kind, appliesTo = [] } = stated.get(id)?.requirement ?? {};
      if (kind === "NFR") continue;
      appliesTo.push(...new Set(works.map(({ key }) => key).filter((key) => !appliesTo.includes(key))));
    }
  }
}

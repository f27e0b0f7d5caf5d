import type { ImportedPlan } from "../../imported-plan";
import { withHeadings } from "./bmad-headings";
import { Requirements } from "./bmad-requirements";
import { Series } from "./bmad-series";
import { hasOnlyStatuses } from "./bmad-status";
import { ABOUT_STORY, type Epics } from "./bmad-stories";
import { partsOf } from "./parts";
import { addDoc, parentFolder, type SpecFile, type SpecFormat, type SpecSource } from "./spec-source";
import { addWork, type Work } from "./work";

const FOLDER =
  "_?bmad-output|docs|(?:project-)?planning-artifacts|(?:implementation|sprint)-artifacts|stories|epics|prd";
const SPRINT_STATUS = /(?:^|\/)sprint-status\.ya?ml$/i;
const SPRINT_TABLES = /(?:^|\/)sprint-status\.md$/;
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
      (SPRINT_STATUS.test(path) && /^(?:development_status|epics|stories|sprints):/m.test(text)) ||
      ((EPICS_FILE.test(path) || PRD_FILE.test(path) || STORY_FILE.test(path)) &&
        /^(?:#+ \W*|(?:[-*] |\d+\. )?\*\*)Story \d+\.\d/im.test(text));
    if (!isMarker) return undefined;
    const above = new RegExp(`(?:^|/)(?:${FOLDER})/`, "i").exec(path)?.index;
    return above === undefined ? parentFolder(path) : path.slice(0, above);
  },
  owns: ({ name }) =>
    new RegExp(`^(?:${FOLDER})/|^(?:epic|prd|sprint-status|architecture|story-|\\d)[^/]*$`).test(name),
  read: readBmad,
};

function readBmad(source: SpecSource, plan: ImportedPlan): void {
  const series = new Series(source.key, plan);
  const requirements = new Requirements(source.key, plan);
  const planning = planningFiles(source);
  const hasEpicsFile = planning.some((file) => EPICS_FILE.test(file.name));
  const epicsOf = new Map<SpecFile, Epics>();
  for (const typed of planning) {
    const kind = EPICS_FILE.test(typed.name) ? "epics" : "prd";
    const tellsOfEpics = kind === "epics" || !hasEpicsFile;
    const file = tellsOfEpics ? withHeadings(typed) : typed;
    const epics = tellsOfEpics ? series.ofEpicsFile(file) : series.all[0]!;
    const sections = tellsOfEpics ? epics.readSections(partsOf(file)) : [];
    epicsOf.set(file, epics);
    addDoc(plan, source, file, { without: [...sections, ...requirements.read(file, kind)] });
  }
  const sprints = sprintFiles(source);
  const mayBeStory = ({ name }: SpecFile): boolean =>
    name.endsWith(".md") && !/archive|backup/.test(parentFolder(name));
  const others = storiesFirst(source.files, sprints).filter(
    (file) => !planning.includes(file) && !(mayBeStory(file) && series.ofStoryFile(file).readStoryFile(file)),
  );
  for (const file of sprints) series.ofSprintStatus(file).readSprintStatus(file);
  const lists = series.all.map((epics) => epics.finish());
  for (const file of others) {
    if (sprints.includes(file) && hasOnlyStatuses(file.text)) continue;
    addDoc(plan, source, file, { on: subjectOf(file, series.ofStoryFile(file)) });
  }
  for (const works of lists) addWork(plan, works);
  for (const [file, epics] of epicsOf) requirements.place(file, epics);
  requirements.finish(lists.flat());
}

/** Beside the YAML file that BMAD updates, one in markdown is only a report of some day. */
function sprintFiles({ files }: SpecSource): SpecFile[] {
  const inYaml = files.filter(({ name }) => SPRINT_STATUS.test(name));
  return inYaml.length > 0 ? inYaml : files.filter(({ name }) => SPRINT_TABLES.test(name));
}

/** The files of epics and then the PRDs, each with the main one first. */
function planningFiles({ files }: SpecSource): SpecFile[] {
  const isMain = ({ name }: SpecFile): number => Number(/(?:^|\/)(?:epics|prd)\.md$/.test(name));
  const matching = (pattern: RegExp): SpecFile[] =>
    files
      .filter((file) => pattern.test(file.name) && (!isNoPlan(file) || isEpicItself(file)))
      .sort((a, b) => isMain(b) - isMain(a));
  return [...new Set([...matching(EPICS_FILE), ...matching(PRD_FILE)])];
}

/** Of two files with one story's number, the story's own is the one that the sprint status names, and no report. */
function storiesFirst(files: readonly SpecFile[], sprints: readonly SpecFile[]): SpecFile[] {
  const keys = new Set(sprints.flatMap(({ text }) => text.toLowerCase().match(/\S+(?=:)/g) ?? []));
  const rank = ({ name }: SpecFile): number => {
    if (keys.has(name.replace(/^.*\/(?:spec-)?|\.md$/g, ""))) return 0;
    return ABOUT_STORY.test(name) ? 2 : 1;
  };
  return files.toSorted((a, b) => rank(a) - rank(b));
}

/** The epic or story whose number is in a file's name. */
function subjectOf({ name }: SpecFile, epics: Epics): Work | undefined {
  const undated = name.replace(/\d{4}-\d\d-\d\d/, "");
  const [, epic, story] = /(?:^|[/-])(?:epic-(\d+)|(\d{1,2}[.-]\d{1,2})[.-][a-z])[^/]*$/.exec(undated) ?? [];
  if (epic) return epics.find("epic", epic);
  return story ? epics.find("story", story) : undefined;
}

/** An epic may well be named "Reports" or "Code review". */
const isEpicItself = ({ name, text }: SpecFile): boolean =>
  /(?:^|\/)(?:epics|prd)\/epic-[^/]+$/.test(name) &&
  /^#+ Story \d/im.test(text) &&
  !/archive|backup/.test(parentFolder(name));

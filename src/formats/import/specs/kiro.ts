import { digest } from "../../../domain/ids";
import { uniqueKeys, type ImportedPlan } from "../../imported-plan";
import { listOf, textOf } from "../../note-text";
import { REQUIREMENT_LABEL } from "../languages/spec-words";
import { fileNamed, readFeature } from "./feature";
import { normalId } from "./ids";
import { referenceFinder } from "./kiro-references";
import { withMendedSeams } from "./kiro-seams";
import { followWaves } from "./kiro-waves";
import {
  bodyOf,
  fieldOf,
  findParts,
  headingsAbove,
  isHeading,
  partsIn,
  partsOf,
  plain,
  titleOf,
  type Part,
} from "./parts";
import { isPlaceholder, PLACEHOLDER_REMARK } from "./placeholders";
import { addRequirements, kindOf, reportIfNone, requirement, requirementsById, type Stated } from "./requirements";
import {
  addDoc,
  parentFolder,
  propertyOf,
  wholeText,
  type SpecFile,
  type SpecFormat,
  type SpecSource,
} from "./spec-source";
import { titleFromSlug } from "./titles";
import { withUnnumbered } from "./unnumbered-requirements";
import { addWork } from "./work";

const NUMBERED = new RegExp(
  String.raw`^\P{L}*?(?:${REQUIREMENT_LABEL})\s*((?:(?:R|REQ|N?FR)-?)?\d+(?:\.\d+)*[a-z]?)[\s:：.—–-]*(.*)`,
  "iu",
);
const ONLY_NUMBERED = /^(\d+(?:\.\d+)*)[\s:.]+(.*)/;
const LABELLED = /^([A-Z]{0,4}\d+(?:\.\d+)*)[\s:.]+(.*)/;
/** As "Requirement 2" in a language that is not known. */
const WORD_AND_NUMBER = /^(?:\p{L}+ ){1,2}(\d+)(?:$|\s?[:：.—–-]\s*(.*))/u;
const CRITERIA = /criteri|验收|受け?入/i;
/** The sections of a `bugfix.md` that say what must be, by the numbers that Kiro gives them. */
const BUGFIX_SECTIONS = [
  ["2", /^expected behaviou?r/i],
  ["3", /^unchanged behaviou?r/i],
] as const;

export const kiro: SpecFormat = {
  name: "Kiro specs",
  id: "kiro",
  folderOf({ path, text }) {
    const steering = /^(?:.*\/)?\.kiro\/steering(?=\/)/i.exec(path)?.[0];
    const isTasks = /(?:^|\/)tasks\.md$/i.test(path) && /\[.\]\\?\*?\s+\d+\./.test(text);
    const isMarker =
      /(?:^|\/)\.kiro\/specs\/.+\/(?:tasks|requirements|design|bugfix)\.md$/i.test(path) ||
      (isTasks && /^# Implementation Plan|_Requirements:|\]\\?\* /im.test(text)) ||
      (/(?:^|\/)requirements\.md$/i.test(path) && /^#+ Requirement 1\b/im.test(text));
    return steering ?? (isMarker ? parentFolder(path) : undefined);
  },
  read(typed, plan) {
    if (/^steering$/i.test(typed.folderName)) return typed.files.forEach((file) => addSteering(plan, typed, file));
    const source = { ...typed, files: typed.files.map((file) => withMendedSeams(file, plan)) };
    const spec = fileNamed(source, "requirements.md") ?? fileNamed(source, "bugfix.md");
    const stated = withUnnumbered(partsOf(spec), requirementsIn(partsOf(spec), source.key, plan), source.key);
    reportIfNone(stated, spec, plan);
    const taken = new Map(spec && [[spec, stated.flatMap(({ parts }) => parts)]]);
    const title = titleFromSlug(source.folderName);
    const feature = readFeature(source, plan, { title, spec, taken, dash: "in-progress" });
    followWaves(fileNamed(source, "tasks.md"), feature.children);
    addWork(plan, [feature]);
    addRequirements(plan, stated, feature.children, { otherwise: feature, idsIn: referenceFinder(stated) });
  },
};

/** One for each "Requirement 2", with its user story and criteria as its text. */
function requirementsIn(file: Part, sourceKey: string, plan: ImportedPlan): Stated[] {
  const unique = uniqueKeys();
  const sections = (read: (part: Part) => readonly string[] | null | undefined): Stated[] =>
    findParts(file, (part) => isHeading(part) && Boolean(read(part))).flatMap((part) => {
      const [, number = "", name] = read(part)!;
      const body = bodyOf(part);
      if (isPlaceholder(name || part.children[0]?.text || "")) {
        plan.warnings.push({ what: PLACEHOLDER_REMARK, item: part.text });
        return [];
      }
      const id = normalId(number);
      const wish =
        /\bI want (.+?)(?:,? so (?:that )?|$)/im.exec(body)?.[1] ??
        plain(part.children[0]?.text ?? "").replace(/^[^:：]{0,20}[:：]\s*/, "");
      const title = name ? part.text : `${part.text}: ${wish}`;
      return {
        id,
        parts: [part],
        requirement: requirement({ key: unique(`${sourceKey}/R${id}`), title, body, kind: kindOf(id, part) }),
      };
    });
  const named = sections(({ text }) => {
    const bugfix = BUGFIX_SECTIONS.find(([, name]) => name.test(text));
    return bugfix ? [text, bugfix[0], text] : NUMBERED.exec(plain(text));
  });
  const isInNamed = ({ parts: [part] }: Stated) =>
    named.some(({ parts: [other] }) => part!.start >= other!.start && part!.start < other!.end);
  const stated = [...named, ...requirementsById(file, sourceKey, plan, true).filter((each) => !isInNamed(each))];
  if (named.length > 0) return stated;
  // With no "Requirement 1", a section is known by its criteria, or else by its number.
  const taken = new Set(stated.flatMap(({ parts }) => parts));
  const withCriteria = sections((part) => {
    if (!hasCriteria(part) || [part, ...headingsAbove(part), ...partsIn(part)].some((each) => taken.has(each)))
      return null;
    const heading = plain(part.text);
    return LABELLED.exec(heading) ?? WORD_AND_NUMBER.exec(heading) ?? [part.text, digest(part.text), part.text];
  });
  const numbered =
    stated.length > 0 ? [] : sections(({ text, level }) => (level > 2 ? ONLY_NUMBERED.exec(plain(text)) : null));
  return [...stated, ...(numbered.length > withCriteria.length ? numbered : withCriteria)];
}

/** Whether a section has a user story, or a list of "SHALL" sentences directly or under "Acceptance Criteria". */
function hasCriteria(section: Part): boolean {
  const { level, text, children } = section;
  if (level < 2 || CRITERIA.test(text)) return false;
  if (fieldOf(section, "user story") !== undefined) return true;
  const lists = children.flatMap((child) => (isHeading(child) && CRITERIA.test(child.text) ? child.children : child));
  return lists.some(({ kind, text: sentence }) => kind === "item" && sentence.includes("SHALL"));
}

/** Steering that Kiro gives its agent unasked binds here too. The product's description is no rule. */
function addSteering(plan: ImportedPlan, source: SpecSource, file: SpecFile): void {
  const inclusion = textOf(propertyOf(file, "inclusion")).toLowerCase() || "always";
  const files = inclusion === "filematch" ? listOf(propertyOf(file, "fileMatchPattern")) : [];
  const binds = (inclusion === "always" || files.length > 0) && /^(?!(?:product|readme)\.md$).*\.md$/.test(file.name);
  if (!binds) return addDoc(plan, source, file);
  const parts = partsOf(file);
  const title = titleOf(parts)?.text ?? titleFromSlug(file.name.replace(/\.md$/, ""));
  // Kiro matches a pattern with no folder in it anywhere.
  const globs = files
    .flatMap((glob) => glob.split(/\||,(?![^{]*\})/))
    .map((glob) => (glob.includes("/") ? glob.trim() : `**/${glob.trim()}`));
  plan.requirements.push(
    requirement({ key: `${source.key}/${file.name}`, title, body: wholeText(file, parts), kind: "CON", files: globs }),
  );
}

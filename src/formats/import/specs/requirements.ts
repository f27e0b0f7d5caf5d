import type { RequirementKind } from "../../../domain/vocabulary";
import type { ImportedPlan, ImportedRequirement, SourceFile } from "../../imported-plan";
import { paragraphs } from "../../note-text";
import { readCheckbox } from "../../outline/checkbox";
import { NON_FUNCTIONAL, REQUIREMENT_LABEL } from "../languages/spec-words";
import { idFinder, normalId } from "./ids";
import {
  bodyOf,
  cellsOf,
  headingsAbove,
  isHeading,
  ownLines,
  plain,
  sentenceOf,
  sourceOf,
  wrappedLines,
  type Part,
} from "./parts";
import { isPlaceholder, PLACEHOLDER_REMARK } from "./placeholders";
import { titleFrom } from "./titles";
import { allWork, type Work } from "./work";

/** A requirement as its file has it. */
export interface Stated {
  /** What tasks call it. */
  readonly id: string;
  readonly requirement: ImportedRequirement;
  readonly parts: Part[];
}

export function requirement(
  fields: Pick<ImportedRequirement, "key" | "title" | "body" | "kind"> & Partial<ImportedRequirement>,
): ImportedRequirement {
  const { title, rest } = titleFrom(fields.title);
  return {
    status: "active",
    appliesTo: [],
    supersedes: [],
    files: [],
    ...fields,
    title,
    body: paragraphs(rest, fields.body),
  };
}

/** Such as `FR-001`, `NFR2`, `FR-DASH-005a`, `UX-DR3` and `AUTH-01`. */
const ID = String.raw`(?:[A-Z][A-Z\d]{0,14}(?:-[A-Z][A-Z\d]{0,14}){0,2}-[A-Z]{0,4}|[A-Z]{1,4})\d+(?:\.\d+)*[a-z]?`;
const DEFINITION = new RegExp(
  String.raw`^[^\p{L}\p{N}]{0,4}(${ID})(?![\w-])[\]\x60]?(\s*[:：.—–-]\s*|\s*(?=[(（[])|\s+|$)(.*)`,
  "u",
);
export const requirementIdsIn = idFinder(ID);

const IN_REQUIREMENTS = new RegExp(`${REQUIREMENT_LABEL}|requisit|요구|constraint|success criteria`, "i");
const IN_NON_FUNCTIONAL = new RegExp(NON_FUNCTIONAL, "i");
const ONLY_MENTIONS =
  /coverage (?:map|matrix)|(?:FR|requirements?) coverage|traceability\W*(?:matrix|map|$)|^\W*clarifications|^\W*(?:epic|story) \d/i;
/** A line of a coverage map, such as "FR3: Epic 2 - Loans", says where a requirement is met. */
export const PLACE = /^(?:Epics?|Épic[oa]s?|Story|Stories) ?\d+(?:\.\d+)*\s*(?:$|[-–—:,(/&+]|and \d|Story \d)/iu;
/** User stories, criteria, priorities, questions, tasks and versions. */
const OTHER_PREFIX = /^(?:US|AC|P|Q|T|V)(?![A-Z])/;
const KNOWN_PREFIX = /^(?:N?FR|SC|REQ|CON|RN?F)(?![A-Z])/;

/** A struck word that is followed by its correction doesn't remove the requirement. */
const REMOVED =
  /^~~[^~]*~~(?:$| *[^\p{L} ])|^(?:~~[^~]*~~ *)?(?:REMOVED|DEPRECATED|SUPERSEDED)\b|^[_*]*[([](?:[Rr]emoved|REMOVED|[Dd]eprecated|DEPRECATED)\b/u;

export function kindOf(id: string, part: Part): RequirementKind {
  const headings = [part, ...headingsAbove(part)]
    .filter(({ level }) => level > 1)
    .map(({ text }) => text)
    .join("\n");
  if (/^FR/.test(id)) return "FR";
  if (/^(?:NFR|RNF|SC|PERF)(?![A-Z])/.test(id) || IN_NON_FUNCTIONAL.test(headings)) return "NFR";
  if (/^CON(?![A-Z])/.test(id) || (part.kind !== "heading" && /constraints|additional requirements/i.test(headings)))
    return "CON";
  return /^(?:AR|ARCH)(?![A-Z])/.test(id) ? "SAR" : "FR";
}

/** The requirements that a file brings in by an id: as bullets, lines, headings or the rows of a table. */
export function requirementsById(
  file: Part,
  sourceKey: string,
  plan: ImportedPlan,
  isAllRequirements = false,
): Stated[] {
  const found = new Map<string, Stated>();
  const definitionIn = (part: Part) =>
    DEFINITION.exec(cellsOf(part).join(": ").replace(/: $/, "") || plain(readCheckbox(sentenceOf(part)).text));
  const visit = (part: Part, at: number, siblings: readonly Part[]): void => {
    if (isHeading(part) && ONLY_MENTIONS.test(part.text) && part.level > 1 && !definitionIn(part)) return;
    const [, typed = "", separator = "", words = ""] = definitionIn(part) ?? [];
    const id = normalId(typed);
    const isListed = () => isAllRequirements || headingsAbove(part).some(({ text }) => IN_REQUIREMENTS.test(text));
    const isMarked = separator.trim() !== "" || isHeading(part) || /^(?:\[.\] )?(?:\*\*|\[)/.test(part.text);
    const isKnown = KNOWN_PREFIX.test(id);
    const isDefinition =
      typed && !PLACE.test(words) && !OTHER_PREFIX.test(id) && (isListed() ? isMarked || isKnown : isMarked && isKnown);
    if (isDefinition && found.has(id)) {
      if (isMarked && part.kind !== "line")
        plan.warnings.push({ what: "Repeats a requirement's id, so it stays text", item: part.text });
    } else if (isDefinition) {
      const following = part.kind === "line" ? ownLines(siblings, at, (next) => definitionIn(next) !== null) : [];
      const text = sourceOf(following) || bodyOf(part, wrappedLines(part));
      if (isPlaceholder(words || text)) plan.warnings.push({ what: PLACEHOLDER_REMARK, item: part.text });
      else {
        const isOpen = /NEEDS CLARIFICATION/.test(words + text);
        if (isOpen) plan.warnings.push({ what: "Needs clarification, so it is only proposed", item: part.text });
        const isRemoved = part.text.replaceAll("*", "").startsWith("~~") || REMOVED.test(words);
        if (isRemoved) plan.warnings.push({ what: "Is marked as removed, so it is retired", item: part.text });
        const status = isRemoved ? "retired" : isOpen ? "proposed" : "active";
        const fields = {
          key: `${sourceKey}/${id}`,
          title: words ? `${typed}: ${words}` : typed,
          body: text,
          kind: kindOf(id, part),
        };
        found.set(id, { id, requirement: requirement({ ...fields, status }), parts: [part, ...following] });
      }
    }
    const before = found.size;
    part.children.forEach(visit);
    const stated = found.get(id);
    if (stated?.parts[0] === part && found.size > before) {
      const nested = [...found.values()].slice(before).flatMap(({ parts }) => parts);
      const body = bodyOf(part, [...wrappedLines(part), ...nested]);
      stated.requirement.body = paragraphs(titleFrom(`${typed}: ${words}`).rest, body);
    }
  };
  file.children.forEach(visit);
  return [...found.values()];
}

export function bindWhereNamed(stated: readonly Stated[], works: readonly Work[], idsIn = requirementIdsIn): void {
  const byId = new Map(stated.map((each) => [each.id, each.requirement]));
  for (const { key, title, body } of allWork(works)) {
    for (const id of idsIn(`${title}\n${body}`)) {
      // A task may name one criterion of a requirement: 2.3 of 2.
      const named = byId.get(id) ?? byId.get(id.replace(/\.\d+$/, "")) ?? byId.get(id.replace(/\..*/, ""));
      if (named && !named.appliesTo.includes(key)) named.appliesTo.push(key);
    }
  }
}

/** Adds the requirements, each on the work that names it, or else on `otherwise`. */
export function addRequirements(
  plan: ImportedPlan,
  stated: readonly Stated[],
  works: readonly Work[],
  { otherwise, idsIn = requirementIdsIn }: { otherwise?: Work; idsIn?: (text: string) => string[] } = {},
): void {
  bindWhereNamed(stated, works, idsIn);
  for (const { requirement: each } of stated) {
    if (each.appliesTo.length === 0 && otherwise) each.appliesTo.push(otherwise.key);
    plan.requirements.push(each);
  }
}

export function reportIfNone(stated: readonly Stated[], file: SourceFile | undefined, plan: ImportedPlan): void {
  if (file && stated.length === 0)
    plan.warnings.push({ what: "Has no numbered requirements, so it is only a document", item: file.path });
}

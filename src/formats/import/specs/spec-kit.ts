import { digest } from "../../../domain/ids";
import { uniqueKeys, type ImportedPlan } from "../../imported-plan";
import { followDependencySection } from "./dependency-section";
import { fileNamed, readFeature } from "./feature";
import { bodyOf, headingsAbove, isHeading, partsIn, partsOf, plain, titleOf } from "./parts";
import { isPlaceholder, PLACEHOLDER_REMARK } from "./placeholders";
import { addRequirements, reportIfNone, requirement, requirementsById } from "./requirements";
import { addDoc, parentFolder, type SpecFile, type SpecFormat, type SpecSource } from "./spec-source";
import { titleFromSlug } from "./titles";
import { withUnnumbered } from "./unnumbered-requirements";
import { markUserStories } from "./user-stories";
import { addWork } from "./work";

export const specKit: SpecFormat = {
  name: "Spec Kit specs",
  id: "speckit",
  folderOf({ path, text }) {
    const isMarker =
      /(?:^|\/)(?:specs\/(?:\d+-[^/]+\/(?:spec|plan)|[^/]+\/tasks)|(?:memory|\.specify)\/constitution)\.md$/i.test(
        path,
      ) ||
      (/(?:^|\/)tasks\.md$/i.test(path) && /\[.\]\s+\**T\d{3}/.test(text)) ||
      (/(?:^|\/)spec\.md$/i.test(path) && /# Feature Specification|\*\*FR-\d/i.test(text));
    return isMarker ? parentFolder(path) : undefined;
  },
  read(source, plan) {
    const spec = fileNamed(source, "spec.md");
    const constitution = fileNamed(source, "constitution.md");
    if (spec ?? fileNamed(source, "tasks.md") ?? fileNamed(source, "plan.md")) return addFeature(source, spec, plan);
    for (const file of source.files) (file === constitution ? addConstitution : addDoc)(plan, source, file);
  },
};

function addFeature(source: SpecSource, spec: SpecFile | undefined, plan: ImportedPlan): void {
  const stated = withUnnumbered(partsOf(spec), requirementsById(partsOf(spec), source.key, plan), source.key);
  reportIfNone(stated, spec, plan);
  const taken = new Map(spec && [[spec, stated.flatMap(({ parts }) => parts)]]);
  const feature = readFeature(source, plan, { title: featureTitle(source), spec, taken });
  followDependencySection(partsOf(fileNamed(source, "tasks.md")), feature, markUserStories(feature.children));
  addWork(plan, [feature]);
  addRequirements(plan, stated, feature.children, { otherwise: feature });
}

function featureTitle(source: SpecSource): string {
  const file = fileNamed(source, "spec.md") ?? fileNamed(source, "tasks.md");
  const name = plain(titleOf(partsOf(file))?.text ?? "").replace(
    /^[^:：]{0,40}[:：]\s*|^(?:tasks|spec\w*)(?:$| for )/i,
    "",
  );
  return isPlaceholder(name) ? titleFromSlug(source.folderName) : name;
}

/** Each principle is a constraint on the project. How the constitution itself is changed stays a document. */
function addConstitution(plan: ImportedPlan, source: SpecSource, file: SpecFile): void {
  const principles = partsIn(partsOf(file)).filter((part) => {
    const isInnermost = part.level === 3 || (part.level === 2 && !part.children.some(isHeading));
    const isGovernance =
      /^\P{L}*(?:governance|amendment|version)(?: |$)/iu.test(part.text) ||
      (/^\P{L}*governance/iu.test(headingsAbove(part)[0]?.text ?? "") && /amend|version|complian/i.test(part.text));
    if (!isInnermost || isGovernance || part.children.length === 0) return false;
    const isBlank = isPlaceholder(part.text) || isPlaceholder(part.children[0]!.text + (part.children[1]?.text ?? ""));
    if (isBlank) plan.warnings.push({ what: PLACEHOLDER_REMARK, item: part.text });
    return !isBlank;
  });
  const unique = uniqueKeys();
  for (const part of principles) {
    const key = unique(`${source.key}/${digest(part.text.replace(/^[IVX\d]+\.\s*/, ""))}`);
    plan.requirements.push(requirement({ key, title: part.text, body: bodyOf(part), kind: "CON" }));
  }
  addDoc(plan, source, file, { without: principles });
}

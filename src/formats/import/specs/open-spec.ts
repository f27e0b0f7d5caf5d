import { digest } from "../../../domain/ids";
import { groupBy } from "../../../domain/multimap";
import { uniqueKeys, type ImportedPlan, type ImportedRequirement } from "../../imported-plan";
import { fileNamed, readFeature } from "./feature";
import {
  bodyOf,
  findParts,
  headingsAbove,
  isHeading,
  partsIn,
  partsOf,
  plain,
  readParts,
  sectionNamed,
  type Part,
} from "./parts";
import { isPlaceholder, PLACEHOLDER_REMARK } from "./placeholders";
import { kindOf, requirement } from "./requirements";
import { addDoc, parentFolder, type SpecFile, type SpecFormat, type SpecSource } from "./spec-source";
import { titleFromSlug } from "./titles";
import { addWork, type Work } from "./work";

const CHANGE = /^(?:changes\/)?archive\/[^/]+\/|^changes\/[^/]+\//;
const CAPABILITY = /^specs\/(.+?)(?:\/spec)?\.md$/;
const REQUIREMENT = /^(?:requirement|requisito|需求|要件)\s*[\w.-]*\s*[:：]\s*|^(?=(?:REQ|N?FR)-)/i;

/** The requirements that hold today, by capability and then by name. */
type Current = Map<string, Map<string, ImportedRequirement>>;

export const openSpec: SpecFormat = {
  name: "an OpenSpec folder",
  id: "openspec",
  folderOf({ path, text }) {
    const isProposal = /(?:^|\/)proposal\.md$/i.test(path) && /^## (?:Why|What Changes)\s*$/im.test(text);
    const own = /^(?:.*\/)?\.?openspec(?=\/(?:changes\/|specs\/|project\.md))/i.exec(path)?.[0];
    return own ?? (isProposal ? parentFolder(path).replace(/\/changes\/(?:archive\/)?[^/]+$/i, "") : undefined);
  },
  read(source, plan) {
    if (fileNamed(source, "proposal.md")) return addChange(source, false, new Map(), plan);
    const changes = groupBy(source.files, ({ name }) => CHANGE.exec(name)?.[0]);
    const current = addCapabilities(source, changes.get(undefined) ?? [], plan);
    const unique = uniqueKeys();
    // Archived changes come first, so that each keeps the key that it had before it was archived.
    const folders = [...changes.keys()].filter((folder) => folder !== undefined);
    const isArchived = (folder: string): boolean => /(?:^|\/)archive\//.test(folder);
    for (const folder of [...folders.filter(isArchived), ...folders.filter((each) => !isArchived(each))]) {
      const folderName = folder
        .split("/")
        .at(-2)!
        .replace(/^\d{4}-\d\d-\d\d-/, "");
      const files = changes.get(folder)!.map((file) => ({ ...file, name: file.name.slice(folder.length) }));
      addChange(
        { key: unique(`${source.key}/changes/${folderName}`), folderName, files },
        isArchived(folder),
        current,
        plan,
      );
    }
  },
};

function requirementsIn(file: Part, keyPrefix: string, on: Work, plan: ImportedPlan): Map<Part, ImportedRequirement> {
  const unique = uniqueKeys();
  const found = new Map<Part, ImportedRequirement>();
  for (const part of findParts(file, (each) => isHeading(each) && REQUIREMENT.test(plain(each.text)))) {
    const title = nameOf(part.text);
    if (isPlaceholder(title)) plan.warnings.push({ what: PLACEHOLDER_REMARK, item: `${on.title}: ${part.text}` });
    else
      found.set(
        part,
        requirement({
          key: unique(`${keyPrefix}/${digest(title)}`),
          title,
          body: bodyOf(part),
          kind: kindOf("", part),
          appliesTo: [on.key],
        }),
      );
  }
  return found;
}

const nameOf = (heading: string): string => plain(heading).replace(REQUIREMENT, "");

/** What `specs/` describes is built already, so each capability is a finished node that carries its requirements. */
function addCapabilities(source: SpecSource, files: readonly SpecFile[], plan: ImportedPlan): Current {
  const current: Current = new Map();
  const capabilities: Work[] = [];
  for (const file of files) {
    const name = CAPABILITY.exec(file.name)?.[1];
    const parts = partsOf(file);
    const key = `${source.key}/specs/${name}`;
    const purpose = sectionNamed(parts, /^purpose$/i);
    const work: Work = {
      key,
      title: titleFromSlug(name ?? ""),
      body: purpose ? bodyOf(purpose) : "",
      status: "done",
      children: [],
      isUnordered: true,
    };
    const stated = name === undefined ? undefined : requirementsIn(parts, key, work, plan);
    if (name !== undefined && stated && (stated.size > 0 || file.name.endsWith("/spec.md"))) {
      capabilities.push(work);
      plan.requirements.push(...stated.values());
      current.set(name, new Map([...stated].map(([part, each]) => [nameOf(part.text), each])));
      addDoc(plan, source, file, { on: work, without: [...stated.keys(), ...(purpose ? [purpose] : [])] });
    } else if (file.name === "agents.md" || file.name.startsWith("schemas/")) {
      plan.warnings.push({ what: "Skipped OpenSpec's own instructions", item: file.path });
    } else
      addDoc(plan, source, file, {
        on: capabilities.find((each) => `${source.key}/${file.name}`.startsWith(`${each.key}/`)),
      });
  }
  if (capabilities.length > 0)
    addWork(plan, [{ key: `${source.key}/specs`, title: "Capabilities", body: "", children: capabilities }]);
  return current;
}

/** An open change is bound by the capabilities that it touches, and overrides what it modifies or removes. */
function addChange(source: SpecSource, isArchived: boolean, current: Current, plan: ImportedPlan): void {
  const title = titleFromSlug(source.folderName);
  const on: Work = { key: source.key, title, body: "", children: [] };
  const taken = new Map<SpecFile, Part[]>();
  for (const file of source.files) {
    const capability = CAPABILITY.exec(file.name)?.[1] ?? (file.name === "spec.md" ? "" : undefined);
    if (capability === undefined) continue;
    const parts = partsOf(file);
    const stated = requirementsIn(parts, `${source.key}/${capability}`, on, plan);
    if (isArchived) {
      for (const [part, each] of stated) {
        const merged = current.get(capability)?.get(nameOf(part.text));
        if (merged) (merged.formerKeys ??= []).unshift(each.key);
        plan.warnings.push({
          what: "A requirement of an archived change stays in its document, since specs/ has what holds now",
          item: each.title,
        });
      }
      continue;
    }
    const before = current.get(capability);
    for (const each of before?.values() ?? []) each.appliesTo.push(source.key);
    for (const [part, each] of stated) {
      const replaced = before?.get(nameOf(part.text)) ?? before?.get(formerName(parts, nameOf(part.text)));
      if (replaced) each.supersedes.push(replaced.key);
      if (headingsAbove(part).some(({ text }) => /^removed/i.test(text))) each.title = `Removed: ${each.title}`;
      plan.requirements.push(each);
    }
    taken.set(file, [...stated.keys()]);
  }
  const spec = fileNamed(source, "proposal.md");
  const change = readFeature(source, plan, { title, spec, taken, status: isArchived ? "done" : undefined });
  addWork(plan, [{ ...change, isArchived }]);
}

/** From the pairs of `FROM:` and `TO:` under "RENAMED Requirements". */
function formerName(file: Part, name: string): string {
  const names = partsIn(sectionNamed(file, /^renamed/i) ?? readParts("")).map(({ text }) =>
    nameOf(text.replace(/^(?:FROM|TO):\s*`?#*\s*|`$/g, "")),
  );
  return names[names.indexOf(name) - 1] ?? name;
}

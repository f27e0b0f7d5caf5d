import type { ImportedPlan } from "../../imported-plan";
import { coverageLines, placesIn } from "./bmad-coverage";
import { EPIC } from "./bmad-headings";
import type { Epics } from "./bmad-stories";
import { findParts, isHeading, partsIn, partsOf, plain, type Part } from "./parts";
import { bindWhereNamed, requirementIdsIn, requirementsById, type Stated } from "./requirements";
import type { SpecFile } from "./spec-source";
import { ALIKE, likeness } from "./titles";
import { itemsAsRequirements } from "./unnumbered-requirements";
import type { Work } from "./work";

const wording = ({ requirement: { title, body } }: Stated): string => `${title.replace(/^\S+/, "")} ${body}`;

/** A mention places only an FR that the map leaves out. It must not take a rule for all work off the project. */
const isUnplaced = ({ requirement: { kind, appliesTo } }: Stated): boolean => kind === "FR" && appliesTo.length === 0;

/** The requirements of the PRDs and the files of epics, each once. */
export class Requirements {
  /** The first of each id comes first. */
  private readonly byId = new Map<string, Stated[]>();
  private readonly byFile = new Map<SpecFile, Map<string, Stated>>();
  private readonly idsOfKind = { epics: new Set<string>(), prd: new Set<string>() };
  private readonly all: Stated[] = [];

  constructor(
    private readonly sourceKey: string,
    private readonly plan: ImportedPlan,
  ) {}

  /**
   * Takes a file's new requirements, and returns their parts. The epics repeat the PRD's, often in other words. But two
   * files of one kind that word an id differently each count from FR1.
   */
  read(file: SpecFile, kind: "epics" | "prd"): Part[] {
    const byId = requirementsById(partsOf(file), this.sourceKey, this.plan);
    if (byId.length === 0 && /^FR-?0*1:/m.test(file.text))
      this.plan.warnings.push({ what: "Its requirements are in a code block, so they stay text", item: file.path });
    const [own, from] = [new Map<string, Stated>(), this.all.length];
    for (const stated of [...byId, ...additionalRequirements(partsOf(file), byId, this.sourceKey)]) {
      own.set(stated.id, this.repeatedBy(stated, this.idsOfKind[kind].has(stated.id)) ?? this.add(stated, file));
      this.idsOfKind[kind].add(stated.id);
    }
    this.byFile.set(file, own);
    return this.all.slice(from).flatMap(({ parts }) => parts);
  }

  /** Follows lines such as "FR3: Epic 2 - Loans". An NFR holds for all work, wherever it is first met. */
  place(file: SpecFile, epics: Epics): void {
    const own = this.byFile.get(file)!;
    for (const line of coverageLines(partsOf(file))) {
      const keys = placesIn(line, epics).map(({ key }) => key);
      for (const id of requirementIdsIn(line)) {
        const { kind, appliesTo = [] } = (own.get(id) ?? this.byId.get(id)?.[0])?.requirement ?? {};
        if (kind !== "NFR") appliesTo.push(...new Set(keys.filter((key) => !appliesTo.includes(key))));
      }
    }
    // An id with several meanings has this file's only in this file's epics.
    const ambiguous = [...own.values()].filter((stated) => this.isAmbiguous(stated) && isUnplaced(stated));
    if (ambiguous.length === 0) return;
    const headings = partsIn(partsOf(file)).filter(isHeading);
    const named = new Set(headings.flatMap(({ text }) => epics.find("epic", EPIC.exec(plain(text))?.[1] ?? "") ?? []));
    bindWhereNamed(ambiguous, [...named]);
  }

  /** Adds them to the plan. */
  finish(works: readonly Work[]): void {
    bindWhereNamed(
      this.all.filter((stated) => !this.isAmbiguous(stated) && isUnplaced(stated)),
      works,
    );
    for (const { requirement } of this.all) this.plan.requirements.push(requirement);
  }

  private isAmbiguous({ id }: Stated): boolean {
    return this.byId.get(id)!.length > 1;
  }

  private repeatedBy(stated: Stated, isInSameKind: boolean): Stated | undefined {
    const known = this.byId.get(stated.id) ?? [];
    if (known.length === 1 && !isInSameKind) return known[0];
    const alike = known.find((each) => likeness(wording(each), wording(stated)) >= ALIKE);
    return alike ?? (isInSameKind ? undefined : known[0]);
  }

  private add(stated: Stated, file: SpecFile): Stated {
    const known = this.byId.get(stated.id) ?? [];
    if (known.length > 0) stated.requirement.key = `${this.sourceKey}/${file.name}/${stated.id}`;
    this.byId.set(stated.id, [...known, stated]);
    this.all.push(stated);
    return stated;
  }
}

/** The bullets under "Additional Requirements" have no ids. They are what the architecture demands. */
function additionalRequirements(file: Part, byId: readonly Stated[], sourceKey: string): Stated[] {
  const sections = findParts(file, (part) => isHeading(part) && /^\P{L}*additional requirements/iu.test(part.text));
  return itemsAsRequirements(sections, byId, sourceKey, "CON");
}

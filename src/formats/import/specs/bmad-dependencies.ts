import type { ImportedPlan } from "../../imported-plan";
import { STORY_SLUG, storyId } from "./bmad-headings";
import { epicIdIn, standardKey, type SprintEntry } from "./bmad-sprint-entries";
import { numbersIn } from "./ids";
import type { Work } from "./work";

const NOTHING = /^(?:none|null|n\/a|[-–—~])$/i;
const RANGE = /^\d+\.\d+ ?[-–—] ?\d+\.\d+$/;

type Find = (kind: "epic" | "story", id: string) => Work | undefined;

/** A bare number is one of the entry's own kind: another epic, or a story of the same epic. */
function workNamed(typed: string, { isEpic }: SprintEntry, own: Work, find: Find): Work | undefined {
  const name = typed.replace(/^story (?=\d)| \(.*/gi, "");
  const key = standardKey(name, isEpic || /^E\d+$/.test(name) ? "epics" : "stories", own.id?.split(".")[0]) ?? name;
  const epic = epicIdIn(key);
  return epic ? find("epic", epic) : find("story", storyId(STORY_SLUG.exec(key)?.[1] ?? key));
}

/** Work that says what it depends on waits only for that. If some of it is unknown, the usual order holds too. */
export function linkDependencies(listed: ReadonlyMap<SprintEntry, Work>, find: Find, plan: ImportedPlan): void {
  const byKey = new Map([...listed].map(([{ key }, work]) => [key.toLowerCase(), work]));
  for (const [entry, work] of listed) {
    if (!entry.dependsOn) continue;
    const names = entry.dependsOn.flatMap((name) =>
      NOTHING.test(name) ? [] : RANGE.test(name) ? numbersIn(name) : name,
    );
    work.waitsFor = names.flatMap((name) => {
      const other = byKey.get(name.toLowerCase()) ?? workNamed(name, entry, work, find);
      if (!other)
        plan.warnings.push({
          what: "Depends on something that is no epic or story; kept in the sprint status's document",
          item: `${work.title} → ${name}`,
        });
      return other ?? [];
    });
    work.isUnordered ||= work.waitsFor.length === names.length;
  }
}

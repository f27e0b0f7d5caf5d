import { bodyOf } from "../../domain/note";
import type { Release } from "../../domain/plan/item";
import type { Plan } from "../../domain/plan/plan";
import { statisticsOf, type Progress } from "../../domain/statistics";
import { clip, joinFacts } from "../text-format";

export interface ReleaseProgress extends Progress {
  /** None for the unplanned work. */
  readonly id?: string;
  readonly title: string;
  readonly shipped: boolean;
  readonly date?: string;
  readonly goal: string;
}

export function progressOf(plan: Plan, release: Release | undefined): ReleaseProgress {
  const progress = statisticsOf(plan).byRelease.get(release) ?? { done: 0, total: 0 };
  if (!release) return { title: "Unplanned", shipped: false, goal: "", ...progress };
  const { status, date } = release.note;
  const goal = clip(bodyOf(release.note).split(/^## Shipped/m, 1)[0] ?? "", 160);
  return { id: release.ref, title: clip(release.title, 80), shipped: status === "shipped", date, goal, ...progress };
}

export function releaseLine({ id, title, shipped, date, done, total, goal }: ReleaseProgress): string {
  return joinFacts(id ? `${title} (${id})` : title, shipped && "shipped", date, `${done}/${total} done`, goal);
}

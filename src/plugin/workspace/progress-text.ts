import type { Plan } from "../../domain/plan/plan";
import { statisticsOf } from "../../domain/statistics";

export function progressText(plan: Plan): string {
  const { overall, tasks } = statisticsOf(plan);
  const open = (["in-progress", "in-review", "blocked"] as const)
    .filter((status) => tasks[status] > 0)
    .map((status) => `${tasks[status]} ${status.replace("-", " ")}`);
  return [`${plan.project.title}: ${overall.done}/${overall.total} done`, ...open].join(" · ");
}

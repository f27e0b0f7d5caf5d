import type { Plan } from "../../domain/plan/plan";
import { statisticsOf } from "../../domain/statistics";
import { waitingCount } from "../../domain/waiting-on-person";
import { joinFacts } from "../../operations/text-format";

export function progressText(plan: Plan): string {
  const { overall, tasks } = statisticsOf(plan);
  const waiting = waitingCount(plan);
  return joinFacts(
    `${plan.project.title}: ${overall.done}/${overall.total} done`,
    tasks["in-progress"] > 0 && `${tasks["in-progress"]} in progress`,
    waiting > 0 && `${waiting} waiting on you`,
  );
}

import { backlogOf } from "../../../domain/backlog";
import { globsOf } from "../../../domain/globs";
import { clip } from "../../text-format";
import type { Comparison } from "../comparison";
import { call, DAY_MS, dayOf, finding, type Finding } from "../finding";

export function stalledWork({ plan, snapshot, days, pathsIn, commitsTo, workOf }: Comparison): Finding[] {
  const times = new Map([...snapshot.history, ...snapshot.unmerged].map(({ hash, time }) => [hash, time]));
  return backlogOf(plan).underWay.flatMap((node) => {
    if (!node.rollUp.isTask) return [];
    const { branch, assignee } = node.note;
    // Commits to a trunk are everyone's, so there only its files tell.
    const tip = branch && !snapshot.trunks.includes(branch) ? snapshot.tips.get(branch) : undefined;
    const last = pathsIn(globsOf(node)).reduce(
      (latest, path) => Math.max(latest, commitsTo(path)[0]?.time ?? 0),
      Math.max(workOf(node).lastTime ?? snapshot.noteTime(node.path), times.get(tip ?? "") ?? 0),
    );
    if (Date.now() - last < days * DAY_MS) return [];
    return finding(
      node,
      `in progress${assignee ? ` by ${clip(assignee, 80)}` : ""}, with no log entry or commit since ${dayOf(last)}`,
      call("pause_task", { node: node.ref, take_over: true }),
    );
  });
}

import { Multimap } from "../../domain/multimap";
import type { Named } from "../../domain/phrase";
import type { Plan } from "../../domain/plan/plan";
import { named } from "../find-notes";

/** Every command that could be run for the plan, with the notes that have it. */
export function commandsOf(plan: Plan): [string, readonly Named[]][] {
  const { project } = plan;
  const rules = plan.requirements.filter(({ note }) => note.status !== "retired");
  const nodes = plan.nodes.filter(({ status }) => status !== "cancelled");
  const commands = new Multimap<string, Named>();
  for (const item of [project, ...rules, ...nodes])
    for (const text of item.note.verify) commands.add(text, named(item));
  if (project.note.prepare) commands.add(project.note.prepare, named(project));
  return [...commands.entries()];
}

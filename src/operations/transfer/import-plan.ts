import * as z from "zod";
import type { Plan } from "../../domain/plan/plan";
import { notesOf } from "../../formats/imported-plan";
import { PlanChange } from "../../store/plan-change";
import { Transaction } from "../../store/transaction";
import { VaultIndex } from "../../store/vault-index";
import { field } from "../input";
import { defineOperation } from "../operation";
import { changePlan, planFor, projectsNamed, withSideEffects } from "../plans";
import { makeProject, stageProject, type NewProject } from "../project/new-project";
import { requireNoSecondPlan } from "../project/second-plan";
import { absolutePath, type Session } from "../session";
import { fetchFirst } from "../sharing/working-loop";
import { count } from "../text-format";
import { assigneesOfAllReady, removeAssignees } from "./assignees";
import { combineReports } from "./combine-reports";
import { importReport, importText } from "./import-report";
import { placeImportedPlan } from "./placing/place-imported-plan";
import { sourcePlace } from "./source-place";

export const importPlan = defineOperation({
  name: "import_plan",
  description: "Bring in another tool's plan, from one file or the files of a folder.",
  input: () => ({
    files: z.array(z.object({ path: z.string(), text: z.string() })).readonly(),
    folder: field.line("Where the files' paths begin").optional(),
    code: field.line("The folder of the project's code").optional(),
    pid: field.line("The project, which is made if there is none of this name").optional(),
    name: field.line("For a new project, if neither pid nor the source names it").optional(),
    mapping: field.list("The source's names for columns and values, as in Valmis=Done").optional(),
    unassign: field.flag("Offer to agents the unstarted work that the source has assigned"),
    dry_run: field.flag("Report what would happen, and write nothing"),
  }),
  pagesItself: true,
  async run({ files, folder, code, pid, name, mapping, unassign, dry_run: isDryRun = false }, session) {
    const { readSources } = await import("../../formats/import/read-sources");
    const sources = await readSources(files, sourcePlace(session, folder, code), mapping);
    const total = sources.flatMap(({ importedPlan }) => notesOf(importedPlan)).length;
    const place = (change: PlanChange) => {
      let [placed, created] = [0, 0];
      const progress = (done: number) => session.progress?.(Math.min(placed + done, total), total, "Placing items");
      let unassigned = 0;
      const reports = sources.map(({ format, importedPlan, scope }) => {
        const placement = placeImportedPlan(change, importedPlan, { format: format.id, scope, progress });
        if (unassign) unassigned += removeAssignees(placement, importedPlan);
        placed += placement.placed.size;
        created += placement.created.size;
        return { ...importReport(placement, importedPlan), format: format.id, source: format.name };
      });
      const report = combineReports(reports);
      change.summary = `imported ${count(created, "note")} from ${report.source}`;
      change.transaction.onProgress = (done, all) => session.progress?.(done, all, "Writing notes");
      const where = { project: change.plan.project.title, folder: absolutePath(session, change.plan.folder) };
      const hasAssignees = sources.some(({ importedPlan }) => importedPlan.nodes.some(({ assignee }) => assignee));
      const allAssignedTo = hasAssignees ? assigneesOfAllReady(change.plan) : [];
      return { ...report, ...where, isDryRun, unassigned, allAssignedTo };
    };

    await fetchFirst(session);
    const existing = await session.store.read((index) => {
      const exists = pid ? projectsNamed(index, pid).length > 0 : index.plans.length > 0;
      return exists ? planFor(session, index, { pid }) : undefined;
    });
    if (!existing && !isDryRun) await requireNoSecondPlan(session);
    const { importedPlan } = sources.find((source) => source.importedPlan.title) ?? sources[0]!;
    const { scheme, levels, commands } = importedPlan;
    const project = {
      title: pid || importedPlan.title?.slice(0, 200) || name || "Imported plan",
      scheme,
      levels,
      commands,
    };
    const dryRun = isDryRun && (await dryRunChange(session, existing, project));
    const report = dryRun
      ? withSideEffects(dryRun, place(dryRun))
      : existing
        ? await changePlan(session, { pid: existing.project.path }, place)
        : await makeProject(session, project, place);
    return { prepared: [], ...report, isNewProject: !existing };
  },
  reply: (result) => importText(result, "agent"),
});

/** A change to a copy of the project, or to the new one, that is never committed. */
async function dryRunChange(session: Session, existing: Plan | undefined, project: NewProject): Promise<PlanChange> {
  const transaction = new Transaction(new VaultIndex(), session.store.storage);
  for (const { path, note } of existing ? [existing.project, ...existing.items()] : [])
    transaction.write(path, note.text);
  const { folder } = existing ?? (await stageProject(session, transaction, project));
  return new PlanChange(transaction, folder, session.caller, new Map());
}

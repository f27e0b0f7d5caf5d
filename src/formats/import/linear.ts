import { isClosed } from "../../domain/life-cycle/status-traits";
import { emptyImportedPlan, importedNode } from "../imported-plan";
import { addIssues } from "./csv-issues";
import { missingColumns } from "./csv-refusal";
import { commaSeparated, readTable } from "./csv-table";
import type { Format } from "./format";
import { BUILT_IN } from "./languages/translator";
import { mapStatus } from "./map-values";

export const linear: Format = {
  name: "a Linear or plain CSV file",
  id: "linear",
  async read([file, ...others], translator = BUILT_IN) {
    if (!file || others.length > 0) return undefined;
    const table = await readTable(file, [["Title"], ["ID", "Status"]], translator);
    // This is the last format that reads tables.
    if (!table && /\.[ct]sv$/i.test(file.path) && file.text.trim()) throw await missingColumns(file, translator);
    if (!table) return undefined;
    const plan = emptyImportedPlan();
    const projects = new Set<string>();
    addIssues(plan, table, {
      idColumns: ["ID"],
      titleColumn: "Title",
      blocks: (row) => commaSeparated(row.all("Blocks", "Blocking")),
      complete(node, row, item) {
        const dates = ["Started", "Completed", "Canceled", "Archived"].map((name) => [name, row.one(name)] as const);
        const [started, completed, canceled, archived] = dates.map(([, date]) => date);
        // Teams name their own statuses; the dates say which kind one is.
        const byDates = canceled ? "cancelled" : completed ? "done" : started ? "in-progress" : "todo";
        node.status = mapStatus(row.word("Status"), item, plan, byDates);
        if (archived && !isClosed(node.status)) {
          node.status = "cancelled";
          plan.warnings.push({ what: "Archived unfinished, so cancelled", item });
        }
        const [project, parent, team] = [row.one("Project"), row.one("Parent issue", "Parent"), row.one("Team")];
        if (project && !parent) projects.add(project);
        plan.title ??= team || undefined;
        node.parent = parent || (project ? `project/${project}` : undefined);
        node.release = row.one("Project Milestone", "Milestone", "Release") || undefined;
        node.dependsOn = commaSeparated(row.all("Blocked by", "Depends on"));
        return [["Team", team], ["Project", parent && project], ...dates];
      },
    });
    const groups = [...projects].map((title) => importedNode({ key: `project/${title}`, title, isGroup: true }));
    return { ...plan, nodes: [...groups, ...plan.nodes] };
  },
};

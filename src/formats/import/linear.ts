import { isClosed } from "../../domain/life-cycle/status-traits";
import { emptyImportedPlan, importedNode } from "../imported-plan";
import { addIssues } from "./csv-issues";
import { commaSeparated, readTable } from "./csv-table";
import { foreignStatus } from "./foreign-words";
import type { Format } from "./format";

export const linear: Format = {
  name: "a Linear or plain CSV file",
  id: "linear",
  async read([file, ...others]) {
    if (!file || others.length > 0) return undefined;
    const table = await readTable(file, [["Title"], ["ID", "Status"]]);
    if (!table) return undefined;
    const sketch = emptyImportedPlan();
    const projects = new Set<string>();
    addIssues(sketch, table, {
      idColumns: ["ID"],
      titleColumn: "Title",
      blocks: (row) => commaSeparated(row.all("Blocks", "Blocking")),
      complete(node, row, item) {
        const dates = ["Started", "Completed", "Canceled", "Archived"].map((name) => [name, row.one(name)] as const);
        const [started, completed, canceled, archived] = dates.map(([, date]) => date);
        // Teams name their own statuses; the dates say which kind one is.
        const byDates = canceled ? "cancelled" : completed ? "done" : started ? "in-progress" : "todo";
        node.status = foreignStatus(row.one("Status"), item, sketch, byDates);
        if (archived && !isClosed(node.status)) {
          node.status = "cancelled";
          sketch.remarks.push({ what: "Archived unfinished, so cancelled", item });
        }
        const [project, parent, team] = [row.one("Project"), row.one("Parent issue", "Parent"), row.one("Team")];
        if (project && !parent) projects.add(project);
        sketch.title ??= team || undefined;
        node.parent = parent || (project ? `project/${project}` : undefined);
        node.release = row.one("Project Milestone", "Milestone", "Release") || undefined;
        node.dependsOn = commaSeparated(row.all("Blocked by", "Depends on"));
        return [["Team", team], ["Project", parent && project], ...dates];
      },
    });
    const groups = [...projects].map((title) => importedNode({ key: `project/${title}`, title, isGroup: true }));
    return { ...sketch, nodes: [...groups, ...sketch.nodes] };
  },
};

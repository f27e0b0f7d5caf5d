import { joinPath } from "../../domain/paths";
import type { Plan } from "../../domain/plan/plan";
import type { Problem } from "../../domain/problems";
import { lineAt } from "../../notes/properties/frontmatter";
import type { PlanChange } from "../../store/plan-change";
import type { Store } from "../../store/store";
import { fixedFolderIn, withoutFixedFolder } from "./base-table";

/** The project's tables from release 0.1.0 that name a folder where no project is any more. */
export async function staleTables(
  { storage, index }: Pick<Store, "storage" | "index">,
  plan: Plan,
): Promise<Problem[]> {
  const problems: Problem[] = [];
  for (const name of (await storage.list(plan.folder)).filter((each) => each.endsWith(".base"))) {
    const path = joinPath(plan.folder, name);
    const file = await storage.read(path);
    const folder = file && !file.unreadable ? fixedFolderIn(file.text) : undefined;
    if (!file || folder === undefined || index.planIn(folder)) continue;
    problems.push({
      path,
      line: lineAt(file.text, file.text.indexOf("file.inFolder")),
      message: `The table lists the folder "${folder}", but the project has moved`,
      fix: "Repair the plan (validate with fix), so that the table follows its folder",
    });
  }
  return problems;
}

export async function repairTables({ transaction, plan }: PlanChange): Promise<string[]> {
  const paths = (await staleTables(transaction, plan)).map(({ path }) => path);
  await transaction.load(paths);
  return paths.flatMap((path) => {
    const text = transaction.textOf(path);
    if (text === undefined) return [];
    transaction.write(path, withoutFixedFolder(text, path));
    return `Made the table ${path} follow its folder.`;
  });
}

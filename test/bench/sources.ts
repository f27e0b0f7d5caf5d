import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { taskMasterJson, writeBacklogFolder } from "./products";
import { put, type PlanItem } from "./generate";

const key = (item?: PlanItem) => (item ? `DEP-${item.number + 1}` : "");
const csv = (rows: string[][]) => rows.map((cells) => cells.join(",")).join("\n");

/** The same plan in each format that `import` reads. Returns the paths, by format. */
export function writeSources(folder: string, items: PlanItem[]) {
  const file = (name: string, text: string) => (put(join(folder, name), text), join(folder, name));
  const status = ({ done }: PlanItem) => (done ? "Done" : "Todo");
  const bead = (item: PlanItem) => ({
    id: key(item),
    title: item.title,
    description: item.text,
    status: item.done ? "closed" : "open",
    issue_type: item.level,
    dependencies: [
      { issue_id: key(item), depends_on_id: key(item.parent), type: "parent-child" },
      { issue_id: key(item), depends_on_id: key(item.dependsOn), type: "blocks" },
    ].filter(({ depends_on_id }) => depends_on_id),
  });
  const markdown = ({ level, title, text, done }: PlanItem) =>
    level === "task"
      ? `- [${done ? "x" : " "}] ${title}\n  ${text}`
      : `\n${level === "epic" ? "##" : "###"} ${title}\n\n${text}\n`;
  const card = ({ title, text }: PlanItem) => `- [ ] ${title}\n\t${text}\n`;
  const lane = (name: string) =>
    `\n## ${name}\n\n${items
      .filter((item) => status(item) === name)
      .map(card)
      .join("")}`;
  const row = (item: PlanItem) => [
    key(item),
    item.title,
    item.text,
    status(item),
    key(item.parent),
    key(item.dependsOn),
  ];

  writeBacklogFolder(folder, items);
  return {
    "Task Master": file("tasks.json", taskMasterJson(items)),
    "Backlog.md": join(folder, "backlog"),
    Beads: file("issues.jsonl", items.map((item) => JSON.stringify(bead(item))).join("\n")),
    Jira: file(
      "jira.csv",
      csv([
        ["Issue key", "Summary", "Description", "Status", "Parent", "Inward issue link (Blocks)"],
        ...items.map(row),
      ]),
    ),
    Linear: file(
      "linear.csv",
      csv([["ID", "Title", "Description", "Status", "Parent issue", "Blocked by"], ...items.map(row)]),
    ),
    Kanban: file("board.md", `---\nkanban-plugin: board\n---\n${lane("Todo")}${lane("Done")}`),
    markdown: file("PLAN.md", `# Depot\n${items.map(markdown).join("\n")}`),
  };
}

export const folderOf = (item: PlanItem): string => `${item.parent ? folderOf(item.parent) : "src"}/part${item.number}`;

/** A git repository with a commit and two files for each task. */
export function writeRepository(root: string, items: PlanItem[]) {
  const data = (text: string) => `data ${text.length}\n${text}\n`;
  const commits = items
    .filter(({ level }) => level === "task")
    .map((item) => {
      const files = ["main.ts", "main.test.ts"].map(
        (name) => `M 100644 inline ${folderOf(item)}/${name}\n${data(item.text)}`,
      );
      return `commit refs/heads/main\ncommitter Bench <bench@example.invalid> ${1_790_000_000 + item.number} +0000\n${data(item.title)}${files.join("")}`;
    });
  const git = (args: string[], input?: string) => execFileSync("git", args, { cwd: root, input });
  git(["init", "-q", "-b", "main"]);
  git(["fast-import", "--quiet"], commits.join("\n"));
  git(["reset", "-q", "--hard"]);
}

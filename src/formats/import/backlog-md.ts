import { readDate } from "../../domain/dates";
import { isClosed } from "../../domain/life-cycle/status-traits";
import { isMarkdown } from "../../domain/paths";
import { requirementStatusWords } from "../../domain/spellings";
import type { RequirementStatus } from "../../domain/vocabulary";
import { readFrontmatter } from "../../notes/properties/frontmatter";
import { emptyImportedPlan, uniqueKeys, type ImportedPlan, type SourceFile } from "../imported-plan";
import { listOf, textOf } from "../note-text";
import { readBacklogNote, type BacklogNote } from "./backlog-note";
import { addTasks, type TaskFile } from "./backlog-tasks";
import type { Format } from "./format";

const SUBFOLDER = /^(archive\/)?(tasks|completed|drafts|milestones|decisions|docs)\//i;
const TASK_FOLDER = /^(.*?\/|)(?:archive\/)?(?:tasks|completed|drafts|milestones|decisions)\//i;

export const backlogMd: Format = {
  name: "a Backlog.md folder",
  id: "backlog",
  read(files) {
    const root = rootOf(files);
    if (root === undefined) return undefined;
    const plan = emptyImportedPlan();
    const tasks: TaskFile[] = [];
    const archivedReleases = new Set<string>();
    const unique = uniqueKeys();
    const named = (note: BacklogNote) => ({ key: unique(note.id.toLowerCase() || note.path), title: note.title });

    for (const file of [...files].sort((a, b) => (a.path < b.path ? -1 : 1))) {
      const path = file.path.startsWith(root) ? file.path.slice(root.length) : undefined;
      const [folder = "", archive, subfolder = "docs"] = SUBFOLDER.exec(path?.toLowerCase() ?? "") ?? [];
      if (path && /^config\.ya?ml$/.test(path)) {
        plan.title = /^project_?name:\s*["']?([^"'\r\n]+)/im.exec(file.text)?.[1];
      } else if (!path || !isMarkdown(path)) {
        plan.warnings.push({ what: "Skipped a file that is no note of the backlog", item: file.path });
      } else if (/^(?:archive\/)?readme\.md$/i.test(path.slice(folder.length)) && folder !== "docs/") {
        plan.warnings.push({ what: "Skipped a folder's readme", item: path });
      } else {
        const note = readBacklogNote({ path, text: file.text }, plan.warnings);
        if (subfolder === "docs") {
          plan.docs.push({ ...named(note), type: "doc", attachedTo: [], body: note.body() });
        } else if (subfolder === "milestones") {
          const date = readDate(listOf(note.take("due_date"))[0] ?? "");
          plan.releases.push({ ...named(note), date, body: note.body() });
          if (archive) archivedReleases.add(plan.releases.at(-1)!.key);
        } else if (subfolder === "decisions") {
          const status = decisionStatus(note, Boolean(archive), plan);
          const scope = { appliesTo: [], supersedes: [], files: [] };
          plan.requirements.push({ ...named(note), ...scope, kind: "SAR", status, body: note.body() });
        } else tasks.push({ note, isArchived: Boolean(archive), subfolder });
      }
    }
    const order = new Intl.Collator("en", { numeric: true });
    plan.releases.sort((a, b) => order.compare(a.key, b.key));
    addTasks(plan, tasks);
    shipFinished(plan, archivedReleases);
    return plan;
  },
};

/** The shortest folder that holds Backlog.md's subfolders. Code has `tasks` folders too, so numbered notes count first. */
function rootOf(files: readonly SourceFile[]): string | undefined {
  const notes = files.filter(({ path }) => isMarkdown(path) && TASK_FOLDER.test(path));
  if (files.length === 1 && !readFrontmatter(files[0]!.text)?.properties.has("id")) return undefined;
  const numbered = notes.filter(({ path }) => /-\d[\d.]* - [^/]*$/.test(path));
  const roots = (numbered.length > 0 ? numbered : notes).map(({ path }) =>
    TASK_FOLDER.exec(path)![1]!.replace(/(^|\/)archive\/$/i, "$1"),
  );
  return roots.sort((a, b) => a.length - b.length)[0];
}

/** Only a decision known to be accepted binds an agent. */
function decisionStatus(note: BacklogNote, isArchived: boolean, plan: ImportedPlan): RequirementStatus {
  const typed = textOf(note.take("status"));
  const exact = isArchived ? undefined : requirementStatusWords.read(typed);
  if (exact) return exact;
  const isOver = isArchived || /reject|supersed|deprecat/i.test(typed);
  const status = isOver ? "retired" : /^(?:approved|decided|adopted)$/i.test(typed) ? "active" : "proposed";
  plan.warnings.push({ what: `A decision with status "${typed}" is ${status}`, item: note.path });
  return status;
}

function shipFinished(plan: ImportedPlan, archived: ReadonlySet<string>): void {
  const unfinished = new Set(plan.nodes.map((node) => (isClosed(node.status ?? "todo") ? undefined : node.release)));
  for (const release of plan.releases.filter(({ key }) => archived.has(key))) {
    release.status = unfinished.has(release.key) ? "planned" : "shipped";
    const what = `An archived milestone with ${unfinished.has(release.key) ? "" : "no "}open work is ${release.status}`;
    plan.warnings.push({ what, item: release.title });
  }
}

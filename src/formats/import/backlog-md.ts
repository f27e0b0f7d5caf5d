import { isClosed } from "../../domain/life-cycle/status-traits";
import { isMarkdown } from "../../domain/paths";
import type { RequirementStatus } from "../../domain/vocabulary";
import { readDate } from "../../notes/dates";
import { readFrontmatter } from "../../notes/properties/frontmatter";
import { requirementStatusWords } from "../../domain/spellings";
import { listOf, textOf } from "../note-text";
import { emptyImportedPlan, uniqueKeys, type ImportedPlan, type SourceFile } from "../imported-plan";
import { readBacklogNote, type BacklogNote } from "./backlog-note";
import { addTasks, type ShelvedNote } from "./backlog-tasks";
import type { Format } from "./format";

const SHELF = /^(archive\/)?(tasks|completed|drafts|milestones|decisions|docs)\//i;
const TASK_FOLDER = /^(.*?\/|)(?:archive\/)?(?:tasks|completed|drafts|milestones|decisions)\//i;

export const backlogMd: Format = {
  name: "a Backlog.md folder",
  id: "backlog",
  read(files) {
    const root = rootOf(files);
    if (root === undefined) return undefined;
    const sketch = emptyImportedPlan();
    const tasks: ShelvedNote[] = [];
    const archivedReleases = new Set<string>();
    const unique = uniqueKeys();
    const named = (note: BacklogNote) => ({ key: unique(note.id.toLowerCase() || note.path), title: note.title });

    for (const file of [...files].sort((a, b) => (a.path < b.path ? -1 : 1))) {
      const path = file.path.startsWith(root) ? file.path.slice(root.length) : undefined;
      const [folder = "", archive, shelf = "docs"] = SHELF.exec(path?.toLowerCase() ?? "") ?? [];
      if (path && /^config\.ya?ml$/.test(path)) {
        sketch.title = /^project_?name:\s*["']?([^"'\r\n]+)/im.exec(file.text)?.[1];
      } else if (!path || !isMarkdown(path)) {
        sketch.remarks.push({ what: "Skipped a file that is no note of the backlog", item: file.path });
      } else if (/^(?:archive\/)?readme\.md$/i.test(path.slice(folder.length)) && folder !== "docs/") {
        sketch.remarks.push({ what: "Skipped a folder's readme", item: path });
      } else {
        const note = readBacklogNote({ path, text: file.text }, sketch.remarks);
        if (shelf === "docs") {
          sketch.docs.push({ ...named(note), type: "doc", attachedTo: [], body: note.body() });
        } else if (shelf === "milestones") {
          const date = readDate(listOf(note.take("due_date"))[0] ?? "");
          sketch.releases.push({ ...named(note), date, body: note.body() });
          if (archive) archivedReleases.add(sketch.releases.at(-1)!.key);
        } else if (shelf === "decisions") {
          const status = decisionStatus(note, Boolean(archive), sketch);
          const scope = { appliesTo: [], supersedes: [], files: [] };
          sketch.requirements.push({ ...named(note), ...scope, kind: "SAR", status, body: note.body() });
        } else tasks.push({ note, isArchived: Boolean(archive), shelf });
      }
    }
    const order = new Intl.Collator("en", { numeric: true });
    sketch.releases.sort((a, b) => order.compare(a.key, b.key));
    addTasks(sketch, tasks);
    shipFinished(sketch, archivedReleases);
    return sketch;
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
function decisionStatus(note: BacklogNote, isArchived: boolean, sketch: ImportedPlan): RequirementStatus {
  const typed = textOf(note.take("status"));
  const exact = isArchived ? undefined : requirementStatusWords.read(typed);
  if (exact) return exact;
  const isOver = isArchived || /reject|supersed|deprecat/i.test(typed);
  const status = isOver ? "retired" : /^(?:approved|decided|adopted)$/i.test(typed) ? "active" : "proposed";
  sketch.remarks.push({ what: `A decision with status "${typed}" is ${status}`, item: note.path });
  return status;
}

function shipFinished(sketch: ImportedPlan, archived: ReadonlySet<string>): void {
  const unfinished = new Set(sketch.nodes.map((node) => (isClosed(node.status ?? "todo") ? undefined : node.release)));
  for (const release of sketch.releases.filter(({ key }) => archived.has(key))) {
    release.status = unfinished.has(release.key) ? "planned" : "shipped";
    const what = `An archived milestone with ${unfinished.has(release.key) ? "" : "no "}open work is ${release.status}`;
    sketch.remarks.push({ what, item: release.title });
  }
}

import { readDate } from "../../domain/dates";
import { isClosed } from "../../domain/life-cycle/status-traits";
import type { Status } from "../../domain/vocabulary";
import { importedNode, uniqueKeys, type ImportedPlan } from "../imported-plan";
import { listOf, textOf } from "../note-text";
import type { BacklogNote } from "./backlog-note";
import { mapPriority, mapStatus, tagsFrom } from "./map-values";

export interface TaskFile {
  readonly note: BacklogNote;
  /** Its folder: `tasks`, `completed` or `drafts`. */
  readonly subfolder: string;
  readonly isArchived: boolean;
}

/** `BACK-007.01`, `task-7.1` and `7.01` are one task: prefix and padding are settings that projects change. */
function plainId(id: string): string {
  const [, prefix = "", number] = /^(.*?)-?(\d+(?:\.\d+)*)$/.exec(id.slice(0, 100)) ?? [];
  if (!number) return id.toLowerCase();
  return `${/^draft$/i.test(prefix) ? "draft" : "task"}-${number.replace(/(^|\.)0+(?=\d)/g, "$1")}`;
}

export function addTasks(plan: ImportedPlan, files: readonly TaskFile[]): void {
  const byNumber = new Intl.Collator("en", { numeric: true });
  const tasks = files.map((task) => ({
    note: task.note,
    subfolder: task.subfolder,
    isArchived: task.isArchived,
    id: plainId(task.note.id || task.note.path),
    ordinal: Number(textOf(task.note.take("ordinal")) || Infinity),
    key: "",
  }));

  // Backlog.md gives the id of an archived task out again. So a key also has the day of creation, a live task
  // means the live one, and archived ones mean each other.
  const [live, archived] = [new Map<string, string>(), new Map<string, string>()];
  const unique = uniqueKeys();
  for (const task of [...tasks].sort((a, b) => Number(a.isArchived) - Number(b.isArchived))) {
    const isTaken = live.has(task.id) || archived.has(task.id);
    task.key = unique(`${task.id} ${readDate(task.note.created) ?? ""}`.trim());
    if (isTaken) plan.warnings.push({ what: "Shares its id with an earlier item", item: task.note.path });
    const keysById = task.isArchived ? archived : live;
    if (!keysById.has(task.id)) keysById.set(task.id, task.key);
  }

  for (const task of tasks.sort((a, b) => a.ordinal - b.ordinal || byNumber.compare(a.id, b.id))) {
    const { note, key } = task;
    const item = `${note.id} ${note.title}`.trim();
    const find = (id: string) => (task.isArchived ? archived.get(id) : undefined) ?? live.get(id) ?? archived.get(id);
    const keyOf = (name: string) => find(plainId(name)) ?? name;
    const namedParent = listOf(note.take("parent_task_id") ?? note.take("parent"))[0];
    const dottedParent = task.id.includes(".") ? find(task.id.slice(0, task.id.lastIndexOf("."))) : undefined;
    if (!namedParent && dottedParent) plan.warnings.push({ what: "Names no parent; took the one in its id", item });
    const type = textOf(note.take("type")).toLowerCase();
    plan.nodes.push(
      importedNode({
        key,
        title: note.title,
        parent: namedParent ? keyOf(namedParent) : dottedParent,
        level: type,
        status: statusOf(task, item, plan),
        priority: mapPriority(textOf(note.take("priority")), item, plan),
        release: releaseOf(textOf(note.take("milestone")), item, plan),
        dependsOn: commaList(note.take("dependencies")).map(keyOf),
        tags: tagsFrom([type, ...commaList(note.take("labels"))]),
        files: listOf(note.take("modified_files")),
        assignee: textOf(note.take("assignee")).replace(/(^| )@/g, "$1") || undefined,
        isArchived: task.isArchived,
        body: note.body(),
      }),
    );
  }
}

const commaList = (value: unknown): string[] =>
  Array.isArray(value) ? listOf(value) : listOf(textOf(value).split(","));

function statusOf({ note, subfolder, isArchived }: TaskFile, item: string, plan: ImportedPlan): Status {
  const status = mapStatus(textOf(note.take("status")), item, plan, subfolder === "completed" ? "done" : "draft");
  if (isClosed(status)) return status;
  if (isArchived) {
    plan.warnings.push({ what: "Archived unfinished, so cancelled", item });
    return "cancelled";
  }
  if (subfolder !== "completed") return subfolder === "drafts" ? "draft" : status;
  plan.warnings.push({ what: "Open, but in the completed folder, so done", item });
  return "done";
}

/** A task names its milestone by id or title, or in older projects as `M2 - Kanban board`. */
function releaseOf(name: string, item: string, plan: ImportedPlan): string | undefined {
  const withId = (id: string) => plan.releases.find(({ key }) => key === id.toLowerCase())?.key;
  const exact = withId(name) ?? plan.releases.find(({ title }) => title.toLowerCase() === name.toLowerCase())?.key;
  if (exact || !name) return exact;
  const guessed = withId(`m-${/^(?:m-?)?(\d+)(?: - |$)/i.exec(name)?.[1]}`);
  if (guessed) plan.warnings.push({ what: `Milestone "${name}" was read as ${guessed}`, item });
  return guessed ?? name;
}

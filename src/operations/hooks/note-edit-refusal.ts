import { CHECK_KEYS, checkedRulesOn, hasChecks, hasRuleChecks } from "../../domain/checks/checked-rules";
import type { Note } from "../../domain/note";
import { isMarkdown } from "../../domain/paths";
import { NODE, REQUIREMENT, type Item } from "../../domain/plan/item";
import type { Plan } from "../../domain/plan/plan";
import type { NoteKey } from "../../domain/properties/tables";
import { readFrontmatter } from "../../notes/properties/frontmatter";
import { PropertyReader } from "../../notes/property-reader";
import { readNote } from "../../notes/read-note";
import type { DiskFile } from "../session";
import { clip } from "../text-format";
import type { HookCall } from "./hook-call";
import { proposedEdit } from "./proposed-edit";

const STATUS_KEYS: readonly NoteKey[] = ["status", "own_status", "phase"];

const TOOLS_BY_TYPE: Partial<Record<Note["type"], string>> = {
  node: "start_task, complete_task, block_task, update_node or move_node",
  project: "update_node",
  requirement: "update_requirement or add_requirement",
  release: "plan_release",
  workflow: "advance_workflow",
};

/**
 * Why an agent may not make an edit to a note, if it may not. The tools check and log a change of status, and hold a
 * weakened check for a person to accept. An edit would do neither.
 */
export function noteEditRefusal({ event, session }: HookCall, file: DiskFile): string | undefined {
  const { index } = session.store;
  const path = file.pathInVault();
  const folder = path !== undefined && isMarkdown(path) ? index.projectFolderOf(path) : undefined;
  const plan = folder === undefined ? undefined : index.planIn(folder);
  if (!plan || path === undefined) return undefined;

  const { before, after } = proposedEdit(event.tool_input ?? {}, file.text());
  const item = plan.at(path);
  const note = item?.note ?? readNote(path, { text: after }, plan.folder);
  const tools = note && TOOLS_BY_TYPE[note.type];
  // A note that can't be read has to be repaired by hand.
  if (!note || !tools || item?.note.broken) return undefined;

  const [old, proposed] = [before, after].map((text) => new PropertyReader(readFrontmatter(text)?.properties));
  const changed = guardedKeys(plan, note, item).filter(
    (key) => old!.list(key).join("\n") !== proposed!.list(key).join("\n"),
  );
  if (changed.length === 0) return undefined;
  const what = `change ${changed.join(", ")} in the note ${JSON.stringify(clip(note.title, 200))}`;
  return `Vault Architect denied this edit: it would ${what}. Use ${tools}, so that the change is checked and logged. You may edit the note's text.`;
}

/** Besides the status and the checks, the properties that decide what a check applies to. `item` is missing for a new note. */
function guardedKeys(plan: Plan, note: Note, item: Item | undefined): readonly NoteKey[] {
  const overriding: NoteKey[] = note.type === "requirement" && hasRuleChecks(plan) ? ["supersedes"] : [];
  if (!item) return note.type === "node" && note.status !== "todo" && note.status !== "draft" ? ["status"] : overriding;
  const scope: NoteKey[] =
    REQUIREMENT.has(item) && hasChecks(item)
      ? ["type", "files", "applies_to"]
      : NODE.has(item) && checkedRulesOn(plan, item).some(({ projectWide }) => !projectWide)
        ? ["parent", "files"]
        : [];
  return [...STATUS_KEYS, ...CHECK_KEYS, ...overriding, ...scope];
}

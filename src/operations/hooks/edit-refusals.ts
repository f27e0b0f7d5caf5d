import type { AddedLine } from "../../domain/change-set";
import { CHECK_KEYS, hasChecks } from "../../domain/checks/checked-rules";
import type { Note } from "../../domain/note";
import { REQUIREMENT } from "../../domain/plan/item";
import type { NoteKey } from "../../domain/properties/tables";
import { readFrontmatter } from "../../notes/properties/frontmatter";
import { PropertyReader } from "../../notes/property-reader";
import { findViolations } from "../checks/violations";
import { named } from "../find-notes";
import type { DiskFile } from "../session";
import { clip, label } from "../text-format";
import { brokenRulesText } from "./broken-rules-text";
import type { HookCall, SourceFile } from "./hook-call";
import { linesAddedBy, proposedEdit } from "./proposed-edit";

// Why an agent may not make an edit, if it may not. A refusal is given every time, since it stops the edit.

const STATUS_KEYS: readonly NoteKey[] = ["status", "own_status", "phase"];
/** These decide what a requirement's checks apply to. */
const SCOPE_KEYS: readonly NoteKey[] = ["type", "files", "applies_to", "supersedes"];

const TOOLS_BY_TYPE: Partial<Record<Note["type"], string>> = {
  node: "start_task, complete_task, block_task or update_node",
  project: "update_node",
  requirement: "update_requirement",
  release: "plan_release",
  workflow: "advance_workflow",
};

export async function sourceEditRefusal(
  { event }: HookCall,
  file: DiskFile,
  sources: readonly SourceFile[],
): Promise<string | undefined> {
  for (const { plan, path, inHand } of sources) {
    const addedLines = (): Promise<AddedLine[]> =>
      Promise.resolve(linesAddedBy(proposedEdit(event.tool_input ?? {}, file.text()), path));
    const changes = { files: [{ path, isDeleted: false, isSurelyOwn: true }], addedLines };
    const violations = await findViolations(plan, changes, inHand);
    if (violations.length > 0) {
      const advice = "Do it another way. If the rule itself is wrong, ask the person.";
      return brokenRulesText("Vault Architect denied this edit.", violations, advice);
    }
  }
  return undefined;
}

/** The tools check and log a change of status, and hold a weakened check for a person to accept. An edit would not. */
export function noteEditRefusal({ event, session }: HookCall, file: DiskFile): string | undefined {
  const path = file.pathInVault();
  const item = path && session.store.index.plans.map((plan) => plan.at(path)).find(Boolean);
  const tools = item && TOOLS_BY_TYPE[item.note.type];
  // A note that can't be read has to be repaired by hand.
  if (!item || !tools || item.note.broken) return undefined;

  const { before, after } = proposedEdit(event.tool_input ?? {}, file.text());
  const [old, proposed] = [before, after].map((text) => new PropertyReader(readFrontmatter(text)?.properties));
  const hasCheckedScope = REQUIREMENT.has(item) && hasChecks(item);
  const keys = [...STATUS_KEYS, ...CHECK_KEYS, ...(hasCheckedScope ? SCOPE_KEYS : [])];
  const changed = keys.filter((key) => JSON.stringify(old!.list(key)) !== JSON.stringify(proposed!.list(key)));
  if (changed.length === 0) return undefined;
  return `Vault Architect denied this edit: it would change ${changed.join(", ")} in the note of ${clip(label(named(item)), 300)}. Use ${tools}, so that the change is checked and logged. You may edit the note's text.`;
}

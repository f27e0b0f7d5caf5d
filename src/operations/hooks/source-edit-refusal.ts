import type { AddedLine } from "../../domain/change-set";
import { findViolations } from "../checks/violations";
import type { DiskFile } from "../session";
import { brokenRulesText } from "./broken-rules-text";
import type { HookCall, SourceFile } from "./hook-call";
import { linesAddedBy, proposedEdit } from "./proposed-edit";

/** Why an agent may not make an edit to the code, if it may not. It is said every time, since it stops the edit. */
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

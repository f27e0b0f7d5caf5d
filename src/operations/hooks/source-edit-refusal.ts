import type { FileVersions } from "../../domain/change-set";
import { fileChecksFor } from "../../domain/checks/checked-rules";
import { findViolations, type Violation } from "../checks/violations";
import type { DiskFile, Session } from "../session";
import { brokenRulesText } from "./broken-rules-text";
import type { HookCall, SourceFile } from "./hook-call";
import { addedLines, isUndo, linesOf, withOrigins } from "./line-changes";
import { proposedEdit } from "./proposed-edit";
import { commitBeforeViolation } from "./sent-back";
import { taskCommitChanges } from "./task-commit-changes";

/** Why an agent may not make an edit to the code, if it may not. It is said every time, since it stops the edit. */
export async function sourceEditRefusal(
  { event, session }: HookCall,
  file: DiskFile,
  sources: readonly SourceFile[],
): Promise<string | undefined> {
  for (const source of sources) {
    const { plan, path, inHand } = source;
    if (fileChecksFor(plan, path, inHand).length === 0) continue;
    const text = file.text();
    if (text !== undefined && text === event.tool_input?.content) return undefined;
    const { before, after } = proposedEdit(event.tool_input ?? {}, text);
    const edit = { path, before: linesOf(before), after: linesOf(after) };
    // Git is slow, so it is asked only about an edit that would otherwise be denied.
    let violations = await violationsOf(source, edit, []);
    if (violations.length > 0) violations = await violationsOf(source, edit, await earlierChanges(session, source));
    if (violations.length > 0 && (await undoesTaskCommit(session, source, edit))) continue;
    if (violations.length > 0) {
      const advice = "Do it another way. If the rule itself is wrong, ask the person.";
      return brokenRulesText("Vault Architect denied this edit.", violations, advice);
    }
  }
  return undefined;
}

/** An edit may take back `earlier` changes, and paste the lines that they cut. */
async function violationsOf(
  { plan, path, inHand }: SourceFile,
  edit: FileVersions,
  earlier: readonly FileVersions[],
): Promise<Violation[]> {
  if (earlier.some((change) => isUndo(edit, change))) return [];
  const files = [{ path, isDeleted: false, isSurelyOwn: true }];
  const lines = withOrigins(addedLines(edit), earlier);
  return findViolations(plan, { files, addedLines: () => Promise.resolve(lines) }, inHand);
}

/** If git fails there are none, and the edit is denied. */
async function earlierChanges(session: Session, { plan, path }: SourceFile): Promise<FileVersions[]> {
  const code = session.workspace!.codeOf(plan);
  return code.versionsSince(await commitBeforeViolation(session, code, path)).catch(() => []);
}

async function undoesTaskCommit(session: Session, source: SourceFile, edit: FileVersions): Promise<boolean> {
  const code = session.workspace!.codeOf(source.plan);
  const changes = await taskCommitChanges(session, { ...source, code }, [source.path]).catch(() => []);
  // The file may have changed again since that commit.
  return changes.some((change) => isUndo(edit, { ...change, after: edit.before }));
}

import { addBounded } from "../../domain/bounded-collections";
import { rulesForFile } from "../../domain/file-requirements";
import { binds } from "../../domain/inheritance";
import { lessonsForFile } from "../../domain/lessons";
import { forAgent, type DiskFile } from "../session";
import { clip } from "../text-format";
import { afterCommand, beforeCommand, watchForViolations } from "./command-checks";
import { MAX_HOOK_CHARS, type HookCall, type HookHandler, type SourceFile } from "./hook-call";
import { noteEditRefusal } from "./note-edit-refusal";
import type { QuotedNote } from "./note-lines";
import { markNoteWritten, quoteNewNotes } from "./plan-notes";
import { sourceEditRefusal } from "./source-edit-refusal";
import { beforeEdit } from "./turn-log";

const MAX_EDITED_FILES = 10_000;

type ToolKind = "read" | "edit" | "command";

/** The agent's tools that hooks follow. `claude-plugin/hooks/hooks.json` matches the same names. */
const TOOL_KINDS = new Map<string | undefined, ToolKind>([
  ["Read", "read"],
  ["Edit", "edit"],
  ["MultiEdit", "edit"],
  ["Write", "edit"],
  ["NotebookEdit", "edit"],
  ["Bash", "command"],
  ["PowerShell", "command"],
]);

export const kindOfTool = (name: string | undefined): ToolKind | undefined => TOOL_KINDS.get(name);

export const beforeTool: HookHandler = async (call) => {
  const kind = kindOfTool(call.event.tool_name);
  if (kind === "command") return void (await beforeCommand(call));
  const file = fileOf(call);
  if (!file) return undefined;
  const sources = sourceFiles(call, file);
  if (kind === "edit") {
    const refusal = noteEditRefusal(call, file) ?? (await sourceEditRefusal(call, file, sources));
    if (refusal) return { action: "deny", text: refusal };
    await beforeEdit(call.session, file);
  }
  const text = await quoteFileNotes(call, sources);
  return text ? { action: "add", text } : undefined;
};

export const afterTool: HookHandler = async (call) => {
  const { event, session, projects } = call;
  const kind = kindOfTool(event.tool_name);
  watchForViolations(call);
  if (kind === "command") await afterCommand(call);
  const file = kind === "edit" && event.hook_event_name === "PostToolUse" && fileOf(call);
  if (!file) return undefined;
  await markNoteWritten(session, file);
  // An edit by a subagent that helps with a task is the work of the task's holder too.
  const holders = projects.flatMap(({ tasks }) => tasks.map(({ claim }) => forAgent(session, claim.name)));
  for (const { state } of [session, ...holders]) addBounded(state.editedFiles, file.path, MAX_EDITED_FILES);
  return undefined;
};

function fileOf({ event, session }: HookCall): DiskFile | undefined {
  const path = event.tool_input?.file_path ?? event.tool_input?.notebook_path;
  return path === undefined ? undefined : session.workspace?.file(path, event.cwd);
}

function sourceFiles({ session, projects }: HookCall, file: DiskFile): SourceFile[] {
  return projects.flatMap((project) => {
    const path = session.workspace?.codeOf(project.plan).sourcePathOf(file.path);
    return path ? { ...project, path } : [];
  });
}

/** What is about this file comes first. The whole project's rules bind every file, so they are offered only once. */
async function quoteFileNotes({ event, session }: HookCall, sources: SourceFile[]): Promise<string | undefined> {
  const isGeneral = ({ projectWide, note }: QuotedNote): boolean => projectWide && note.files.length === 0;
  const notes = sources.flatMap(({ plan, path, inHand }) => {
    const rules = rulesForFile(plan, path, inHand).inherited.flatMap((each) => (binds(each) ? each.requirement : []));
    const naming = rules.filter(({ note }) => note.files.length > 0);
    return [...naming, ...lessonsForFile(plan, path), ...rules.filter((rule) => !isGeneral(rule)), ...rules];
  });
  const path = clip(sources[0]?.path ?? "", 150);
  return quoteNewNotes(session, {
    heading: `Rules and lessons for ${path}`,
    notes,
    more: `get_requirements(file: "${path}")`,
    isGeneral,
    isOfferedOnce: true,
    maxTextChars: MAX_HOOK_CHARS,
    eventKey: event.tool_use_id,
  });
}

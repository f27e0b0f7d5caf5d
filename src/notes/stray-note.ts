import { derivedId } from "../domain/ids";
import type { Fault, Note, UnreadableNote } from "../domain/note";
import { isCloudPlaceholder, isMisnamedNote, nameOf } from "../domain/paths";
import { KEEP_DOWNLOADED } from "./lost-project";
import { readFrontmatter } from "./properties/frontmatter";
import type { Properties } from "./properties/property";
import { PropertyReader } from "./property-reader";
import { isInNodeFolder, RESERVED_TYPES } from "./read-note";
import { isTypoOf } from "./typos";

/** Other notes beside the plan are a person's own. In these folders, they were most likely meant for it. */
const PLAN_FOLDERS = /^(?:Nodes|Requirements|Lessons|Releases)\//i;
const PLACEHOLDER_FOLDERS = /^(?:Nodes|Requirements|Lessons|Releases|Docs|Diagrams|Workflows|Archive)\//i;
const PLAN_PROPERTIES = ["applies_to", "attached_to", "depends_on"];

/** For a note that the plan doesn't take: a problem if it looks meant for the plan, and otherwise nothing. */
export function readStrayNote(
  path: string,
  text: string,
  projectFolder: string,
  levels: readonly string[],
): UnreadableNote | undefined {
  const pathInProject = pathIn(projectFolder, path);
  const fault = faultIn(readFrontmatter(text)?.properties, pathInProject, levels);
  return fault && leftOutNote(path, text, projectFolder, fault);
}

/**
 * For a file that its name keeps out of the plan, whatever it holds: a problem if it is meant for the plan.
 * `content` is the note that it would otherwise be, if the plan would take that.
 */
export function readMisnamedNote(
  path: string,
  text: string,
  projectFolder: string,
  content: Note | undefined,
): UnreadableNote | undefined {
  const leftOut = (cause: string, fix: string): UnreadableNote =>
    leftOutNote(path, text, projectFolder, { line: 1, message: `${cause}, so it is left out of the plan`, fix });
  if (isCloudPlaceholder(path)) {
    const isOurs = PLACEHOLDER_FOLDERS.test(pathIn(projectFolder, path));
    return isOurs ? leftOut("The note is in iCloud and not on this device", KEEP_DOWNLOADED) : undefined;
  }
  if (!content || content.type === "unreadable") return undefined;
  if (isMisnamedNote(path))
    return leftOut("Its name starts with a dot or doesn't end in .md", "Rename it, or move it out of the project");
  const fix = "Copy what you need into the original, and delete this file. If it is a note of its own, rename it";
  // The shared id keeps the original from being offered, since this may be the version that is already done.
  const id = content.hasStoredId ? { id: content.id } : undefined;
  return { ...leftOut("It is named as a sync conflict's copy", fix), ...id };
}

function pathIn(projectFolder: string, path: string): string {
  return projectFolder ? path.slice(projectFolder.length + 1) : path;
}

function leftOutNote(path: string, text: string, projectFolder: string, fault: Fault): UnreadableNote {
  return {
    type: "unreadable",
    path,
    id: derivedId("unreadable", pathIn(projectFolder, path)),
    hasStoredId: false,
    title: nameOf(path),
    formerNames: [],
    source: undefined,
    text,
    bodyStart: readFrontmatter(text)?.bodyStart ?? 0,
    broken: false,
    faults: [fault],
  };
}

function faultIn(
  properties: Properties | undefined,
  pathInProject: string,
  levels: readonly string[],
): Fault | undefined {
  const reader = new PropertyReader(properties);
  const types = [...levels, ...RESERVED_TYPES.filter((type) => type !== "project")];
  if (!isInNodeFolder(pathInProject)) types.push("lesson");
  const isInPlanFolder = PLAN_FOLDERS.test(pathInProject);
  const typed = reader.text("type")?.toLowerCase();
  const likely = typed && types.find((type) => isTypoOf(typed, type));
  const misspelt = typed ? undefined : misspeltKeyFault(properties, types);
  if (misspelt) return misspelt;
  if (!likely && !isInPlanFolder && !PLAN_PROPERTIES.some((property) => reader.has(property))) return undefined;
  const cause = typed ? `type "${typed.slice(0, 80)}" is not understood` : "It has no type or parent";
  const otherwise = isInPlanFolder ? ", or move it to another folder" : "";
  return {
    property: "type",
    message: `${cause}, so the note is left out of the plan`,
    fix: likely ? `Write "type: ${likely}"` : `Give it a type (${types.join(", ")})${otherwise}`,
  };
}

/** Only with a value that fits, since `tape` may be a person's own property. */
function misspeltKeyFault(properties: Properties | undefined, types: readonly string[]): Fault | undefined {
  for (const [key, { value }] of properties ?? []) {
    if (typeof value !== "string") continue;
    const type = value.toLowerCase();
    if (!isTypoOf(key, "type") || !types.includes(type)) continue;
    return { message: `"${key}" is not understood, so the note is left out of the plan`, fix: `Write "type: ${type}"` };
  }
  return undefined;
}

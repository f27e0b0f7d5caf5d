import { derivedId } from "../domain/ids";
import type { Fault, UnreadableNote } from "../domain/note";
import { nameOf } from "../domain/paths";
import { readFrontmatter } from "./properties/frontmatter";
import { PropertyReader } from "./property-reader";
import { isInNodeFolder, RESERVED_TYPES } from "./read-note";

/** Other notes beside the plan are a person's own. In these folders, they were most likely meant for it. */
const PLAN_FOLDERS = /^(?:Nodes|Requirements|Lessons|Releases)\//i;
const PLAN_PROPERTIES = ["applies_to", "attached_to", "depends_on"];

/** For a note that the plan doesn't take: a problem if it looks meant for the plan, and otherwise nothing. */
export function readStrayNote(
  path: string,
  text: string,
  projectFolder: string,
  levels: readonly string[],
): UnreadableNote | undefined {
  const pathInProject = projectFolder ? path.slice(projectFolder.length + 1) : path;
  const frontmatter = readFrontmatter(text);
  const fault = faultIn(new PropertyReader(frontmatter?.properties), pathInProject, levels);
  if (!fault) return undefined;
  return {
    type: "unreadable",
    path,
    id: derivedId("unreadable", pathInProject),
    hasStoredId: false,
    title: nameOf(path),
    text,
    bodyStart: frontmatter?.bodyStart ?? 0,
    broken: false,
    faults: [fault],
  };
}

function faultIn(reader: PropertyReader, pathInProject: string, levels: readonly string[]): Fault | undefined {
  const types = [...levels, ...RESERVED_TYPES.filter((type) => type !== "project")];
  if (!isInNodeFolder(pathInProject)) types.push("lesson");
  const isInPlanFolder = PLAN_FOLDERS.test(pathInProject);
  const typed = reader.text("type")?.toLowerCase();
  const likely = typed && types.find((type) => isTypoOf(typed, type));
  if (!likely && !isInPlanFolder && !PLAN_PROPERTIES.some((property) => reader.has(property))) return undefined;
  const cause = typed ? `type "${typed.slice(0, 80)}" is not understood` : "It has no type or parent";
  const otherwise = isInPlanFolder ? ", or move it to another folder" : "";
  return {
    property: "type",
    message: `${cause}, so the note is left out of the plan`,
    fix: likely ? `Write "type: ${likely}"` : `Give it a type (${types.join(", ")})${otherwise}`,
  };
}

/** Whether they differ in one letter or a swapped pair, or for a long word in two letters. */
function isTypoOf(typed: string, word: string): boolean {
  const isWithin = (a: string, b: string, edits: number): boolean => {
    if (a === b || edits === 0) return a === b;
    if (a[0] === b[0]) return isWithin(a.slice(1), b.slice(1), edits);
    const skips: [number, number][] = [
      [1, 1],
      [1, 0],
      [0, 1],
    ];
    if (a[0] === b[1] && a[1] === b[0]) skips.push([2, 2]);
    return skips.some(([inA, inB]) => isWithin(a.slice(inA), b.slice(inB), edits - 1));
  };
  return word.length <= 40 && isWithin(typed, word, word.length < 8 ? 1 : 2);
}

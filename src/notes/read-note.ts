import { derivedId } from "../domain/ids";
import type { Fault, Note } from "../domain/note";
import { nameOf } from "../domain/paths";
import { readProperties } from "../domain/properties/property";
import {
  DOC_PROPERTIES,
  LESSON_PROPERTIES,
  NODE_PROPERTIES,
  PROJECT_PROPERTIES,
  PROPOSAL_PROPERTIES,
  RELEASE_PROPERTIES,
  REQUIREMENT_PROPERTIES,
  WORKFLOW_PROPERTIES,
} from "../domain/properties/tables";
import { schemeWords } from "../domain/spellings";
import { FORMAT_VERSION, SCHEME_LEVELS } from "../domain/vocabulary";
import { findConflict, findConflictCallout } from "./conflicts";
import { titleFrom } from "./file-names";
import { misspeltCheckFaults } from "./misspelt-checks";
import { LazyNodeContent } from "./node-content";
import { lineAt, readFrontmatter } from "./properties/frontmatter";
import { PropertyReader } from "./property-reader";
import { wordingOf } from "./requirement-wording";

/** A file's text. If it is `unreadable`, that says why, and the text is only what could be made of it. */
export interface FileText {
  readonly text: string;
  readonly unreadable?: string;
  /** What to do about that. */
  readonly fix?: string;
}

const OWN_TYPES = ["release", "requirement", "doc", "diagram", "workflow"] as const;
/** A level can't be named like another kind of note. */
export const RESERVED_TYPES: readonly string[] = [...OWN_TYPES, "project"];

/** A custom scheme may have a level named "lesson". With a parent, or in one of these folders, that type means a node. */
export function isInNodeFolder(pathInProject: string): boolean {
  return /^(?:Nodes|Archive)\//i.test(pathInProject);
}

/** Cheap enough to ask of every note in a vault. */
export function mayBeProject(text: string): boolean {
  return /^["']?architect["']?[ \t]*:/im.test(text);
}

/** Undefined for a file that can't be part of any plan. Never throws. */
export function readNote(path: string, file: FileText, projectFolder: string): Note | undefined {
  const { text } = file;
  const frontmatter = readFrontmatter(text);
  const reader = new PropertyReader(frontmatter?.properties);
  const bodyStart = frontmatter?.bodyStart ?? 0;
  const title = titleFrom(nameOf(path), reader.text("title"));
  const fatalFault = unreadableFault(path, file) ?? conflictFault(text) ?? frontmatter?.fault;
  const pathInProject = projectFolder ? path.slice(projectFolder.length + 1) : path;
  const own = readByType(reader, pathInProject, title, text.slice(bodyStart)) ?? unreadableNote(file, fatalFault);
  if (!own) return undefined;

  if (frontmatter) for (const fault of misspeltCheckFaults(text, frontmatter.properties, own)) reader.report(fault);
  const storedId = reader.text("id");
  // With `Object.assign`, V8 would keep so many properties in a hash table, which is slower and five times the size.
  return {
    path,
    id: storedId ?? derivedId(own.type, pathInProject),
    hasStoredId: storedId !== undefined,
    title,
    formerNames: reader.list("former_names"),
    source: sourceIn(frontmatter),
    text,
    bodyStart,
    broken: fatalFault !== undefined,
    faults: fatalFault ? [fatalFault] : withCalloutFault(reader.faults, text),
    ...own,
  };
}

/** Other plugins use `source` too, for lists, so a value that isn't text is no fault. */
function sourceIn(frontmatter: ReturnType<typeof readFrontmatter>): string | undefined {
  const value = frontmatter?.properties.get("source")?.value;
  return typeof value === "string" ? value.trim() : undefined;
}

function unreadableNote(
  { text, unreadable }: FileText,
  fatalFault: Fault | undefined,
): { type: "unreadable" } | undefined {
  const looksLikeOurs = fatalFault && /^\s*(?:parent|type)\s*:/im.test(text.slice(0, 2_000));
  return unreadable || looksLikeOurs ? { type: "unreadable" } : undefined;
}

function readByType(reader: PropertyReader, pathInProject: string, title: string, body: string) {
  if (reader.has("architect") && /^\d+(?:\.\d+)?$/.test(reader.text("architect") ?? "")) return readProject(reader);
  const typed = reader.text("type")?.toLowerCase();
  if (typed === "lesson" && !reader.has("parent") && !isInNodeFolder(pathInProject))
    return { type: "lesson" as const, ...readProperties(LESSON_PROPERTIES, reader) };
  // A custom scheme may have a level of this name too.
  if (typed === "proposal" && reader.has("call") && reader.has("weakens"))
    return { type: "proposal" as const, ...readProperties(PROPOSAL_PROPERTIES, reader) };
  const type = OWN_TYPES.find((each) => each === typed);
  switch (type) {
    case "requirement":
      return { type, ...readProperties(REQUIREMENT_PROPERTIES, reader), ...wordingOf(title, body) };
    case "release":
      return { type, ...readProperties(RELEASE_PROPERTIES, reader) };
    case "doc":
    case "diagram":
      return { type, ...readProperties(DOC_PROPERTIES, reader) };
    case "workflow":
      return { type, ...readProperties(WORKFLOW_PROPERTIES, reader) };
    case undefined: {
      if (typed === undefined && !reader.has("parent")) return undefined;
      const content = new LazyNodeContent(body);
      return { type: "node" as const, level: typed, content, ...readProperties(NODE_PROPERTIES, reader) };
    }
  }
}

function readProject(reader: PropertyReader) {
  const version = reader.number("architect") ?? FORMAT_VERSION;
  if (version > FORMAT_VERSION) {
    const message = `The project is in format ${version}, and this release knows format ${FORMAT_VERSION}, so it is only read`;
    reader.report({ property: "architect", message, fix: "Update Vault Architect" });
  }
  const custom = reader.separated("levels").map((level) => level.toLowerCase());
  const scheme = reader.word("scheme", schemeWords) ?? (custom.length > 0 ? "custom" : "agile");
  if (scheme === "custom" && custom.length === 0) {
    reader.report({ property: "scheme", message: "A custom scheme needs levels", fix: "List them, top level first" });
  }
  const levels = scheme !== "custom" ? SCHEME_LEVELS[scheme] : custom.length > 0 ? custom : SCHEME_LEVELS.agile;
  return { type: "project" as const, version, scheme, levels, ...readProperties(PROJECT_PROPERTIES, reader) };
}

function unreadableFault(path: string, file: FileText): Fault | undefined {
  if (!file.unreadable) return undefined;
  return {
    line: 1,
    message: `The ${path.endsWith("/") ? "folder" : "file"} ${file.unreadable}`,
    fix: file.fix ?? "Make it a readable UTF-8 file within the size limit",
  };
}

function conflictFault(text: string): Fault | undefined {
  const at = findConflict(text);
  if (at === undefined) return undefined;
  const fix = "Resolve the conflict, or if it is an example, indent it";
  return { line: lineAt(text, at), message: "It has git conflict markers", fix };
}

function withCalloutFault(faults: readonly Fault[], text: string): readonly Fault[] {
  const at = findConflictCallout(text);
  if (at === undefined) return faults;
  const fix = "Decide between the two sides that this callout shows, and delete it";
  return [...faults, { line: lineAt(text, at), message: "A merge left a question in it", fix }];
}

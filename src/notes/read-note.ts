import * as spellings from "./spellings";
import { derivedId } from "../domain/ids";
import type { Fault, NodeNote, Note, ProjectNote, RequirementNote } from "../domain/note";
import { nameOf } from "../domain/paths";
import { FORMAT_VERSION, SCHEME_LEVELS } from "../domain/vocabulary";
import { findConflict } from "./conflicts";
import { titleFrom } from "./file-names";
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

type Base = Pick<Note, "path" | "id" | "hasStoredId" | "title" | "text" | "bodyStart" | "broken" | "faults">;
type Own<N extends Note> = Omit<N, keyof Base>;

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
  const damage = unreadable(path, file) ?? conflictIn(text) ?? frontmatter?.fault;
  const own = ownProperties(reader, title, text.slice(bodyStart)) ?? unplaceable(file, damage);
  if (!own) return undefined;

  const storedId = reader.text("id");
  // Property by property, since spreading is slow enough to show at the start of a large plan.
  const note = own as typeof own & { -readonly [K in keyof Base]: Base[K] };
  note.path = path;
  note.id = storedId ?? derivedId(own.type, projectFolder ? path.slice(projectFolder.length + 1) : path);
  note.hasStoredId = storedId !== undefined;
  note.title = title;
  note.text = text;
  note.bodyStart = bodyStart;
  note.broken = damage !== undefined;
  note.faults = damage ? [damage] : reader.faults;
  return note;
}

function unplaceable({ text, unreadable }: FileText, damage: Fault | undefined): { type: "unreadable" } | undefined {
  const looksLikeOurs = damage && /^\s*(?:parent|type)\s*:/im.test(text.slice(0, 2_000));
  return unreadable || looksLikeOurs ? { type: "unreadable" } : undefined;
}

function ownProperties(reader: PropertyReader, title: string, body: string) {
  if (reader.has("architect") && /^\d+(?:\.\d+)?$/.test(reader.text("architect") ?? "")) return project(reader);
  const typed = reader.text("type")?.toLowerCase();
  const type = OWN_TYPES.find((each) => each === typed);
  switch (type) {
    case "requirement":
      return requirement(reader, title, body);
    case "release": {
      const status = reader.word("status", spellings.releaseStatusWords) ?? "planned";
      return { type, order: reader.number("order"), date: reader.date("date"), status };
    }
    case "doc":
    case "diagram":
      return { type, targets: reader.links("attached_to") };
    case "workflow":
      return {
        type,
        phase: reader.word("phase", spellings.phaseWords) ?? "architecting",
        targets: reader.links("node"),
        planned: reader.has("planned") ? reader.links("planned") : undefined,
      };
    case undefined:
      return typed !== undefined || reader.has("parent") ? node(reader, typed, body) : undefined;
  }
}

function project(reader: PropertyReader): Own<ProjectNote> {
  const version = reader.number("architect") ?? FORMAT_VERSION;
  if (version > FORMAT_VERSION) {
    const message = `The project is in format ${version}, and this release knows format ${FORMAT_VERSION}, so it is only read`;
    reader.report({ property: "architect", message, fix: "Update Vault Architect" });
  }
  const custom = reader.separated("levels").map((level) => level.toLowerCase());
  const scheme = reader.word("scheme", spellings.schemeWords) ?? (custom.length > 0 ? "custom" : "agile");
  if (scheme === "custom" && custom.length === 0) {
    reader.report({ property: "scheme", message: "A custom scheme needs levels", fix: "List them, top level first" });
  }
  const levels = scheme !== "custom" ? SCHEME_LEVELS[scheme] : custom.length > 0 ? custom : SCHEME_LEVELS.agile;
  const review = reader.word("review", spellings.booleanWords) === "true";
  return { type: "project", version, scheme, levels, repo: reader.text("repo"), review };
}

function node(reader: PropertyReader, level: string | undefined, body: string): Own<NodeNote> {
  const status = reader.word("status", spellings.statusWords) ?? "todo";
  const release = reader.link("release");
  const tags = reader.separated("tags");
  return {
    type: "node",
    level,
    parent: reader.link("parent"),
    status,
    ownStatus: reader.word("own_status", spellings.statusWords),
    release: release?.length === 4 && reader.text("release")?.toLowerCase() === "none" ? null : release,
    priority: reader.word("priority", spellings.priorityWords),
    order: reader.number("order"),
    dependsOn: reader.links("depends_on"),
    foundIn: reader.link("found_in"),
    tags: tags.length === 0 ? tags : tags.map((tag) => tag.replace(/^#/, "")),
    assignee: reader.list("assignee").join(", ").trim() || undefined,
    branch: reader.text("branch"),
    blockedReason: reader.text("blocked_reason"),
    files: reader.separated("files"),
    heldTo: reader.has("held_to") ? reader.list("held_to") : undefined,
    heldWording: reader.has("held_wording") ? reader.list("held_wording") : undefined,
    openRechecks: reader.has("open_rechecks") ? reader.list("open_rechecks") : undefined,
    content: new LazyNodeContent(body),
  };
}

function requirement(reader: PropertyReader, title: string, body: string): Own<RequirementNote> {
  return {
    type: "requirement",
    kind: reader.word("kind", spellings.kindWords) ?? "FR",
    status: reader.word("status", spellings.requirementStatusWords) ?? "active",
    targets: reader.links("applies_to"),
    supersedes: reader.links("supersedes"),
    files: reader.separated("files"),
    ...wordingOf(title, body),
  };
}

function unreadable(path: string, file: FileText): Fault | undefined {
  if (!file.unreadable) return undefined;
  return {
    line: 1,
    message: `The ${path.endsWith("/") ? "folder" : "file"} ${file.unreadable}`,
    fix: file.fix ?? "Make it a readable UTF-8 file within the size limit",
  };
}

function conflictIn(text: string): Fault | undefined {
  const at = findConflict(text);
  if (at === undefined) return undefined;
  const fix = "Resolve the conflict, or if it is an example, indent it";
  return { line: lineAt(text, at), message: "It has git conflict markers", fix };
}

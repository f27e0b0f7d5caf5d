import { isMarkdown } from "../../../domain/paths";
import { readFrontmatter } from "../../../notes/properties/frontmatter";
import { propertyKey } from "../../../notes/properties/property";
import type { ImportedPlan, SourceFile } from "../../imported-plan";
import { fenced, paragraphs, textOf } from "../../note-text";
import { bodyOf, isHeading, partsIn, partsOf, readParts, type Part } from "./parts";
import { isUnfilledTemplate } from "./placeholders";
import { titleFromSlug } from "./titles";

export interface SpecFile extends SourceFile {
  /** Its path from its source's folder, in lower case. */
  readonly name: string;
}

/** One folder of a format: a feature, a folder of decisions, or all that a tool keeps. */
export interface SpecSource {
  /** Starts the keys of its notes. It follows from where the folder is, so two folders never share a note. */
  readonly key: string;
  readonly folderName: string;
  readonly files: readonly SpecFile[];
}

/** A kind of plan that is spread over the files of a folder. */
export interface SpecFormat {
  readonly name: string;
  readonly id: string;
  /** If this file shows that a folder is of the format, that folder. */
  readonly folderOf: (file: SourceFile) => string | undefined;
  /** Which of that folder's files are the format's. By default all. */
  readonly owns?: (file: SpecFile) => boolean;
  /** One of its files or subfolders doesn't tell what is finished. */
  readonly isReadWhole?: boolean;
  readonly read: (source: SpecSource, plan: ImportedPlan) => void;
}

export const parentFolder = (path: string): string => path.slice(0, Math.max(0, path.lastIndexOf("/")));

export function propertyOf({ text }: SourceFile, name: string): unknown {
  return readFrontmatter(text)?.properties.get(propertyKey(name))?.value;
}

export function propertiesBlock({ text }: SourceFile): string {
  const head = text.startsWith("---") ? readFrontmatter(text) : undefined;
  return fenced(head ? textOf(text.slice(head.start, head.end)) : "", "yaml");
}

export const wholeText = (file: SourceFile, parts: Part, without: Iterable<Part> = []): string =>
  paragraphs(bodyOf(parts, without), propertiesBlock(file));

/** The files that have something to import. The report names the others. */
export function filledFiles(files: readonly SpecFile[], plan: ImportedPlan): SpecFile[] {
  return files.filter(({ path, text }) => {
    const what = !text.trim()
      ? "Skipped a file that is empty, a link, or neither markdown nor YAML"
      : isMarkdown(path.toLowerCase()) && isUnfilledTemplate(text) && "Skipped a template that was not filled in";
    if (what) plan.warnings.push({ what, item: path });
    return !what;
  });
}

export interface DocOptions {
  /** The node that it is about. Without one it is about the project. */
  readonly on?: { readonly key: string; readonly title: string };
  /** What became other notes. */
  readonly without?: readonly Part[];
  readonly key?: string;
}

/** Makes a document of a file, unless only its headings are left. */
export function addDoc(plan: ImportedPlan, source: SpecSource, file: SpecFile, options: DocOptions = {}): void {
  const { on, without = [], key = `${source.key}/${file.name}` } = options;
  const isProse = isMarkdown(file.name);
  const body = isProse ? wholeText(file, partsOf(file), without) : fenced(file.text.trim(), "yaml");
  const isBare = () => !body.includes("```") && partsIn(readParts(body)).every(isHeading);
  // A heading that never had text, such as "Status: approved", is itself what the file says.
  const isStatement = (part: Part): boolean =>
    part.level > 1 && part.children.length === 0 && !without.includes(part) && body.includes(part.text);
  if (without.length > 0 && isBare() && !partsIn(partsOf(file)).some(isStatement)) return;
  const segments = file.path
    .slice(-file.name.length)
    .replace(/\.\w+$/, "")
    .split("/");
  const name = titleFromSlug(
    segments
      .slice(-2)
      .join(" ")
      .replace(/^(?:docs|(?:planning|implementation|sprint)-artifacts) /i, ""),
  );
  const title = on ? `${on.title}: ${name}` : name;
  plan.docs.push({ key, type: "doc", title, body, attachedTo: on ? [on.key] : [] });
}

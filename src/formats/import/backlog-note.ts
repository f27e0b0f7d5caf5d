import { nameOf } from "../../domain/paths";
import { readFrontmatter, type Frontmatter } from "../../notes/properties/frontmatter";
import type { ImportWarning, SourceFile } from "../imported-plan";
import { otherFieldsSection, paragraphs, textOf } from "../note-text";
import { fieldsOf } from "./json-records";

/** One of Backlog.md's markdown files. */
export interface BacklogNote {
  readonly path: string;
  readonly id: string;
  readonly created: string;
  readonly title: string;
  readonly take: (name: string) => unknown;
  /** Its text, with the properties that were not taken. Call it last. */
  readonly body: () => string;
}

/** Backlog.md's own bookmarks for its sections. */
const MARKER = /^<!-- [A-Z_:]+:(?:BEGIN|END) -->(?:\n|$)/gm;
/** It numbers criteria `#1`, `#2`, for its commands. */
const NUMBERED_BOX = /^([ \t]*- \[[ xX]\] )#\d+ /gm;

export function readBacklogNote({ path, text }: SourceFile, warnings: ImportWarning[]): BacklogNote {
  const head = readFrontmatter(text);
  if (!head) warnings.push({ what: "Has no properties; named after its heading or file", item: path });
  if (head?.fault) warnings.push({ what: "Invalid YAML, read one property at a time", item: path });
  const yaml = head ? text.slice(head.start, head.end) : "";
  const properties = Object.fromEntries(entriesOf(text, head) ?? propertiesIn(yaml) ?? readEachProperty(yaml));
  const { take, rest } = fieldsOf(properties);
  // `peek` doesn't mark a field as used, so it also stays in the text, where a search finds it.
  const { take: peek } = fieldsOf(properties);

  const [, idInName, titleInName] = /^([a-z][a-z-]*-\d[\d.]*)(?: - (.*))?$/i.exec(nameOf(path)) ?? [];
  const above = textOf(text.slice(0, head?.start ?? 0).replace(/---\s*$/, ""));
  const prose = paragraphs(above, textOf(text.slice(head?.bodyStart ?? 0)));
  const unmarked = prose.replace(MARKER, "").replace(NUMBERED_BOX, "$1");
  return {
    path,
    id: textOf(peek("id")) || (idInName ?? ""),
    created: textOf(peek("created_date")),
    title: textOf(take("title")) || (/^# (.+)/.exec(prose)?.[1] ?? titleInName?.replaceAll("-", " ") ?? nameOf(path)),
    take,
    body: () => paragraphs(unmarked.replace(/^## Description\s*\n/i, "").trim(), otherFieldsSection(rest())),
  };
}

function propertiesIn(yaml: string): [string, unknown][] | undefined {
  const text = `---\n${yaml}---\n`;
  return entriesOf(text, readFrontmatter(text));
}

function entriesOf(text: string, head: Frontmatter | undefined): [string, unknown][] | undefined {
  if (!head || head.fault) return undefined;
  return [...head.properties.values()].map(({ start, colonEnd, end, value }) => [
    text.slice(start, colonEnd - 1).trim(),
    value === undefined ? text.slice(colonEnd, end) : value,
  ]);
}

/** The usual fault is one unquoted value, such as `assignee: @owner`. That one is taken as typed. */
function readEachProperty(yaml: string): [string, unknown][] {
  return yaml.split(/^(?=\w[\w -]{0,99}:)/m).flatMap((property) => {
    const [, name = "unreadable", typed = property] = /^(\w[\w -]*):(.*)$/s.exec(property) ?? [];
    const list = /^\s*\[(.*)\]\s*$/s.exec(typed)?.[1]?.split(",") ?? (/^ *\n *- /.test(typed) && typed.split(/\n *- /));
    const unquote = (value: string) => value.trim().replace(/^(["'])(.*)\1$/s, "$2");
    return propertiesIn(property) ?? [[name, list ? list.map(unquote) : unquote(typed)]];
  });
}

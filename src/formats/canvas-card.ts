import { isClosed } from "../domain/life-cycle/status-traits";
import { nameOf } from "../domain/paths";
import type { Status } from "../domain/vocabulary";
import { targetsIn } from "../notes/links";
import { fenced, paragraphs, textOf } from "./note-text";
import { readCheckbox } from "./outline/checkbox";
import { splitComment } from "./outline/headline";

/** With a body and no title, the card is a remark. */
export interface CardContent {
  readonly title: string;
  readonly body: string;
  readonly link?: string;
  readonly status?: Status;
}

/** A callout, quote, code block, formula, table, comment, picture, bare address or rule: none of them names work. */
const REMARK = /^(?:>|```|~~~|\$\$|\||%%|<!--|<(?:img|iframe|table)\b|!\[[^[]|https?:\/\/\S+$|[-*_ ]{3,}$)/;
const TODO_CALLOUT = /^>\s*\[!todo\][+-]?\s+(?=\S)/i;
const FRONTMATTER = /^---\n[^]*?\n---\n/;

/** A card's first line is its title, without the markdown that makes it look like one. */
export function contentOf(
  card: { type: string } & Partial<Record<"text" | "label" | "file", string | null>>,
): CardContent {
  const { type, text, label, file } = card;
  if (type === "file") return { title: nameOf(file ?? ""), body: "", link: file ?? undefined };
  const whole = textOf(type === "group" ? label : text);
  const properties = FRONTMATTER.exec(whole)?.[0] ?? "";
  const [first = "", ...rest] = whole.slice(properties.length).trim().replace(TODO_CALLOUT, "").split("\n");
  if (type !== "group" && REMARK.test(first.trim())) return { title: "", body: whole };

  const { box, text: line } = readCheckbox(first.replace(/^(?:#{1,6}|[-*+])\s+/, ""));
  const { text: visible, comment } = splitComment(line);
  const title = visible.replace(/^(\*\*|__)(.+)\1\s*$/, "$2").trim();
  const link = /^!?\[\[[^[\]]+\]\]$/.test(title) ? targetsIn(title)[0] : undefined;
  const body = paragraphs([comment, ...rest].join("\n").trim(), fenced(properties.trim(), "yaml"));
  return { title: link ?? title, body, link, status: box && isClosed(box) ? box : undefined };
}

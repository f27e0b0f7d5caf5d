import { outdent, readLines, type OutlineLine } from "../../outline/lines";

export interface Lane {
  readonly name: string;
  /** The plugin ticks each card that is dropped here. */
  readonly completesCards: boolean;
  readonly isArchive: boolean;
  /** Each card's markdown, from its checkbox on. */
  readonly cards: string[];
  /** What stands in the lane outside its cards. */
  readonly text: string;
}

export interface Board {
  /** The first has no name, and holds what stands above the first heading. */
  readonly lanes: Lane[];
  /** The JSON of the settings block. */
  readonly settings: string;
}

export const SETTINGS_START = /^%% ?kanban:settings/m;

/** The plugin writes these two words in the language of Obsidian. */
const COMPLETE =
  /^\*\*(?:Complete|Completo|Completato|Concluído|Fertiggestellt|Terminé|Выполнено|完了|完成|완료됨)\*\*$/i;
const ARCHIVE = /^(?:Archive|Archiv|Archivio|Archivo|Arquivo|Arquivado|Архив|Архивировать|アーカイブ|归档|보관됨)$/i;
const RULE = /^(?:\*{3,}|-{3,}|_{3,})$/;

/** Splits a board of the Obsidian Kanban plugin: a heading is a lane, and each item of its list a card. */
export async function readBoard(markdown: string): Promise<Board> {
  const start = markdown.search(SETTINGS_START);
  const block = start < 0 ? "" : /^%%[^]*?(?:%%|$)/.exec(markdown.slice(start))![0];
  const lines = await readLines(start < 0 ? markdown : markdown.slice(0, start) + markdown.slice(start + block.length));

  const sections: { heading?: OutlineLine; followsRule: boolean; lines: OutlineLine[] }[] = [];
  sections.push({ followsRule: false, lines: [] });
  let followsRule = false;
  for (const line of lines) {
    const isRule = line.indent === 0 && line.kind !== "verbatim" && RULE.test(line.content);
    if (line.kind === "heading" && line.indent < 2) sections.push({ heading: line, followsRule, lines: [] });
    else if (!isRule) sections.at(-1)!.lines.push(line);
    if (line.kind !== "blank") followsRule = isRule;
  }
  const lanes = sections.map(({ heading, followsRule, lines }) => {
    // A number in brackets is the lane's limit of cards.
    const name = (heading?.content ?? "").replace(/<br\s*\/?>/gi, " ").replace(/\s\(\d+\)$/, "");
    return { name, isArchive: followsRule && ARCHIVE.test(name), ...contentOf(lines) };
  });
  return { lanes, settings: block.slice(block.indexOf("{"), block.lastIndexOf("}") + 1) };
}

function contentOf(lines: readonly OutlineLine[]): Pick<Lane, "cards" | "text" | "completesCards"> {
  const cards: OutlineLine[][] = [];
  const prose: OutlineLine[] = [];
  let owner = prose;
  let completesCards = false;
  lines.forEach((line, at) => {
    const isAtMargin = line.indent < (owner === prose ? Infinity : owner[0]!.indent + 2);
    if (line.kind === "bullet" && isAtMargin) cards.push((owner = []));
    else if (line.kind === "text" && isAtMargin && lines[at - 1]?.kind === "blank") owner = prose;
    if (cards.length === 0 && COMPLETE.test(line.content)) completesCards = true;
    else owner.push(line);
  });
  const text = prose.map((line) => line.text).join("\n");
  return { cards: cards.map(cardText), text: text.trim(), completesCards };
}

function cardText([first, ...rest]: OutlineLine[]): string {
  const margin = rest.find(({ content }) => content)?.indent ?? 0;
  // Older versions of the plugin keep a card on one line, with `<br>` for its line breaks.
  return [first!.content.replace(/<br\s*\/?>/gi, "\n"), ...rest.map(({ text }) => outdent(text, margin))].join("\n");
}

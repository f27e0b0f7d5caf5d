import type { ImportWarning, SourceFile } from "../../imported-plan";
import { STATUS_LABEL } from "../languages/spec-words";
import { EPIC, STORY_SLUG } from "./bmad-headings";
import { cellsOf, isHeading, partsIn, partsOf, plain, type Part } from "./parts";
import type { YamlLine } from "./yaml-outline";

const STATUS_COLUMN = new RegExp(`^(?:current )?(?:${STATUS_LABEL}|state)$`, "i");
const STORY_COLUMN = /^(?:user )?story\b(?! points)/i;
const EPIC_COLUMN = /^epic\b/i;
const ID_COLUMN = /^(?:id|key|#|item)$/i;
const TITLE_COLUMN = /^(?:(?:story|epic) )?(?:title|name)$/i;
const DEPENDS_COLUMN = /^(?:deps|depends(?: on)?|dependencies|blocked by)$/i;
/** The id that a cell begins with, and the title after it. */
const NAME = /^[^\p{L}\p{N}]*(?:(?:user )?story )?([\w.-]*\w)[\s:.—–-]*(.*)/iu;
const RULE = /[ \t]*\|[ :]*-[-:| ]*$/my;

const line = (key: string, value = "", children: YamlLine[] = []): YamlLine => ({ key, value, children });
const withoutMarkup = (cell: string): string => cell.replace(/\[([^\]]*)\]\([^)]*\)/g, "$1").replaceAll("`", "");

function isHeader({ source, bodyStart }: Part): boolean {
  RULE.lastIndex = bodyStart;
  return RULE.test(source);
}

/** The lines that YAML would have for an epic or story, without those for its status and dependencies. */
function nameLines(text: string): YamlLine[] | undefined {
  const [, epic, , epicTitle] = (!/^epic-/i.test(text) && EPIC.exec(text)) || [];
  const [, id = "", title] = NAME.exec(text) ?? [];
  if (epic) return [line("id", `epic-${epic}`), line("title", epicTitle)];
  return STORY_SLUG.test(id) || /^(?:story|epic)-\d/i.test(id) ? [line("id", id), line("title", title)] : undefined;
}

function rowLines(names: readonly string[], cells: readonly string[]): YamlLine[] | undefined {
  const under = (column: RegExp): string[] => cells.filter((_, at) => column.test(names[at] ?? ""));
  const isOfStories = under(STORY_COLUMN).length > 0;
  const own = under(isOfStories ? STORY_COLUMN : EPIC_COLUMN);
  const ids = [...under(ID_COLUMN), ...own];
  // In a table of epics, a bare number is an epic's.
  const asEpics = isOfStories || own.length === 0 ? [] : ids.map((cell) => `Epic ${cell.replace(/^E(?=\d)/, "")}`);
  const name = [...ids, ...asEpics].map(nameLines).find(Boolean);
  const titles = [...under(TITLE_COLUMN), ...own.filter((cell) => /^\p{L}\D/u.test(cell) && !nameLines(cell))];
  return (
    name && [
      ...name,
      ...titles.map((title) => line("title", title)),
      ...under(EPIC_COLUMN).map((epic) => line("epic", epic)),
      ...under(STATUS_COLUMN).map((status) => line("status", status.replace(/^[-–—]$/, "") || "backlog")),
      ...under(DEPENDS_COLUMN).map((list) => line("depends_on", list)),
    ]
  );
}

/** The rows of a sprint status in markdown, as the list that YAML would have, so that both are read in one way. */
export function tablesAsOutline(file: SourceFile, warnings: ImportWarning[]): YamlLine[] {
  if (!/^[ \t]*\|/m.test(file.text)) return [];
  const entries: YamlLine[] = [];
  let names: string[] = [];
  for (const part of partsIn(partsOf(file))) {
    const cells = cellsOf(part).map(withoutMarkup);
    if (cells.length === 0) names = [];
    else if (isHeader(part)) {
      names = cells.some((name) => STATUS_COLUMN.test(name)) ? cells : [];
      const heading = isHeading(part.parent!) ? plain(part.parent!.text) : "";
      if (names.length > 0 && EPIC.test(heading)) entries.push(line("", "", nameLines(heading)));
    } else if (names.length > 0) {
      const fields = rowLines(names, cells);
      if (fields) entries.push(line("", "", fields));
      else if (names.some((name) => STORY_COLUMN.test(name) || ID_COLUMN.test(name)))
        warnings.push({ what: "A row of the sprint status has no story's number, so it stays text", item: part.text });
    }
  }
  return [line("stories", "", entries)];
}

import type { Status } from "../../domain/vocabulary";
import { schemeWords, statusWords } from "../../notes/spellings";
import type { Sketch, Remark } from "../sketch";
import { readFrontmatter } from "../../notes/properties/frontmatter";
import { fenced, paragraphs, textOf } from "../note-text";
import { sketchOutline } from "../outline/sketch-outline";
import { readHeadline, type Headline } from "../outline/headline";
import { readItems, type Item, type Outline } from "../outline/items";
import { foldProse } from "./markdown-prose";
import type { Format } from "./format";

export const markdownPlan: Format = {
  name: "markdown",
  id: "markdown",
  async read([file, ...others]) {
    if (!file || others.length > 0 || !/(?:\.(?:md|markdown|txt)|(?:^|\/)[^./]+)$/i.test(file.path)) return undefined;
    const head = readFrontmatter(file.text);
    const isHead = head && !head.fault;
    const frontmatter = isHead ? file.text.slice(0, head.bodyStart) : "";
    const properties = isHead ? textOf(file.text.slice(head.start, head.end)) : "";
    // Blank lines in its place keep the line numbers of the report true.
    const whole = await readItems(frontmatter.replace(/[^\n]/g, "") + file.text.slice(frontmatter.length));
    const { outline, heading } = withoutTitle(whole);

    const headlines = new Map<Item, Headline>();
    const headlineOf = (item: Item): Headline => {
      if (!headlines.has(item)) headlines.set(item, planHeadline(item));
      return headlines.get(item)!;
    };
    const remarks: Remark[] = [];
    for (const item of foldProse(outline, headlineOf, remarks)) {
      headlines.set(item, { ...headlineOf(item), fields: { level: ["doc"] } });
    }
    const sketch = sketchOutline(outline, headlineOf);
    return {
      ...sketch,
      ...projectOf(heading),
      description: paragraphs(fenced(properties, "yaml"), sketch.description),
      remarks: [...remarks, ...sketch.remarks],
    };
  },
};

/** A lone top heading names the plan. */
function withoutTitle(whole: Outline): { outline: Outline; heading?: Headline } {
  const [first, ...rest] = whole.children;
  if (first?.line.rank !== 1 || rest.length > 0) return { outline: whole };
  const heading = readHeadline(first.line.content);
  const isNode = heading.unknown.length > 0 || Object.keys(heading.fields).length > 0;
  if (isNode && heading.fields.level?.[0] !== "project") return { outline: whole };
  return { outline: { text: [...whole.text, ...first.text], children: first.children }, heading };
}

function projectOf(heading?: Headline): Partial<Sketch> {
  if (!heading) return {};
  const { title, lead, fields } = heading;
  return {
    title: lead ? `${title}: ${lead}` : title,
    scheme: schemeWords.read(fields.scheme?.[0] ?? ""),
    levels: fields.levels,
    isExported: fields.level !== undefined,
  };
}

const MARKS: readonly [RegExp, Status][] = [
  [/^~~.*~~$/, "cancelled"],
  [/[✅✔✓☑]/u, "done"],
  [/[🚧🔄]/u, "in-progress"],
];

/** An item's line as people write plans: wrapped at the margin, its status shown in many ways. */
function planHeadline(item: Item): Headline {
  const own = readHeadline(item.line.content);
  if (Object.keys(own.fields).length > 0) return own;
  const headline = item.line.kind === "bullet" ? readHeadline(unwrap(item)) : own;
  // Braces in someone's own plan are more likely code than a misspelled field.
  const unknown = headline.unknown.filter((part) => !headline.title.includes(part));
  return { ...headline, box: headline.box ?? markedStatus(item, headline.title), unknown };
}

const WRAPPED_FROM = 60;
const MOST_WRAPS = 3;

/** Takes the rest of a sentence that was wrapped onto the next lines out of the description. */
function unwrap(item: Item): string {
  let { content, text: last } = item.line;
  let taken = 0;
  for (const line of item.text) {
    const isWrapped = last.length >= WRAPPED_FROM && !/[.!?:][*)`]*$/.test(content.slice(-8));
    const continues =
      line.kind === "text" && line.settled === undefined && /^(?:[\p{Ll}\d(]|`(?!``))/u.test(line.content);
    if (!isWrapped || !continues || line.number !== item.line.number + taken + 1 || taken === MOST_WRAPS) break;
    content += ` ${line.content}`;
    last = line.text;
    taken++;
  }
  item.text = item.text.slice(taken);
  return content;
}

function markedStatus({ line, text }: Item, title: string): Status | undefined {
  const stated = text.slice(0, 8).map(({ content }) => /^[*_]*status[*_]*:(.{1,30})$/i.exec(content)?.[1]);
  const suffix = /(?:[([]|\s[-–—]\s)([^([]{1,20})$/.exec(title.slice(-30))?.[1];
  const named = [...stated, suffix, line.kind === "heading" ? title : undefined].map((words) =>
    words ? statusWords.read(words) : undefined,
  );
  return named.find(Boolean) ?? MARKS.find(([mark]) => mark.test(title))?.[1];
}

import { schemeWords } from "../../domain/spellings";
import type { Status } from "../../domain/vocabulary";
import { readFrontmatter } from "../../notes/properties/frontmatter";
import type { ImportedPlan, ImportWarning } from "../imported-plan";
import { fenced, paragraphs, textOf } from "../note-text";
import { readHeadline, type Headline } from "../outline/headline";
import { readItems, type Outline, type OutlineItem } from "../outline/items";
import { outlineToPlan } from "../outline/outline-to-plan";
import type { Format } from "./format";
import { planHeadline, type PlanHeadline } from "./markdown-headline";
import { liftSteps, promoteLabels } from "./markdown-labels";
import { mergeProseIntoText } from "./markdown-prose";
import { columnStatus } from "./markdown-status";
import { summariesIn } from "./markdown-summaries";

const GENERIC_TITLE = /^\W*(?:project |implementation )?(?:to.?dos?|plan|roadmap|tasks|backlog)(?: list|\.md)?\W*$/i;

export const markdownPlan: Format = {
  name: "a markdown plan",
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

    promoteLabels(outline);
    liftSteps(outline);
    const plan = readWork(outline);
    const project = projectOf(heading);
    // The project may have another name, and then this is the title's only place.
    const title = project.title && !project.isExported ? `# ${project.title}` : "";
    const description = paragraphs(title, fenced(properties, "yaml"), plan.description);
    const isUnnamed = !project.isExported && GENERIC_TITLE.test(project.title ?? "");
    return { ...plan, ...project, description, title: isUnnamed ? undefined : project.title };
  },
};

function readWork(outline: Outline): ImportedPlan {
  const headlines = new Map<OutlineItem, PlanHeadline>();
  const headlineOf = (item: OutlineItem): PlanHeadline => {
    if (!headlines.has(item)) headlines.set(item, planHeadline(item));
    return headlines.get(item)!;
  };
  const warnings = hiddenBoxesIn(outline);
  const summaries = summariesIn(outline, headlineOf);
  for (const [summary, section] of summaries) {
    if (headlineOf(summary).box === "done") headlines.set(section, { ...headlineOf(section), box: "done" });
  }
  const docs = new Set(mergeProseIntoText(outline, headlineOf, new Set(summaries.keys()), warnings));
  /** An item under "In progress" or "In review" is so too. Of a heading with tasks, only those could tell. */
  const inherit = (item: OutlineItem, status: Status): void => {
    const headline = headlineOf(item);
    const isTask = item.line.kind === "bullet" || item.children.length === 0;
    if (isTask && (headline.box ?? "todo") === "todo")
      headlines.set(item, { ...headline, box: status, isGuessed: true });
  };
  // Only now is it known which items are notes. The others keep every line as text.
  const finalize = (item: OutlineItem): void => {
    const headline = headlineOf(item);
    const { wrappedLines, isGuessed, box, title } = headline;
    item.text = item.text.slice(wrappedLines);
    if (docs.has(item)) headlines.set(item, { ...headline, fields: { level: ["doc"] } });
    if (isGuessed && !docs.has(item))
      warnings.push({ what: `Read as ${box}, by its words or marks`, item: `line ${item.line.number}: ${title}` });
    const column = item.line.kind === "heading" ? columnStatus(title) : undefined;
    if (column === "in-progress" || column === "in-review") for (const child of item.children) inherit(child, column);
    item.children.forEach(finalize);
  };
  outline.children.forEach(finalize);
  const plan = outlineToPlan(outline, { headlineOf, readsLessons: true });
  return { ...plan, warnings: [...warnings, ...plan.warnings] };
}

function hiddenBoxesIn({ text, children }: Outline): ImportWarning[] {
  const hidden = text.filter(({ kind, content }) => kind === "verbatim" && /^\[[ xX]\] /.test(content));
  const what = "A checkbox in a comment or a code block is kept as text";
  const own = hidden.map(({ number, content }) => ({ what, item: `line ${number}: ${content}` }));
  return [...own, ...children.flatMap(hiddenBoxesIn)];
}

/** A lone top heading names the plan. */
function withoutTitle(whole: Outline): { outline: Outline; heading?: Headline } {
  const [first, ...rest] = whole.children;
  if (first?.line.rank !== 1 || rest.length > 0) return { outline: whole };
  const heading = readHeadline(first.line.content);
  const isNode = heading.unknown.length > 0 || Object.keys(heading.fields).length > 0;
  if (isNode && heading.fields.level?.[0] !== "project") return { outline: whole };
  return { outline: { text: [...whole.text, ...first.text], children: first.children }, heading };
}

function projectOf(heading?: Headline): Partial<ImportedPlan> {
  if (!heading) return {};
  const { title, lead, fields } = heading;
  return {
    title: lead ? `${title}: ${lead}` : title,
    scheme: schemeWords.read(fields.scheme?.[0] ?? ""),
    levels: fields.levels,
    commands: { verify: fields.verify, known_to_fail: fields.known_to_fail, prepare: fields.prepare?.[0] },
    isExported: fields.level !== undefined,
  };
}

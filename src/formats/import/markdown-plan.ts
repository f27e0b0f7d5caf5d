import { schemeWords } from "../../domain/spellings";
import type { ImportedPlan, ImportWarning } from "../imported-plan";
import { readFrontmatter } from "../../notes/properties/frontmatter";
import { fenced, paragraphs, textOf } from "../note-text";
import { outlineToPlan } from "../outline/outline-to-plan";
import { readHeadline, type Headline } from "../outline/headline";
import { readItems, type OutlineItem, type Outline } from "../outline/items";
import { planHeadline, type PlanHeadline } from "./markdown-headline";
import { promoteLabels } from "./markdown-labels";
import { columnStatus } from "./markdown-status";
import { summariesIn } from "./markdown-summaries";
import { foldProse } from "./markdown-prose";
import type { Format } from "./format";

const NAMES_NO_PROJECT = /^\W*(?:project |implementation )?(?:to.?dos?|plan|roadmap|tasks|backlog)(?: list|\.md)?\W*$/i;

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
    const sketch = sketchWork(outline);
    const project = projectOf(heading);
    // The project may have another name, and then this is the title's only place.
    const title = project.title && !project.isExported ? `# ${project.title}` : "";
    const description = paragraphs(title, fenced(properties, "yaml"), sketch.description);
    const isUnnamed = !project.isExported && NAMES_NO_PROJECT.test(project.title ?? "");
    return { ...sketch, ...project, description, title: isUnnamed ? undefined : project.title };
  },
};

function sketchWork(outline: Outline): ImportedPlan {
  const headlines = new Map<OutlineItem, PlanHeadline>();
  const headlineOf = (item: OutlineItem): PlanHeadline => {
    if (!headlines.has(item)) headlines.set(item, planHeadline(item));
    return headlines.get(item)!;
  };
  const remarks: ImportWarning[] = [];
  const summaries = summariesIn(outline, headlineOf);
  for (const [summary, section] of summaries) {
    if (headlineOf(summary).box === "done") headlines.set(section, { ...headlineOf(section), box: "done" });
  }
  const docs = new Set(foldProse(outline, headlineOf, new Set(summaries.keys()), remarks));
  const start = (item: OutlineItem): void => {
    const headline = headlineOf(item);
    const isOpen = item.line.kind === "bullet" && (headline.box ?? "todo") === "todo";
    if (isOpen) headlines.set(item, { ...headline, box: "in-progress", isGuessed: true });
  };
  // Only now is it known which items are notes. The others keep every line as text.
  const settle = (item: OutlineItem): void => {
    const headline = headlineOf(item);
    const { wraps, isGuessed, box, title } = headline;
    item.text = item.text.slice(wraps);
    if (docs.has(item)) headlines.set(item, { ...headline, fields: { level: ["doc"] } });
    if (isGuessed)
      remarks.push({ what: `Read as ${box}, by its words or marks`, item: `line ${item.line.number}: ${title}` });
    if (item.line.kind === "heading" && columnStatus(title) === "in-progress") item.children.forEach(start);
    item.children.forEach(settle);
  };
  outline.children.forEach(settle);
  const sketch = outlineToPlan(outline, headlineOf);
  return { ...sketch, remarks: [...remarks, ...sketch.remarks] };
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
    isExported: fields.level !== undefined,
  };
}

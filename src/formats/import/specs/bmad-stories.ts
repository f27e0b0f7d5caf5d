import { isClosed } from "../../../domain/life-cycle/status-traits";
import { groupBy } from "../../../domain/multimap";
import { ownFileDoc, type ImportedPlan } from "../../imported-plan";
import { paragraphs, textOf } from "../../note-text";
import { markedStatus, statusInTitle } from "../markdown-status";
import { linkDependencies } from "./bmad-dependencies";
import { EPIC, nameIn, STORY, STORY_SLUG, storyId } from "./bmad-headings";
import { freeStartedWork, inSprintOrder } from "./bmad-order";
import { sprintEntries, type SprintEntry } from "./bmad-sprint-entries";
import { bmadStatus, isReadyForDev, openActionItems, sprintComments, typedStatusOf } from "./bmad-status";
import { addDoneWhen } from "./criteria";
import { normalId } from "./ids";
import { bodyOf, fieldOf, findParts, isHeading, partsIn, partsOf, plain, titleOf, type Part } from "./parts";
import { isPlaceholder, PLACEHOLDER_REMARK } from "./placeholders";
import { propertiesBlock, propertyOf, type SpecFile } from "./spec-source";
import { readTaskList } from "./task-list";
import { dropContradictedOrder } from "./task-order";
import { ALIKE, likeness, titleFrom, titleFromSlug } from "./titles";
import { isFinished, type Work } from "./work";

/** The name of a file that may be about a story, and not the story itself. */
export const ABOUT_STORY = /(?:validation|review|report|context|checklist|retro\w*|summary|dod)(?:-[\d-]+)?\.md$/;

/** The epics and stories that BMAD's files tell of between them. */
export class Epics {
  private readonly epics = new Map<string, Work>();
  private readonly stories = new Map<string, Work>();
  private readonly storyFiles = new Map<Work, SpecFile>();
  private readonly sprintOrder = new Map<Work, number>();
  /** Work that is in no epic. */
  private readonly others: Work[] = [];
  private hasStatedOrder = false;

  constructor(
    private readonly sourceKey: string,
    private readonly plan: ImportedPlan,
  ) {}

  get isEmpty(): boolean {
    return this.stories.size === 0;
  }

  find(kind: string, id: string): Work | undefined {
    return /^epic/i.test(kind) ? this.epics.get(normalId(id)) : this.stories.get(storyId(id));
  }

  /** Takes the sections of epics and stories, and returns them. An epic is often there twice, once in a list. */
  readSections(file: Part): Part[] {
    const isSection = (part: Part): boolean =>
      isHeading(part) && (STORY.test(plain(part.text)) || EPIC.test(plain(part.text)));
    const visit = (part: Part, epic?: Work): boolean => {
      const text = plain(part.text);
      const [story, ownEpic] = [STORY.exec(text), EPIC.exec(text)];
      if (isPlaceholder(story?.[2] || ownEpic?.[3] || "named")) {
        this.plan.warnings.push({ what: PLACEHOLDER_REMARK, item: text });
        return false;
      }
      const work = story ? this.story(storyId(story[1]!), text, epic) : this.epic(normalId(ownEpic![1]!), text);
      const inner = findParts(part, isSection).filter((each) => visit(each, story ? epic : work));
      const body = bodyOf(part, inner);
      if (!work.body.includes(body)) work.body = body.includes(work.body) ? body : paragraphs(work.body, body);
      const stated = fieldOf(part, "status");
      work.status ??= stated ? bmadStatus(stated, text, this.plan) : (markedStatus(text) ?? statusInTitle(text));
      return true;
    };
    return findParts(file, isSection).filter((part) => visit(part));
  }

  /** Takes the file if it is one story's, or a quick spec, which is a story in no epic. */
  readStoryFile(file: SpecFile): boolean {
    const name = file.name.replace(/^.*\/|\.md$/g, "");
    const parts = partsOf(file);
    const heading = plain(titleOf(parts)?.text ?? "");
    const typed = typedStatusOf(file);
    if (ABOUT_STORY.test(file.name) && !STORY.test(heading)) return false;
    // "spec-8-12-8-13-cards" covers stories 8.12 and 8.13.
    const slug = STORY_SLUG.exec(
      name.replace(/^spec-|^epic-\d+[-.]story-?(?=\d+[.-]\d)/, "").replace(/^((\d+)-\d+)(?:-\2-\d+)+-/, "$1-"),
    );
    const isNumbered = slug !== null || /story-?\d/.test(name);
    const id = isNumbered ? (STORY.exec(heading)?.[1] ?? (typed ? slug?.[1] : undefined)) : undefined;
    const title = textOf(propertyOf(file, "title")) || heading || titleFromSlug(name);
    const isQuickSpec = /^(?:tech-)?spec-(?!epic)|^story-/.test(name) && Boolean(typed);
    if (!id && !isQuickSpec) return false;
    let work = id ? this.story(storyId(id), title) : this.other(name, title);
    const isStory = STORY.test(heading) && Boolean(typed) && !ABOUT_STORY.test(file.name);
    if (isStory && this.storyFiles.has(work) && likeness(nameIn(work.title), nameIn(heading)) < ALIKE) {
      this.plan.warnings.push({ what: "Has the number of another story", item: title });
      work = this.other(name, title, this.epicOf(work.id!));
    }
    if (this.storyFiles.has(work)) return false;
    this.storyFiles.set(work, file);
    if (typed) work.status = bmadStatus(typed, title, this.plan);
    work.isStarted = isReadyForDev(typed);
    return true;
  }

  /** Read last, since it overrides the stories' files, unless it was never updated. */
  readSprintStatus(file: SpecFile): void {
    const { path, text: yaml } = file;
    const entries = sprintEntries(file, this.plan.warnings);
    const listed = new Map<SprintEntry, Work>();
    if (entries.length === 0)
      this.plan.warnings.push({ what: "Names no epic or story with a status, so it is only a document", item: path });
    const strays = this.keysWithTakenNumbers(entries.map(({ key }) => key));
    for (const entry of entries) {
      const { key, status: typed, title, epicId, isEpic } = entry;
      if (/retrospective$/i.test(key) && !/^\d+-\d+-(?!retro)/.test(key)) {
        this.plan.warnings.push({ what: "Skipped a retrospective", item: `${key}: ${typed}` });
        continue;
      }
      const work = isEpic
        ? this.epic(epicId!, title && `Epic ${epicId}: ${title}`)
        : this.listedStory(entry, strays.has(key));
      this.sprintOrder.set(work, this.sprintOrder.size);
      listed.set(entry, work);
      this.hasStatedOrder ||= entry.dependsOn !== undefined;
      if (!typed) continue;
      const status = bmadStatus(typed, key, this.plan);
      if (status === "todo" && this.storyFiles.has(work) && work.status && work.status !== "todo") {
        this.plan.warnings.push({
          what: `Is ${work.status} by its own file, and not started by the sprint status`,
          item: work.title,
        });
      } else work.status = status;
      work.isStarted ||= isReadyForDev(typed) || status === "in-progress";
    }
    if (this.hasStatedOrder) linkDependencies(listed, (kind, id) => this.find(kind, id), this.plan);
    for (const comment of sprintComments(yaml)) {
      const id = normalId(EPIC.exec(comment)?.[1] ?? "");
      if (this.epics.has(id)) this.epic(id, comment.replace(/^\P{L}+|[\s=#*─━═-]+$/gu, ""));
    }
    for (const item of openActionItems(yaml))
      this.plan.warnings.push({
        what: "An open action item stays in the sprint status's document. To plan it: add_node",
        item,
      });
  }

  /** The epics in order, and then the other work. */
  finish(): Work[] {
    for (const [story, file] of this.storyFiles) this.addStoryText(story, file);
    for (const epic of this.epics.values()) {
      epic.children = inSprintOrder(epic.children, this.sprintOrder);
      const isOpen = epic.children.some(({ status }) => status && !isClosed(status));
      // An epic's own entry is updated by hand, and often late.
      if (
        epic.children.length > 0 &&
        (epic.status === "done" ? isOpen : epic.status === "todo" || epic.status === "in-progress")
      )
        epic.status = undefined;
      if (epic.status && isClosed(epic.status)) for (const story of epic.children) story.status ??= epic.status;
      else if (epic.children.length === 0) {
        epic.status = "draft";
        this.plan.warnings.push({ what: "Has no stories, and was read as draft", item: epic.title });
      }
      freeStartedWork(epic);
    }
    const works = [
      ...inSprintOrder([...this.epics.values()], this.sprintOrder),
      ...inSprintOrder(this.others, this.sprintOrder),
    ];
    if (this.hasStatedOrder) dropContradictedOrder(works);
    return works;
  }

  /** Only a story with work left has its tasks as nodes. In any other they stay the record of what was done. */
  private addStoryText(story: Work, file: SpecFile): void {
    const parts = partsOf(file);
    const section = partsIn(parts).find(
      (part) => isHeading(part) && /^\P{L}*(?:tasks|tâches|tareas|tarefas|任务)/iu.test(part.text),
    );
    const isOpen = !isFinished(story) && story.status !== "in-review";
    const list = section && isOpen ? readTaskList(section, story.key, this.plan) : undefined;
    const hasWorkLeft = list?.tasks.some((task) => !isFinished(task));
    if (list && hasWorkLeft) {
      story.children = list.tasks;
      addDoneWhen(story, list.criteria, this.plan);
    } else if (list?.tasks.length && story.status !== "draft" && story.status !== "blocked") {
      story.status = "in-review";
      this.plan.warnings.push({ what: "All its tasks are ticked, so it is in review", item: story.title });
    } else if (section && !isOpen) {
      const unticked = section.source.slice(section.start, section.end).includes("[ ]")
        ? ", though some are unticked"
        : "";
      this.plan.warnings.push({
        what: `The tasks of a story that is built stay boxes in its text${unticked}`,
        item: story.title,
      });
    }
    const [only, ...more] = parts.children;
    const text = bodyOf(only?.level === 1 && more.length === 0 ? only : parts, hasWorkLeft ? list?.taken : []);
    if (hasWorkLeft) {
      // A task's brief has the documents above it in full, but only the start of a parent's text.
      const body = paragraphs(text, propertiesBlock(file));
      this.plan.docs.push(ownFileDoc(story, body));
      return;
    }
    story.hasOwnFile = true;
    story.body = paragraphs(text, story.body && `## From the epic\n\n${story.body}`, propertiesBlock(file));
  }

  private epic(id: string, title?: string): Work {
    const known = this.epics.get(id);
    const epic = known ?? {
      key: `${this.sourceKey}/epic-${id}`,
      id,
      title: `Epic ${id}`,
      body: "",
      level: "epic",
      tags: ["epic"],
      children: [],
    };
    if (title && epic.title === `Epic ${id}`) epic.title = titleFrom(title).title;
    this.epics.set(id, epic);
    return epic;
  }

  private story(id: string, heading: string, under?: Work): Work {
    const known = this.stories.get(id);
    if (known) return known;
    const { title, rest } = titleFrom(heading);
    const story = {
      key: `${this.sourceKey}/story-${id}`,
      id,
      title,
      body: rest,
      level: "story",
      tags: ["story"],
      children: [],
    };
    this.stories.set(id, story);
    this.epicOf(id, under).children.push(story);
    return story;
  }

  /** The story of a key in the sprint status. A stray's number is another story's. */
  private listedStory({ key, title, epicId }: SprintEntry, isStray: boolean): Work {
    const epic = epicId ? this.epic(epicId) : undefined;
    const [, number, slug = ""] = STORY_SLUG.exec(key) ?? [];
    const id = number && storyId(number);
    if (!id || isStray)
      return this.other(
        key.toLowerCase(),
        title ? `${key}: ${title}` : titleFromSlug(key),
        id ? this.epicOf(id, epic) : epic,
      );
    // In "1-2-3-column-layout" the story may be 1.2 or 1.2.3.
    const shorter = id.split(".").slice(0, 2).join(".");
    const isShorter = !this.stories.has(id) && /: \d/.test(this.stories.get(shorter)?.title ?? "");
    const name = title ?? titleFromSlug(slug);
    return this.story(isShorter ? shorter : id, name ? `Story ${id}: ${name}` : `Story ${id}`, epic);
  }

  private epicOf(id: string, under?: Work): Work {
    return under && id.startsWith(`${under.id}.`) ? under : this.epic(id.split(".")[0]!);
  }

  /** Two entries may have one number. It belongs to the one that is named most like the story, or else to the first. */
  private keysWithTakenNumbers(keys: readonly string[]): Set<string> {
    const byId = groupBy([...new Set(keys)], (key) => storyId(STORY_SLUG.exec(key)?.[1] ?? key));
    return new Set(
      [...byId].flatMap(([id, same]) => {
        const name = nameIn(this.stories.get(id)?.title ?? "");
        return same.toSorted((a, b) => likeness(b, name) - likeness(a, name)).slice(1);
      }),
    );
  }

  private other(name: string, title: string, under?: Work): Work {
    const key = `${this.sourceKey}/${name.replace(/^(?:tech-)?spec-|^story-/, "")}`;
    // The file of "STORY-012" may have a name after its number.
    const id = /^story-\d{3,}(?![\d.])/.exec(name)?.[0] ?? key;
    const known = this.stories.get(id);
    const work = known ?? { key, title, body: "", children: [], isUnordered: !under };
    if (!known) (under?.children ?? this.others).push(work);
    else if (under && this.others.includes(known)) {
      // Its file didn't say which epic it is in.
      this.others.splice(this.others.indexOf(known), 1);
      known.isUnordered = false;
      under.children.push(known);
    }
    this.stories.set(id, work);
    return work;
  }
}

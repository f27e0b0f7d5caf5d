import type { ImportedPlan } from "../../imported-plan";
import { nameIn, STORY, STORY_SLUG, storyId } from "./bmad-headings";
import { sprintEntries } from "./bmad-sprint-entries";
import { Epics } from "./bmad-stories";
import { isHeading, partsIn, partsOf, plain, titleOf } from "./parts";
import type { SpecFile } from "./spec-source";
import { ALIKE, likeness } from "./titles";

type Named = readonly [id: string, name: string];

function namedBy(pattern: RegExp, texts: readonly string[]): Named[] {
  return texts.flatMap((text): Named[] => {
    const [, id, name = ""] = pattern.exec(text) ?? [];
    return id ? [[storyId(id), name]] : [];
  });
}

/** How alike each story is to the one that has its number in a series, for those that have one. */
function likenesses(epics: Epics, stories: readonly Named[]): number[] {
  return stories.flatMap(([id, name]) => {
    const known = epics.find("story", id);
    return known ? likeness(nameIn(known.title), name) : [];
  });
}

/** A team may write a file of epics for each feature, and count from "Epic 1" in each. Those are kept apart. */
export class Series {
  readonly all: Epics[];

  constructor(
    private readonly sourceKey: string,
    private readonly plan: ImportedPlan,
  ) {
    this.all = [new Epics(sourceKey, plan)];
  }

  /** The series that a file of epics goes on with, or else a new one. */
  ofEpicsFile(file: SpecFile): Epics {
    if (this.all[0]!.isEmpty) return this.all[0]!;
    const headings = partsIn(partsOf(file)).filter(isHeading);
    const stories = namedBy(
      STORY,
      headings.map(({ text }) => plain(text)),
    );
    const known = this.all.find((epics) => {
      const shared = likenesses(epics, stories);
      // One number that was used twice is a slip.
      return shared.length < 2 || shared.some((each) => each >= ALIKE);
    });
    if (known) return known;
    this.all.push(new Epics(`${this.sourceKey}/${file.name}`, this.plan));
    return this.all.at(-1)!;
  }

  ofStoryFile(file: SpecFile): Epics {
    return this.closestTo(() => [
      ...namedBy(STORY, [plain(titleOf(partsOf(file))?.text ?? "")]),
      ...namedBy(STORY_SLUG, [file.name.replace(/^.*\/|\.md$/g, "")]),
    ]);
  }

  ofSprintStatus(file: SpecFile): Epics {
    const keys = (): string[] => sprintEntries(file).map(({ key }) => key);
    return this.closestTo(() => namedBy(STORY_SLUG, keys()));
  }

  private closestTo(readStories: () => Named[]): Epics {
    if (this.all.length === 1) return this.all[0]!;
    const stories = readStories();
    const scores = this.all.map((epics) => likenesses(epics, stories).reduce((sum, each) => sum + each, 0));
    return this.all[scores.indexOf(Math.max(...scores))]!;
  }
}

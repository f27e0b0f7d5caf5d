import type { VNode } from "preact";
import { lessonsForNode, lessonText } from "../../domain/lessons";
import { NODE } from "../../domain/plan/item";
import { remember } from "../../operations/lessons/remember";
import { clip, joinFacts } from "../../operations/text-format";
import { parseGlobs } from "../actions/requirement-dialog";
import { runOperation } from "../actions/run-operation";
import { NoteLink } from "../content/note-link";
import { IconButton } from "../controls/buttons";
import { showForm } from "../controls/dialog";
import { Section, TruncatedList } from "../controls/sections";
import type { ItemProps } from "../view";

/** The lessons that an agent gets with a node's brief. On the project, all of them. */
export function LessonsSection(props: ItemProps): VNode {
  const { host, plan, item } = props;
  const lessons = NODE.has(item) ? lessonsForNode(plan, item) : plan.lessons;
  const add = (event: MouseEvent): unknown => askForLesson(props, event.currentTarget as Element);
  return (
    <Section
      title="Lessons"
      count={lessons.length}
      actions={<IconButton icon="plus" label="Add a lesson" onClick={add} />}
    >
      <TruncatedList items={lessons}>
        {(lesson) => (
          <div key={lesson.ref} class="va-lesson">
            <NoteLink host={host} plan={plan} item={lesson}>
              {clip(lessonText(lesson), 240)}
            </NoteLink>
            <small>
              {joinFacts(
                ...(lesson.projectWide ? [plan.project] : lesson.targets).map((from) => from !== item && from.title),
                lesson.note.files.join(", "),
              )}
            </small>
          </div>
        )}
      </TruncatedList>
    </Section>
  );
}

function askForLesson({ host, plan, item }: ItemProps, within: Element): Promise<boolean> {
  return showForm(within, {
    title: `New lesson on ${item.title}`,
    text: "Agents are told it when they work here. Unlike a requirement, it binds nothing.",
    action: "Add",
    fields: {
      text: { label: "What was learned", placeholder: "Such as: The tests need TZ=UTC", multiline: true },
      files: { label: "About these files", placeholder: "Optional: test/cart/**; *.sql", optional: true },
    },
    submit: ({ text, files }) => runOperation(host, plan, remember, { text, files: parseGlobs(files), node: item.ref }),
  });
}

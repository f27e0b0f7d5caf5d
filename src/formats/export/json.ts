import { bodyOf } from "../../domain/note";
import type { Item } from "../../domain/plan/item";
import type { Plan } from "../../domain/plan/plan";
import { PLAIN_PROPERTIES } from "../../domain/properties/plain-properties";

const ids = (items: readonly Item[]) => items.map(({ id }) => id);

function record(item: Item, fields: object): object {
  return { id: item.id, title: item.title, path: item.path, ...fields, text: bodyOf(item.note).trim() };
}

/** The whole plan, linked by id. A node's status, release and priority are the computed ones. */
export function toJson(plan: Plan): string {
  const { project } = plan;
  const data = {
    project: record(project, {
      scheme: project.note.scheme,
      levels: plan.levels,
      verify: project.note.verify,
      known_to_fail: project.note.knownToFail,
      prepare: project.note.prepare,
    }),
    releases: plan.releases.map((release) => record(release, { status: release.note.status, date: release.note.date })),
    nodes: plan.nodes.map((node) =>
      record(node, {
        level: node.level,
        parent: node.parent?.id,
        status: node.status,
        release: node.release?.id,
        priority: node.priority,
        depends_on: ids(node.dependsOn),
        found_in: node.foundIn?.id,
        ...Object.fromEntries(PLAIN_PROPERTIES.map(({ key, name }) => [key, node.note[name]])),
      }),
    ),
    requirements: plan.requirements.map((requirement) =>
      record(requirement, {
        kind: requirement.note.kind,
        status: requirement.note.status,
        project_wide: requirement.projectWide,
        applies_to: ids(requirement.targets),
        supersedes: ids(requirement.supersedes),
        files: requirement.note.files,
        forbid: requirement.note.forbid,
        read_only: requirement.note.readOnly,
        verify: requirement.note.verify,
        testable: requirement.note.testable,
        keywords: requirement.note.keywords,
      }),
    ),
    lessons: plan.lessons.map((lesson) =>
      record(lesson, { applies_to: ids(lesson.targets), files: lesson.note.files, keywords: lesson.note.keywords }),
    ),
    docs: plan.docs.map((doc) => record(doc, { type: doc.note.type, attached_to: ids(doc.targets) })),
  };
  return `${JSON.stringify(data, (_name, value: unknown) => value ?? null, 2)}\n`;
}

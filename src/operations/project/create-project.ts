import type { Named } from "../../domain/phrase";
import type { WithSideEffects } from "../../domain/side-effects";
import { schemeWords } from "../../domain/spellings";
import { named } from "../find-notes";
import { field } from "../input";
import { defineOperation } from "../operation";
import { absolutePath, type Session } from "../session";
import { label, lines } from "../text-format";
import { makeProject, type NewProject } from "./new-project";
import { requireNoSecondPlan } from "./second-plan";

export const createProject = defineOperation({
  name: "create_project",
  description: "Start a project. The default levels are epic, feature, story, task.",
  input: () => ({
    title: field.line(),
    scheme: field.word(schemeWords).optional(),
    levels: field.list("For custom, top first").optional(),
    text: field.text().optional(),
    review: field.flag("A person accepts all work"),
  }),
  async run(input, session) {
    await requireNoSecondPlan(session);
    return makeEmptyProject(input, session);
  },
  reply: (project) =>
    lines(
      ...project.prepared,
      `Created ${label(project)} in ${project.folder}`,
      `Levels: ${project.levels.join(" > ")}. Plan its work with build_hierarchy.`,
    ),
});

export function makeEmptyProject(
  input: NewProject,
  session: Session,
): Promise<Named & WithSideEffects & { levels: readonly string[]; folder: string; prepared: string[] }> {
  return makeProject(session, input, (change) => {
    const { project, levels, folder } = change.plan;
    change.touch(project);
    change.summary = `created the project ${project.title}`;
    return { ...named(project), levels, folder: absolutePath(session, folder) };
  });
}

import { schemeWords } from "../../domain/spellings";
import { named } from "../find-notes";
import { field } from "../input";
import { defineOperation } from "../operation";
import { absolutePath } from "../session";
import { label, lines } from "../text-format";
import { makeProject } from "./new-project";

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
  run: (input, session) =>
    makeProject(session, input, (change) => {
      const { project, levels, folder } = change.plan;
      change.touch(project);
      change.summary = `created the project ${project.title}`;
      return { ...named(project), levels, folder: absolutePath(session, folder) };
    }),
  reply: (project) =>
    lines(
      ...project.prepared,
      `Created ${label(project)} in ${project.folder}`,
      `Levels: ${project.levels.join(" > ")}. Plan its work with build_hierarchy.`,
    ),
});

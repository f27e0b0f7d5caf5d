import { changesIn, field } from "../input";
import { named } from "../find-notes";
import { defineOperation } from "../operation";
import { changePlan } from "../plans";
import { label } from "../text-format";

/** Not a tool: an agent must not be the one to turn the review of its work off. */
export const updateProject = defineOperation({
  name: "update_project",
  description: "Change a project's settings.",
  input: () => ({
    review: field.flag("A person accepts all work"),
    repo: field.line('The path to the code; "" for none').optional(),
    pid: field.pid(),
  }),
  run: (input, session) =>
    changePlan(session, input, (change) => {
      const { project } = change.plan;
      const { review, repo } = input;
      change.summary = `updated ${project.title}: ${changesIn(input, []).join(", ")}`;
      change.set(project, {
        ...(review !== undefined && { review: review || undefined }),
        ...(repo !== undefined && { repo: repo || undefined }),
      });
      return named(project);
    }),
  reply: (project) => `Updated ${label(project)}.`,
});

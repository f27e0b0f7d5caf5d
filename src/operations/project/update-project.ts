import { projectCommandChanges } from "../../domain/checks/check-fields";
import { Refusal } from "../../domain/refusal";
import { named } from "../find-notes";
import { changesIn, field } from "../input";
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
    verify: field.list("Commands that must pass for every task").optional(),
    known_to_fail: field.list("Commands whose failure only warns").optional(),
    prepare: field.line("A command that readies a new worktree").optional(),
    pid: field.pid(),
  }),
  run: (input, session) =>
    changePlan(session, input, (change) => {
      const { project } = change.plan;
      const { review, repo } = input;
      if (change.caller.role === "agent" && (review === false || repo !== undefined))
        throw new Refusal("not-allowed", "Only a person turns review off, or changes which code is checked.");
      change.summary = `updated ${project.title}: ${changesIn(input, []).join(", ")}`;
      change.set(project, {
        ...(review !== undefined && { review: review || undefined }),
        ...(repo !== undefined && { repo: repo || undefined }),
        ...projectCommandChanges(input),
      });
      return named(project);
    }),
  reply: (project) => `Updated ${label(project)}.`,
});

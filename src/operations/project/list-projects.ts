import { problemsOf } from "../../domain/problems";
import { statisticsOf } from "../../domain/statistics";
import { missingPlanOf } from "../context/missing-plan";
import { named } from "../find-notes";
import { defineOperation } from "../operation";
import { noProjectIn } from "../plans";
import { leftOutText, listProblems } from "../problem-list";
import { absolutePath } from "../session";
import { bullets, count, joinFacts, label, paragraphs, untruncated } from "../text-format";

export const listProjects = defineOperation({
  name: "list_projects",
  description: "The vault's projects. Pass one as pid only if several fit.",
  readOnly: true,
  input: () => ({}),
  run: (_input, session) =>
    session.store.read(async (index) => ({
      vault: session.vaultPath,
      projects: index.plans.map((plan) => ({
        ...named(plan.project),
        folder: absolutePath(session, plan.folder),
        scheme: plan.project.note.scheme,
        nodes: plan.nodeCount,
        ...statisticsOf(plan).overall,
        problems: problemsOf(plan).length,
      })),
      leftOut: listProblems(session, index.problemsOutsideProjects()),
      missing: await missingPlanOf(session, index),
    })),
  reply: ({ vault, projects, leftOut, missing }) =>
    paragraphs(
      bullets(untruncated(projects), (project) =>
        joinFacts(
          label(project),
          project.scheme,
          count(project.nodes, "node"),
          `${project.done}/${project.total} tasks done`,
          project.problems > 0 && count(project.problems, "problem"),
          project.folder,
        ),
      ) || noProjectIn(vault, missing),
      leftOutText(leftOut),
    ),
});

import { rulesForFile } from "../../domain/file-requirements";
import { cleanCodePath } from "../../domain/globs";
import { binds, inheritedBy, inheritedOnOwnScope, type Inherited } from "../../domain/inheritance";
import type { Plan } from "../../domain/plan/plan";
import { problemsIn } from "../../domain/problems";
import { flaggedByRequirement } from "../../domain/recheck";
import { Refusal } from "../../domain/refusal";
import { kindWords } from "../../domain/spellings";
import { readClaims } from "../../store/claims-file";
import { field } from "../input";
import { findScope, named } from "../find-notes";
import { defineOperation } from "../operation";
import { readPlan } from "../plans";
import { listProblems, problemsText } from "../problem-list";
import type { Session } from "../session";
import { untruncated, bullets, inline, paragraphs, section, truncate } from "../text-format";
import { tasksInHand } from "../work/ownership";
import { describeRequirement, requirementLine, type RequirementData } from "./describe-requirement";

export const getRequirements = defineOperation({
  name: "get_requirements",
  description: "What binds a node, or a source file you are about to edit. With neither, all requirements.",
  readOnly: true,
  input: () => ({
    node: field.line().optional(),
    file: field.line().optional(),
    kind: field.word(kindWords).optional(),
    agent: field.line().optional(),
    page: field.page(),
    pid: field.pid(),
  }),
  run: (input, session) =>
    readPlan(session, input, async (plan) => {
      if (input.node && input.file) throw new Refusal("bad-input", "Pass node or file, not both.");
      const file = input.file && pathInCode(session, plan, input.file);
      const rules = file
        ? rulesForFile(plan, file, tasksInHand(plan, await readClaims(session.store, plan), session.caller))
        : undefined;
      const node = findScope(plan, input.node);
      const inherited = rules?.inherited ?? (input.node ? inheritedBy(plan, node) : undefined);
      const flagged = flaggedByRequirement(plan);
      const describe = (list: readonly Inherited[]): (RequirementData & { flagged: number })[] =>
        list
          .filter(({ requirement }) => !input.kind || requirement.note.kind === input.kind)
          .map((each) => ({
            ...describeRequirement(plan, each.requirement, inherited && each),
            flagged: flagged.get(each.requirement)?.length ?? 0,
          }));
      const listed = inherited ?? plan.requirements.map((each) => inheritedOnOwnScope(plan, each));
      return {
        subject: file ?? node?.title ?? plan.project.title,
        kind: input.kind,
        owners: truncate(rules?.owners ?? [], 10, named),
        binding: describe(listed.filter(binds)),
        others: describe(listed.filter((each) => !binds(each))),
        problems: listProblems(
          session,
          plan.requirements.flatMap((each) => problemsIn(plan, each)),
        ),
      };
    }),
  reply({ subject, kind, owners, binding, others, problems }) {
    const line = (each: (typeof binding)[number]): string =>
      requirementLine(each, true) + (each.flagged > 0 ? `\n  (${each.flagged} to recheck against it)` : "");
    return paragraphs(
      problemsText(problems),
      owners.total > 0 && `${subject} belongs to ${inline(owners)}.`,
      section(
        `Binding for ${subject}${kind ? `, of the kind ${kind}` : ""} (${binding.length})`,
        bullets(untruncated(binding), line),
      ) || `No ${kind ? `${kind} ` : ""}requirement binds ${subject}.`,
      section("Not binding", bullets(untruncated(others), line)),
    );
  },
});

function pathInCode(session: Session, plan: Plan, file: string): string {
  return session.workspace?.codeOf(plan).pathOf(file) ?? cleanCodePath(file);
}

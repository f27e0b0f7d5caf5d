import { REQUIREMENT } from "../../domain/plan/item";
import { listOrNothing } from "../../domain/properties/value-types";
import { flaggedByRequirement } from "../../domain/recheck";
import { kindWords, requirementStatusWords } from "../../domain/spellings";
import { renameNote } from "../../store/move-notes";
import { editText } from "../documents/edit-text";
import { find } from "../find-notes";
import { changesIn, field, requireText } from "../input";
import { defineOperation } from "../operation";
import { changePlan } from "../plans";
import { count, lines } from "../text-format";
import { applyRecheckVerdict, recheckWords } from "./recheck-verdict";
import { effectOf, effectText, linkRequirement } from "./requirement-links";
import { withRuleEffects } from "./rule-effects";

export const updateRequirement = defineOperation({
  name: "update_requirement",
  destructive: true,
  description: "Change, accept or retire a requirement. New wording flags the started and finished work under it.",
  input: () => ({
    requirement: field.line(),
    title: field.line().optional(),
    text: field.text("Replaces it; needs revision").optional(),
    revision: field.line().optional(),
    append: field.text().optional(),
    kind: field.word(kindWords).optional(),
    status: field.word(requirementStatusWords).optional(),
    applies_to: field.list().optional(),
    supersedes: field.list().optional(),
    files: field.list().optional(),
    recheck: field.word(recheckWords, "For all the work it flagged").optional(),
    pid: field.pid(),
  }),
  run: (input, session) =>
    changePlan(session, { ...input, node: input.requirement }, async (change) => {
      const changes = changesIn(input, ["requirement"]);
      let requirement = find(change.plan, REQUIREMENT, input.requirement);
      const { kind, status, files, recheck } = input;
      if (input.text !== undefined && !input.append?.trim()) requireText("text", input.text);
      withRuleEffects(change, [requirement], () => {
        editText(change, requirement, input);
        change.set(requirement, {
          ...(kind && { kind }),
          ...(status && { status }),
          ...(files && { files: listOrNothing(files) }),
        });
        linkRequirement(change, requirement, input);
      });
      if (input.title !== undefined) requirement = await renameNote(change, requirement, input.title);

      const flagged = (recheck && flaggedByRequirement(change.plan).get(requirement)) || [];
      const settled = flagged.filter(({ note }) => !note.broken);
      if (recheck) for (const node of settled) applyRecheckVerdict(change, node, [requirement], recheck);
      change.summary = `updated the requirement ${requirement.title}: ${changes.join(", ")}`;
      return { ...effectOf(change, requirement), recheck, settled: settled.length };
    }),
  reply: (result) =>
    lines(
      effectText("Updated", result),
      result.recheck && `${result.recheck === "confirm" ? "Confirmed" : "Reopened"} ${count(result.settled, "node")}.`,
    ),
});

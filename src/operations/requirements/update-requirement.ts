import { requireUsableChecks, ruleCheckChanges } from "../../domain/checks/check-fields";
import { PROPOSAL, REQUIREMENT, type Item, type Kind } from "../../domain/plan/item";
import type { PlanNode } from "../../domain/plan/node";
import { listOrNothing } from "../../domain/properties/value-types";
import { flaggedByRequirement } from "../../domain/recheck";
import { Refusal } from "../../domain/refusal";
import { kindWords, requirementStatusWords } from "../../domain/spellings";
import type { RequirementStatus } from "../../domain/vocabulary";
import { renameNote } from "../../store/move-notes";
import { editText } from "../documents/edit-text";
import { findAll, matchesFor } from "../find-notes";
import { changesIn, field, requireText } from "../input";
import { defineOperation } from "../operation";
import { changePlan, readPlan } from "../plans";
import { decide, decideProposal, type ProposalTarget } from "../proposals/decide-proposal";
import type { Session } from "../session";
import { fetchFirst } from "../sharing/working-loop";
import { count, lines } from "../text-format";
import { applyRecheckVerdict, recheckWords } from "./recheck-verdict";
import { effectOf, effectText, linkRequirement } from "./requirement-links";
import { withRuleEffects } from "./rule-effects";

export const updateRequirement = defineOperation({
  name: "update_requirement",
  destructive: true,
  description: "Change, accept or retire a requirement. New wording flags the started and finished work under it.",
  input: () => ({
    requirement: field.line().optional(),
    requirements: field.list().optional(),
    title: field.line().optional(),
    text: field.text("Replaces it; needs revision").optional(),
    revision: field.line().optional(),
    append: field.text().optional(),
    keywords: field.line().optional(),
    kind: field.word(kindWords).optional(),
    status: field.word(requirementStatusWords).optional(),
    applies_to: field.list().optional(),
    supersedes: field.list().optional(),
    files: field.list().optional(),
    forbid: field.patterns().optional(),
    read_only: field.flag(),
    verify: field.list().optional(),
    testable: field.flag(),
    recheck: field.word(recheckWords, "For all the work it flagged").optional(),
    pid: field.pid(),
  }),
  async run(input, session) {
    const proposal = await proposalNamed(session, input);
    if (proposal) return decide(session, proposal, input.status === "active");
    return changePlan(session, { ...input, node: input.requirement ?? input.requirements?.[0] }, async (change) => {
      const changes = changesIn(input, ["requirement", "requirements"]);
      const names = [input.requirement ?? [], input.requirements ?? []].flat();
      let requirements = findAll(change.plan, REQUIREMENT, names);
      const { title, kind, status, files, keywords, recheck } = input;
      if (requirements.length === 0)
        throw new Refusal("bad-input", '"requirement" is required, or "requirements" for several.');
      if (requirements.length > 1 && (title ?? input.text) !== undefined)
        throw new Refusal("bad-input", "A title or text is for one requirement at a time.");
      if (input.text !== undefined && !input.append?.trim()) requireText("text", input.text);
      withRuleEffects(change, requirements, () => {
        for (const requirement of requirements) {
          editText(change, requirement, input);
          change.set(requirement, {
            ...(kind && { kind }),
            ...(status && { status }),
            ...(files && { files: listOrNothing(files) }),
            ...(keywords !== undefined && { keywords: keywords || undefined }),
            ...ruleCheckChanges(input),
          });
          if (input.forbid || input.read_only || files) requireUsableChecks(requirement);
          linkRequirement(change, requirement, input);
        }
      });
      if (title !== undefined) requirements = [await renameNote(change, requirements[0]!, title)];

      const settled = new Set<PlanNode>();
      for (const requirement of recheck ? requirements : []) {
        const flagged = flaggedByRequirement(change.plan).get(requirement) ?? [];
        for (const node of flagged.filter(({ note }) => !note.broken)) {
          applyRecheckVerdict(change, node, [requirement], recheck!);
          settled.add(node);
        }
      }
      const [first, ...others] = requirements.map((each) => effectOf(change, each));
      const what = others.length > 0 ? count(requirements.length, "requirement") : `the requirement ${first!.title}`;
      change.summary = `updated ${what}: ${changes.join(", ")}`;
      return { ...first!, others, recheck, settled: settled.size };
    });
  },
  reply: (result) =>
    "isAccepted" in result
      ? decideProposal.reply(result)
      : lines(
          ...[result, ...result.others].map((each) => effectText("Updated", each)),
          result.recheck &&
            `${result.recheck === "confirm" ? "Confirmed" : "Reopened"} ${count(result.settled, "node")}.`,
        ),
});

/** An agent passes on a person's word about a proposal as it does for a proposed requirement. */
async function proposalNamed(
  session: Session,
  { requirement: name, status, pid }: { requirement?: string; status?: RequirementStatus; pid?: string },
): Promise<ProposalTarget | undefined> {
  if (name === undefined || status === undefined || status === "proposed") return undefined;
  const target = { pid, node: name };
  const isA = (kind: Kind<Item>): Promise<boolean> =>
    readPlan(session, target, (plan) => matchesFor(plan, kind, name).length > 0);
  if (await isA(REQUIREMENT)) return undefined;
  // A teammate may have decided it already, or it may not have reached this machine yet.
  await fetchFirst(session);
  return !(await isA(REQUIREMENT)) && (await isA(PROPOSAL)) ? target : undefined;
}

import { requireUsableChecks, ruleCheckChanges } from "../../domain/checks/check-fields";
import { phrase } from "../../domain/phrase";
import { REQUIREMENT, type Requirement } from "../../domain/plan/item";
import { listOrNothing } from "../../domain/properties/value-types";
import { Refusal } from "../../domain/refusal";
import { kindWords, requirementStatusWords } from "../../domain/spellings";
import { findAll } from "../find-notes";
import { field, requireText } from "../input";
import { defineOperation } from "../operation";
import { changePlan } from "../plans";
import { effectOf, effectText, linkRequirement } from "./requirement-links";

export const addRequirement = defineOperation({
  name: "add_requirement",
  description: "Record a rule or decision. It binds all work under its nodes.",
  input: () => ({
    kind: field.word(kindWords, "Functional, non-functional, architecture decision, constraint"),
    title: field.line(),
    text: field.text("The rule and its reason"),
    keywords: field.line("About 10 other words that a request against it would use").optional(),
    applies_to: field.list("Nodes; else the whole project").optional(),
    supersedes: field.list("Requirements it replaces where it applies").optional(),
    files: field.list("Globs it concerns").optional(),
    forbid: field.patterns("Regexes that no added line may match").optional(),
    read_only: field.flag("Its files may not change"),
    verify: field.list("Commands that must pass").optional(),
    status: field.word(requirementStatusWords).optional(),
    pid: field.pid(),
  }),
  run: (input, session) =>
    changePlan(session, { ...input, node: input.applies_to?.[0] }, (change) => {
      const { kind, title, status = "active" } = input;
      const namesakes = change.plan.names.named(title, REQUIREMENT);
      // Looked up first, since the new requirement may have the title of the one that it replaces.
      const supersedes =
        input.supersedes && findAll(change.plan, REQUIREMENT, input.supersedes).map((older) => older.ref);
      const requirement = change.create(REQUIREMENT, {
        type: "requirement",
        title,
        properties: {
          kind,
          status,
          files: listOrNothing(input.files),
          keywords: input.keywords || undefined,
          ...ruleCheckChanges(input),
        },
        body: requireText("text", input.text),
      });
      requireUsableChecks(requirement);
      linkRequirement(change, requirement, { ...input, supersedes });
      const twin = namesakes.find((other) => isTwin(requirement, other));
      if (twin) {
        throw new Refusal("duplicate", phrase`${twin} already applies there.`, {
          fix: "Change it with update_requirement, or pass it as supersedes.",
        });
      }
      change.summary = `${status === "proposed" ? "proposed" : "added"} the requirement ${title}`;
      return effectOf(change, requirement);
    }),
  reply: (effect) => effectText("Added", effect),
});

function isTwin(added: Requirement, other: Requirement): boolean {
  const sameScope =
    added.projectWide === other.projectWide && added.targets.every((node) => other.targets.includes(node));
  return sameScope && other.note.status !== "retired" && added.supersedes.length === 0;
}

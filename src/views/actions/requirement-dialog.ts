import { bodyOf } from "../../domain/note";
import { REQUIREMENT, type Requirement } from "../../domain/plan/item";
import type { PlanNode } from "../../domain/plan/node";
import type { Plan } from "../../domain/plan/plan";
import { REQUIREMENT_KINDS, REQUIREMENT_STATUSES, type RequirementKind } from "../../domain/vocabulary";
import { addRequirement } from "../../operations/requirements/add-requirement";
import { updateRequirement } from "../../operations/requirements/update-requirement";
import { revisionOf } from "../../operations/revision";
import { capitalised, count } from "../../operations/text-format";
import { overwriteGuard } from "../controls/clash";
import { showForm, type Field } from "../controls/dialog";
import { mergeText } from "../controls/merge-text";
import type { Host } from "../host";
import { runOperation } from "./run-operation";
import { showAdded } from "./show-added";

export const KIND_NAMES: Record<RequirementKind, string> = {
  FR: "Functional",
  NFR: "Non-functional",
  SAR: "Architecture decision",
  CON: "Constraint",
};

type Values = Record<"title" | "kind" | "text" | "files", string>;

function fieldsFor({ title, kind, text, files }: Partial<Values>): Record<keyof Values, Field> {
  const options = REQUIREMENT_KINDS.map((value) => ({ value, label: `${KIND_NAMES[value]} (${value})` }));
  return {
    title: { label: "Title", value: title, placeholder: "Such as: Prices in cents" },
    kind: { label: "Kind", value: kind, options },
    text: { label: "The rule and its reason", value: text, multiline: true },
    files: { label: "Only for these files", value: files, placeholder: "Optional: src/api/**; *.sql", optional: true },
  };
}

function valuesOf({ title, note }: Requirement): Values {
  const text = bodyOf(note).replaceAll("\r\n", "\n").trim();
  return { title, kind: note.kind, text, files: note.files.join("; ") };
}

/** Splits at semicolons, because a glob may contain commas. */
export const parseGlobs = (typed: string): string[] => typed.split(";").flatMap((glob) => glob.trim() || []);
const kindOf = (value: string): RequirementKind => REQUIREMENT_KINDS.find((kind) => kind === value) ?? "FR";

/** Adds a requirement to `nodes`, or to the whole project if that is empty. It supersedes `overrides`, if given. */
export function askForRequirement(
  host: Host,
  plan: Plan,
  within: Element,
  nodes: readonly PlanNode[],
  overrides?: Requirement,
): Promise<boolean> {
  const scope = nodes.length > 1 ? count(nodes.length, "node") : nodes[0]?.title;
  return showForm(within, {
    title: overrides ? `Override ${overrides.title}` : "New requirement",
    text: `It binds ${scope ? `${scope} and all below` : "the whole project"}${overrides ? ", in place of the old rule" : ""}.`,
    action: overrides ? "Override" : "Add",
    fields: fieldsFor(overrides ? { ...valuesOf(overrides), title: `${overrides.title} for ${scope ?? "all"}` } : {}),
    submit: ({ title, kind, text, files }) =>
      showAdded(
        host,
        runOperation(host, plan, addRequirement, {
          title,
          kind: kindOf(kind),
          text,
          files: parseGlobs(files),
          applies_to: nodes.map(({ ref }) => ref),
          supersedes: overrides && [overrides.ref],
        }),
      ),
  });
}

/** Saves only the fields that were changed, so that an agent's edit of another one stays. */
export function editRequirement(host: Host, plan: Plan, within: Element, requirement: Requirement): Promise<boolean> {
  const original = { ...valuesOf(requirement), status: requirement.note.status };
  const fields = fieldsFor(original);
  const options = REQUIREMENT_STATUSES.map((value) => ({
    value,
    label: capitalised(value),
  }));
  const { ref } = requirement;
  const current = (): Values => {
    const item = plan.byRef(ref);
    return item && REQUIREMENT.has(item) ? valuesOf(item) : original;
  };
  const guardTitle = overwriteGuard("title", () => current().title);
  const guardFiles = overwriteGuard("files", () => current().files);
  const guardText = overwriteGuard("text", () => current().text);
  return showForm(within, {
    title: "Edit requirement",
    action: "Save",
    fields: {
      ...fields,
      text: { ...fields.text, optional: original.text === "" },
      status: { label: "Status", value: original.status, options },
    },
    async submit({ title, kind, text, files, status }) {
      const merged = mergeText(original.text, text, current().text);
      if (title !== original.title) guardTitle(title);
      if (files !== original.files) guardFiles(files);
      if (merged.mine !== merged.theirs) guardText(merged.mine);
      const changes = {
        ...(title !== original.title && { title }),
        ...(kind !== original.kind && { kind: kindOf(kind) }),
        ...(text.trim() !== original.text && { text: merged.mine, revision: revisionOf(current().text) }),
        ...(files !== original.files && { files: parseGlobs(files) }),
        ...(status !== original.status && { status: REQUIREMENT_STATUSES.find((each) => each === status) }),
      };
      if (Object.keys(changes).length === 0) return;
      await runOperation(host, plan, updateRequirement, { requirement: ref, ...changes });
    },
  });
}

import { RUN_BRANCH } from "../../domain/run/branches";
import { formatEntry } from "../../notes/log";
import { lessonsSection } from "../lessons/describe-lesson";
import { problemsText } from "../problem-list";
import { requirementLine } from "../requirements/describe-requirement";
import type { RunWorkPlace } from "../run/run-work";
import {
  bullets,
  capitalised,
  clip,
  count,
  indented,
  inline,
  joinFacts,
  label,
  lines,
  paragraphs,
  section,
  untruncated,
  verbatim,
} from "../text-format";
import type { Brief, Prerequisite } from "./brief";
import { checksSection } from "./brief-checks";
import type { BriefDocument } from "./documents";

const MAX_LESSONS_CHARS = 2_500;

const RUN_WORK: Record<RunWorkPlace, string> = {
  here: "Its work is in this checkout",
  trunk: "Its work has been merged into the trunk, which this checkout is behind",
  branch: `Its work is on branch ${RUN_BRANCH}, and NOT in this checkout: build on that branch, or have the user merge it`,
  dropped: `Its work went into branch ${RUN_BRANCH}, but NO branch has it any more: tell the user`,
  unknown: `Its work went into branch ${RUN_BRANCH}: see that this checkout has it`,
};

export function briefText(brief: Brief): string {
  const { id, requirements, documents, log } = brief;
  const olderEntries = log.total - log.first.length;
  return paragraphs(
    heading(brief),
    problemsText(brief.problems),
    section("From a person: act on this first", feedbackText(brief)),
    section(
      "Part of",
      bullets(untruncated(brief.path), (node) => label(node) + (node.about && `: ${node.about}`)),
    ),
    section(`Description (revision ${brief.revision})`, verbatim(brief.description)),
    section(
      `Binding requirements (${requirements.length})`,
      bullets(untruncated(requirements), (each) => requirementLine(each)),
    ),
    otherFilesLine(brief),
    checksSection(brief.checks),
    lessonsSection(brief.lessons, MAX_LESSONS_CHARS),
    section(
      "Not binding here",
      bullets(brief.notBinding, (each) => requirementLine(each), `get_requirements(node: "${id}")`),
    ),
    section(
      "Depends on",
      bullets(brief.dependencies, prerequisiteLine, "see depends_on in the notes of this node and its ancestors"),
    ),
    section(
      "Children",
      bullets(brief.children, (child) => `${label(child)}: ${child.status}`, `search_project(under: "${id}")`),
    ),
    section(
      "Log",
      lines(
        olderEntries > 0 && `- … ${olderEntries} earlier: get_doc(doc: "${id}", section: "Log")`,
        ...log.first.map(formatEntry),
      ),
    ),
    ...documents.first.map(documentText),
    documents.total > documents.first.length &&
      `${documents.total - documents.first.length} more documents: search_project(type: "doc" or "diagram", under: "${id}")`,
  );
}

function heading(brief: Brief): string {
  const { recheck, heldBy, dependants, requirements } = brief;
  return lines(
    `# ${label(brief)}`,
    joinFacts(
      brief.level,
      brief.status,
      brief.priority,
      brief.release ? `release ${brief.release}` : "unplanned",
      brief.holder && `with ${brief.holder}`,
      ...brief.properties,
      // Said up here too, since they may begin on a later page.
      requirements.length > 0 && count(requirements.length, "binding requirement"),
    ),
    `Note: ${brief.file}`,
    brief.files.length > 0 && joinFacts(`Files: ${brief.files.join(", ")}`),
    brief.blockedReason && `Blocked: ${indented(brief.blockedReason)}`,
    heldBy && `Held by ${label(heldBy)}, which is ${heldBy.status}.`,
    brief.hasOwnWorkLeft && "Its children are done. What is left is its own: finish that, then complete_task.",
    brief.needsAcceptance && brief.status !== "in-review" && "It will end in review, until a person accepts it.",
    brief.foundIn && `Found in ${label(brief.foundIn)}, which is ${brief.foundIn.status}.`,
    brief.bugs.total > 0 && `Bugs found in it, which don't hold it up: ${inline(brief.bugs)}`,
    brief.waitsOn.total > 0 && `Waits on work that is not done: ${inline(brief.waitsOn)}`,
    dependants.total > 0 && `Needed by: ${inline(dependants)}`,
    recheck.total > 0 &&
      `Needs a recheck. ${brief.isUnattended ? "Meet the rules as they read now, and a person will confirm it" : 'Check the work, then update_node(node, recheck: "confirm" or "reopen")'}:\n` +
        bullets(recheck, (flag) => `${label(flag)} was ${flag.reason}`),
  );
}

function otherFilesLine({ id, requirementsForOtherFiles: { first, total } }: Brief): string {
  if (total === 0) return "";
  const listed = first.map((each) => `${label(each)} for ${clip(each.files.join(", "), 80)}`).join("; ");
  const more = total > first.length ? `; and ${total - first.length} more` : "";
  return `Requirements for other files: ${listed}${more}. Read them before you change such a file: get_requirements(node: "${id}").`;
}

function feedbackText({ feedback, rework }: Brief): string {
  return lines(
    bullets(feedback, ({ kind, on, text, question }) =>
      lines(
        `${capitalised(kind)}${on ? `, on ${label(on)}` : ""}: ${indented(text ?? "no words were left with it. See the note, or ask.")}`,
        question && `The question was: ${indented(question)}`,
      ),
    ),
    rework.total > 0 &&
      'Rework boxes. Name each by its number in checked once it is done, since "all" leaves them out:',
    bullets(rework, ({ number, text }) => `${text} (box ${number})`),
  );
}

function prerequisiteLine(dependency: Prerequisite): string {
  const { runWork, summary } = dependency;
  return [`${label(dependency)}: ${prerequisiteStatus(dependency)}`, runWork && RUN_WORK[runWork], summary]
    .filter(Boolean)
    .join(". ");
}

function prerequisiteStatus({ status, isMet, branch, runWork }: Prerequisite): string {
  if (status === "cancelled") return "cancelled, so what it promised does not exist";
  if (status === "in-review")
    return `in review, not yet accepted${branch && !runWork ? `: build on branch ${branch}` : ""}`;
  if (!isMet) return `${status}, NOT finished`;
  return status === "done" ? status : "built, and in review";
}

function documentText(doc: BriefDocument): string {
  const sections = doc.sections?.length ? ` Sections: ${doc.sections.join("; ")}` : "";
  const content =
    doc.text === undefined
      ? `${doc.length} characters, too long for the brief: ${doc.readWith}.${sections}`
      : verbatim(doc.text);
  return `## Document: ${label(doc)}, on ${doc.from}\n${content}`;
}

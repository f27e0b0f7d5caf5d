import { isCounted } from "../../domain/life-cycle/status-traits";
import { LIMITS } from "../../domain/limits";
import { STATUSES } from "../../domain/vocabulary";
import { changeLine } from "../history/recent-changes";
import { lessonsSection } from "../lessons/describe-lesson";
import { problemLine } from "../problem-list";
import { releaseLine } from "../releases/release-progress";
import { sharingText } from "../sharing/get-sharing";
import { silentClaimsText } from "../sharing/silent-claims";
import {
  bullets,
  clip,
  count,
  inline,
  joinFacts,
  label,
  lines,
  paragraphs,
  section,
  untruncated,
} from "../text-format";
import { unavailableLine } from "../work/unavailable-work";
import type { Context } from "./context";
import { decisionLine } from "./decisions-text";
import { outlineLayout, type OutlineText } from "./outline-text";

/** Kept free for the hierarchy's own heading and notes. */
const MARGIN = 500;
const MIN_OUTLINE_CHARS = 3_500;

export function contextText(context: Context, reserved = 0): string {
  const room = LIMITS.contextChars - MARGIN - reserved;
  // Lists get as much room as a small hierarchy leaves, and shrink until a large one has its share.
  const outline = outlineLayout(context.outline);
  const needed = outline.length < room * 0.8 ? outline.length : 0;
  let lists = "";
  for (const scale of [...(needed ? [4, 2] : []), 1, 0.6, 0.3, 0]) {
    lists = listsText(context, scale);
    if (lists.length + Math.max(needed, MIN_OUTLINE_CHARS) <= room) break;
  }
  return paragraphs(lists, hierarchyText(context, outline.within(room - lists.length)));
}

function listsText(context: Context, scale: number): string {
  const { project, focus, next, decisions, proposed, documents } = context;
  const search = (filter: string): string => `search_project(${filter}${focus ? `, under: "${focus.id}"` : ""})`;
  const maxDecisionChars = decisions.total * 450 > 3_000 * scale ? 130 : 400;
  const tally = (counted: boolean): string =>
    STATUSES.filter((status) => context.tasks[status] > 0 && isCounted(status) === counted)
      .map((status) => `${context.tasks[status]} ${status}`)
      .join(", ");
  const kinds = Object.entries(context.decisionKinds).map(([kind, number]) => `${number} ${kind}`);

  return paragraphs(
    lines(
      `# ${label(project)}${focus ? `, focused on ${label(focus)}` : ""}`,
      context.about && `About: ${context.about}`,
      clip(
        joinFacts(
          context.vault && `Vault: ${context.vault}`,
          `levels: ${project.levels.join(" > ")}`,
          project.review && "a person accepts all work",
        ),
        500,
      ),
      `${count(context.nodes, "node")}. ${context.progress.done} of ${count(context.progress.total, "task")} done${tally(true) && ` (${tally(true)})`}.${tally(false) && ` Not counted: ${tally(false)}.`}`,
      focus &&
        `In focus: ${focus.status}, ${focus.done} of ${count(focus.total, "task")} done. The lists of work below keep to it.`,
      context.sharing && sharingText(context.sharing),
      silentClaimsText(context.silent),
    ),
    section("Problems", bullets(context.problems, problemLine, "validate_project", 1_000 * scale)),
    section("Releases", bullets(context.releases, releaseLine, "get_story_map", 900 * scale)),
    section(
      "Open workflows (get_workflow)",
      bullets(context.workflows, (each) => `${label(each)}: ${each.phase}`, "", 500 * scale),
    ),
    section(
      "In progress",
      bullets(
        context.underWay,
        (each) => unavailableLine(each) + (each.lastLog ? `. Last log: ${each.lastLog}` : ""),
        search('status: "in-progress"'),
        1_400 * scale,
      ) || "Nothing.",
    ),
    section(
      "Blocked, or waiting on a person",
      bullets(context.blocked, unavailableLine, search('status: "blocked", "in-review" or "draft"'), 1_500 * scale) ||
        "Nothing.",
    ),
    section(
      "Waiting on other work",
      bullets(context.waiting, unavailableLine, "get_node shows what any node waits on", 900 * scale),
    ),
    section(
      "Backlog, in next-task order",
      lines(
        next ? `Next: ${label(next)}\n${next.why}` : "Next: none",
        bullets(
          context.backlog,
          (task) => joinFacts(label(task), task.priority, task.release, task.assignee && `for ${task.assignee}`),
          search('status: "todo"'),
          1_000 * scale,
        ),
      ),
    ),
    section(
      "Standing decisions and requirements",
      lines(
        bullets(
          decisions,
          (each) => decisionLine(each, maxDecisionChars),
          `get_requirements(kind). In all, ${kinds.join(", ")}`,
          3_000 * scale,
        ) || "None yet. Record them with add_requirement.",
        proposed.total > 0 && `Proposed, not binding: ${inline(proposed)}`,
        context.proposals.total > 0 &&
          `Waiting for a person, while the checks still bind: ${inline(context.proposals)}`,
      ),
    ),
    rechecksSection(context.rechecks, search("recheck: true"), 600 * scale),
    lessonsSection(context.lessons, 700 * scale),
    section("Documents (get_doc)", bullets(documents, label, search('type: "doc" or "diagram"'), 500 * scale)),
    section("Recent changes", bullets(untruncated(context.changes), changeLine, "get_changes", 700 * scale)),
  );
}

/** `call` is the one that lists the work. */
export function rechecksSection(rechecks: Context["rechecks"], call: string, maxChars: number): string {
  return section(
    `Work to recheck, by requirement: ${call}`,
    bullets(rechecks, (each) => `${label(each)}: ${count(each.nodes, "node")}`, "", maxChars),
  );
}

function hierarchyText({ roots, focus, project }: Context, { text, rootsShown, isWhole }: OutlineText): string {
  if (roots.total === 0) return section("Hierarchy", "Empty. Add work with build_hierarchy.");
  const filter = roots.done * 2 > roots.total ? 'status: "done"' : `level: "${clip(project.levels[0] ?? "", 40)}"`;
  const rest = focus ? `under: "${focus.id}"` : filter;
  return section(
    "Hierarchy",
    lines(
      text,
      rootsShown < roots.total &&
        `- … ${roots.total - rootsShown} more at this level (${roots.done} of all ${roots.total} are done): search_project(${rest})`,
      !isWhole && "Open a fold with get_project_context(focus: ID).",
    ),
  );
}

import { derivedId } from "../../domain/ids";
import { LIMITS } from "../../domain/limits";
import { groupBy } from "../../domain/multimap";
import { isMarkdown, joinPath, nameOf } from "../../domain/paths";
import type { Named } from "../../domain/phrase";
import { fileNameFor } from "../../notes/file-names";
import type { Conflict } from "../../notes/merge/conflict";
import { conflictDetails, conflictSummary } from "../../notes/merge/conflict-text";
import { writeFrontmatter } from "../../notes/properties/patch";
import { linkText } from "../link-text";
import { FOLDERS } from "../plan-change";
import { freePath } from "./place-files";
import type { PlanMerge } from "./plan-merge";

const MAX_SUMMARIES = 3;
/** A character has up to three bytes. */
const PART_CHARS = Math.floor(LIMITS.noteBytes / 4);

/**
 * Adds a blocked node for each file with conflicts. It is a node of its own, so the note that it is about stays
 * workable, and the answer reaches an agent as a task.
 */
export function askQuestions(merge: PlanMerge): Named[] {
  const found = [...merge.conflicts.entries()].map(([file, conflicts]) => ({
    path: typeof file === "string" ? file : merge.paths.get(file)!,
    conflicts,
  }));
  return [...groupBy(found, ({ path }) => path)]
    .sort(([a], [b]) => (a < b ? -1 : 1))
    .flatMap(([path, all]) =>
      ask(
        merge,
        path,
        all.flatMap(({ conflicts }) => conflicts),
      ),
    );
}

function ask({ overlay }: PlanMerge, about: string, conflicts: readonly Conflict[]): Named[] {
  const { index } = overlay;
  const plan = overlay.planAround(about) ?? index.plans[0];
  if (!plan) return [];
  const subject = [...(plan.at(about)?.title ?? nameOf(about))].slice(0, 60).join("");
  const title = `Resolve the merge conflict in ${subject}`;
  const more =
    conflicts.length > MAX_SUMMARIES ? [`There are ${conflicts.length - MAX_SUMMARIES} more in this task's text.`] : [];
  const question = [
    `${subject}:`,
    ...conflicts.slice(0, MAX_SUMMARIES).map(conflictSummary),
    ...more,
    "What should it be?",
  ].join(" ");
  const link = `[[${isMarkdown(about) ? linkText(index, about) : about}]]`;
  const intro = `Two clones changed ${link} in ways that could not be combined. Change it as the answer says, or mark this task as done if it is right as it is.`;
  const details = conflicts.map(conflictDetails).join("\n\n");

  return (details.match(new RegExp(`[^]{1,${PART_CHARS}}`, "gu")) ?? []).map((part) => {
    // Made from the conflict, so two clones that make the same merge make the same note.
    let id = derivedId("node", about + part);
    while (plan.names.withId(id).length > 0) id = derivedId("node", id);
    const usual = joinPath(plan.folder, FOLDERS.node, `${fileNameFor(title)}.md`);
    const path = freePath(usual, id, (each) => index.pathsNamed(nameOf(each)).length === 0);
    const properties = { id, type: plan.levels.at(-1), title, status: "blocked", blocked_reason: question };
    overlay.write(path, `${writeFrontmatter(properties)}${intro}\n\n${part}\n`);
    return { id, title };
  });
}

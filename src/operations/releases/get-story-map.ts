import { groupBy } from "../../domain/multimap";
import { problemsOf } from "../../domain/problems";
import { laterDependencies } from "../../domain/release-conflicts";
import { lanesOf } from "../../domain/story-map";
import { findScope, named } from "../find-notes";
import { field } from "../input";
import { defineOperation } from "../operation";
import { readPlan } from "../plans";
import { listProblems, problemsText } from "../problem-list";
import { bullets, clip, label, paragraphs, truncate } from "../text-format";
import { findRelease } from "./find-release";
import { progressOf, releaseLine } from "./release-progress";

/** For the whole map; one release or subtree is listed in full, in pages. */
const MAX_CARDS = 240;

export const getStoryMap = defineOperation({
  name: "get_story_map",
  description: "The stories of each release, with progress.",
  readOnly: true,
  input: () => ({
    release: field.line().optional(),
    under: field.line().optional(),
    page: field.page(),
    pid: field.pid(),
  }),
  run: (input, session) =>
    readPlan(session, input, (plan) => {
      const under = findScope(plan, input.under);
      const releases = input.release ? [findRelease(plan, input.release) ?? undefined] : [...plan.releases, undefined];
      const cards = lanesOf(plan, under).flatMap((lane) => lane.cards);
      const byRelease = groupBy(cards, (card) => card.release);
      const isWhole = input.release !== undefined || under !== undefined || cards.length <= MAX_CARDS;
      const conflicts = laterDependencies(plan);

      const columns = releases.map((release) => ({
        ...progressOf(plan, release),
        cards: truncate(
          byRelease.get(release) ?? [],
          isWhole ? Infinity : release?.note.status === "shipped" ? 0 : Math.ceil(MAX_CARDS / byRelease.size / 2),
          (card) => ({ ...named(card), status: card.status, parent: card.parent?.title }),
        ),
      }));
      return {
        columns,
        conflicts: truncate([...conflicts], 20, ([node, later]) => ({ ...named(node), later: named(later) })),
        problems: listProblems(session, problemsOf(plan), 3),
      };
    }),
  reply: ({ columns, conflicts, problems }) =>
    paragraphs(
      problemsText(problems),
      conflicts.total > 0 &&
        `Depends on work in a later release:\n${bullets(conflicts, (node) => `${label(node)} on ${label(node.later)}`)}`,
      ...columns.map((column) => {
        const cards = bullets(
          column.cards,
          (card) => `${card.parent ? `${clip(card.parent, 50)} > ` : ""}${label(card)}: ${card.status}`,
          `get_story_map(release: "${column.id ?? "none"}")`,
        );
        return `## ${releaseLine(column)}\n${cards || "Empty."}`;
      }),
    ),
});

import { reachesSubtree } from "../../domain/documents";
import { lessonText } from "../../domain/lessons";
import { foldName } from "../../domain/paths";
import { LESSON, NODE, REQUIREMENT, type Item } from "../../domain/plan/item";
import { subtrees, type PlanNode } from "../../domain/plan/node";
import type { Plan } from "../../domain/plan/plan";
import { problemsOf } from "../../domain/problems";
import { asTag } from "../../domain/properties/value-types";
import { flaggedWork } from "../../domain/recheck";
import { Refusal } from "../../domain/refusal";
import { rankMatches, type SearchScope } from "../../domain/search-ranking";
import { statusWords, words } from "../../domain/spellings";
import { searchExcerpt, termsIn } from "../../domain/text-search";
import { findScope, named } from "../find-notes";
import { childrenOf, levelUnder } from "../hierarchy/position";
import { field } from "../input";
import { describeLesson, lessonScopeText } from "../lessons/describe-lesson";
import { defineOperation } from "../operation";
import { requirePage } from "../paging";
import { readPlan } from "../plans";
import { listProblems, problemsText } from "../problem-list";
import { findRelease } from "../releases/find-release";
import { requirementStatusText } from "../requirements/describe-requirement";
import {
  bullets,
  clip,
  count,
  inline,
  joinFacts,
  label,
  lines,
  paragraphs,
  truncate,
  untruncated,
} from "../text-format";

const typeWords = words(["node", "requirement", "lesson", "doc", "diagram", "release", "workflow"], {
  doc: ["document"],
});
/** Ranked results are worth reading only at the top, while a list by filter is wanted whole. */
const PAGE_SIZES = { query: 10, list: 40 };

export const searchProject = defineOperation({
  name: "search_project",
  description: "Find notes by words or a question, or list nodes by filter.",
  readOnly: true,
  pagesItself: true,
  input: () => ({
    query: field.line().optional(),
    status: field.word(statusWords).optional(),
    level: field.line().optional(),
    release: field.line().optional(),
    assignee: field.line().optional(),
    tag: field.line().optional(),
    under: field.line().optional(),
    recheck: field.flag(),
    type: field.word(typeWords).optional(),
    page: field.page(),
    pid: field.pid(),
  }),
  run: ({ query, status, assignee, tag, recheck, type, page = 1, ...input }, session) =>
    readPlan(session, input, (plan) => {
      const under = findScope(plan, input.under);
      const level = input.level && levelUnder(plan, undefined, input.level);
      const release = input.release ? findRelease(plan, input.release) : undefined;
      const flagged = recheck ? flaggedWork(plan) : undefined;
      const passes = (node: PlanNode): boolean =>
        (!status || node.status === status) &&
        (!level || node.level === level) &&
        (release === undefined || node.release === (release ?? undefined)) &&
        (!assignee || foldName(node.note.assignee ?? "") === foldName(assignee)) &&
        (!tag || node.note.tags.some((each) => foldName(each) === foldName(asTag(tag)))) &&
        (!flagged || flagged.has(node));

      const filtersNodes = Boolean(status || level || input.release || assignee || tag || recheck);
      if (filtersNodes && type && type !== "node") {
        throw new Refusal("bad-input", `Only nodes have those filters. For the type ${type}, pass query or under.`);
      }
      const others = filtersNodes || (!query && !type) ? [] : notesBeside(plan, under);
      const scope: SearchScope = {
        beside: others.filter(({ note }) => !type || note.type === type),
        tops: type && type !== "node" ? [] : childrenOf(plan, under),
        passes: (item) => !filtersNodes || (NODE.has(item) && passes(item)),
      };
      const { items, matchesAll } = query
        ? rankMatches(scope, query)
        : { items: [...scope.beside, ...subtrees(scope.tops)].filter(scope.passes), matchesAll: true };

      const pageSize = query ? PAGE_SIZES.query : PAGE_SIZES.list;
      const pages = Math.max(1, Math.ceil(items.length / pageSize));
      requirePage(page, pages);
      const terms = termsIn(query ?? "");
      const results = items.slice((page - 1) * pageSize, page * pageSize).map((item) => ({
        id: item.ref,
        title: clip(item.title, 140),
        about: aboutText(plan, item),
        excerpt: LESSON.has(item) ? clip(lessonText(item), 300) : clip(searchExcerpt(item.note, terms), 170),
        recheck: truncate((NODE.has(item) && flagged?.get(item)) || [], 2, ({ requirement }) => ({
          ...named(requirement),
          title: clip(requirement.title, 50),
        })),
      }));
      return {
        total: items.length,
        matchesAll,
        page,
        pages,
        results,
        problems: listProblems(session, problemsOf(plan), 2),
      };
    }),
  reply: ({ total, matchesAll, page, pages, results, problems }) =>
    paragraphs(
      lines(
        total === 0
          ? "Nothing matches."
          : `${count(total, "match", "matches")}${matchesAll ? "" : ", none with every word"}:`,
        bullets(untruncated(results), (result) =>
          lines(
            `${label(result)}: ${result.about}`,
            result.recheck.total > 0 && `  Recheck against ${inline(result.recheck)}`,
            result.excerpt && `  ${result.excerpt}`,
          ),
        ),
        page < pages && `[Page ${page} of ${pages}. Call again with page: ${page + 1}, or narrow the search.]`,
      ),
      problemsText(problems),
    ),
});

function notesBeside(plan: Plan, under: PlanNode | undefined): Item[] {
  const attached = [...plan.requirements, ...plan.lessons, ...plan.docs, ...plan.workflows];
  return under ? attached.filter((each) => reachesSubtree(each, under)) : [...attached, ...plan.releases];
}

function aboutText(plan: Plan, item: Item): string {
  if (REQUIREMENT.has(item)) return joinFacts(`${item.note.kind} requirement`, requirementStatusText(plan, item));
  if (LESSON.has(item)) return `lesson ${lessonScopeText(describeLesson(item))}`;
  if (!NODE.has(item)) return item.note.type;
  return joinFacts(item.level, item.status, item.parent && `in ${clip(item.parent.title, 50)}`);
}

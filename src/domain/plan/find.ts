import { foldName } from "../paths";
import { joinPhrases, phrase } from "../phrase";
import { problemsIn } from "../problems";
import { Refusal, type RefusalData } from "../refusal";
import { ANY_NOTE, NODE, UNREADABLE, type Item, type Kind } from "./item";
import { withLeadingId } from "./leading-id";
import { byPath } from "./order";
import type { Plan } from "./plan";

const SHOWN = 8;

/** The notes of a kind that an id, title or path could mean. `link` is the target, if the name was written as a link. */
export function candidatesFor<T extends Item>(plan: Plan, kind: Kind<T>, name: string, link?: string): T[] {
  const named = plan.names.named(name, kind);
  if (named.length > 0) return named;
  // Replies print notes as "Title (id)", and models hand that back whole.
  const id = /\(([^()]+)\)$/.exec(name)?.[1];
  const byId = id === undefined ? [] : plan.names.withId(id).filter(kind.has);
  return byId.length > 0 ? byId : plan.names.linked(link ?? name, plan.project.path, kind);
}

export function ambiguousNameRefusal(name: string, matches: readonly Item[]): Refusal {
  const lines = [...matches]
    .sort(byPath)
    .map((item) => phrase`- ${item}${NODE.has(item) && item.parent && `, under ${item.parent.title}`}`);
  const more = lines.length > SHOWN * 3 ? [`- and ${lines.length - SHOWN * 3} more`] : [];
  const cause = joinPhrases([`"${name}" is ambiguous. It could be:`, ...lines.slice(0, SHOWN * 3), ...more], "\n");
  return new Refusal("ambiguous", cause, { fix: "Name one of these by what is in brackets." });
}

export function notFoundRefusal(plan: Plan, kind: Kind<Item>, name: string): Refusal {
  const other = candidatesFor(plan, ANY_NOTE, name)[0] ?? withLeadingId(plan, ANY_NOTE, name)[0];
  if (other) return new Refusal("bad-input", phrase`${other} is a ${other.note.type}, and this needs a ${kind.noun}.`);
  const [unreadable] = candidatesFor(plan, UNREADABLE, name);
  if (unreadable) {
    const cause = `"${unreadable.title}" can't be read as part of the plan.`;
    return new Refusal("broken-note", cause, { where: problemOf(plan, unreadable) });
  }
  const similar = similarTo(plan, kind, name);
  const hint = similar.length > 0 && phrase` Did you mean: ${joinPhrases(similar, "; ")}?`;
  // The id and the title of a note that can't be read are unknown, so the name may be one of those.
  const brokenNote = plan.unreadable.find(({ note }) => note.broken);
  const caveat = brokenNote && " It may be in a file that can't be read:";
  const cause = phrase`No ${kind.noun} "${name.slice(0, 200)}" in ${plan.project.title}.${hint}${caveat}`;
  return new Refusal("not-found", cause, {
    where: brokenNote && problemOf(plan, brokenNote),
    fix: hint || brokenNote ? undefined : "Find it with search_project.",
  });
}

function problemOf(plan: Plan, item: Item): RefusalData["where"] {
  const [problem] = problemsIn(plan, item);
  return { path: item.path, line: problem?.line, detail: problem && `${problem.message}. ${problem.fix}.` };
}

function similarTo(plan: Plan, kind: Kind<Item>, name: string): Item[] {
  // The start of a word is enough, so that a plural or a slip at its end still finds it.
  const stems = foldName(name.slice(0, 200))
    .split(/[^\p{L}\p{N}]+/u)
    .filter((word) => word.length > 2)
    .map((word) => word.slice(0, 4));
  const scored = [...plan.items()].filter(kind.has).map((item) => {
    const title = item.title.toLowerCase();
    return { item, score: stems.filter((stem) => title.includes(stem)).length };
  });
  return scored
    .filter(({ score }) => score > 0 || scored.length <= SHOWN)
    .sort((a, b) => b.score - a.score || a.item.title.length - b.item.title.length)
    .slice(0, SHOWN)
    .map(({ item }) => item);
}

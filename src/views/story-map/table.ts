import { isClosed } from "../../domain/life-cycle/status-traits";
import { groupBy } from "../../domain/multimap";
import type { Release } from "../../domain/plan/item";
import type { PlanNode } from "../../domain/plan/node";
import type { Plan } from "../../domain/plan/plan";
import { lanesOf, type Lane } from "../../domain/story-map";
import type { DisplayOptions } from "../navigation/display-options";
import { matchesIn, searchPredicate } from "../navigation/search";
import type { ViewState } from "../view";

export interface StoryMapState extends DisplayOptions {
  /** Puts the lanes along the top and the releases down the side, instead of the reverse. */
  classic: boolean;
  /** The refs of the folded lanes. */
  folded: string[];
}

/** A lane as it is shown. */
export interface Row extends Omit<Lane, "cards"> {
  readonly folded: boolean;
  /** Empty for a lane that only heads other lanes. A folded one has their cards too. */
  readonly cells: ReadonlyMap<Release | undefined, readonly PlanNode[]>;
}

export interface Table {
  readonly rows: readonly Row[];
  /** The last entry is undefined, and stands for unplanned work. */
  readonly releases: readonly (Release | undefined)[];
}

const isShipped = (release: Release | undefined): boolean => release?.note.status === "shipped";

export function tableOf(plan: Plan, focus: PlanNode | undefined, state: ViewState & Partial<StoryMapState>): Table {
  const lanes = lanesOf(plan, focus);
  const matchesSearch = searchPredicate(state.query);
  const isHidden = (node: PlanNode): boolean => state.hidesDone === true && isClosed(node.status);
  const search = matchesSearch && matchesIn(plan.roots, matchesSearch, isHidden);
  // A search shows a card if it matches, or if any of its descendants or ancestors does.
  const isWanted = (card: PlanNode): boolean =>
    search
      ? !isHidden(card) && (search.withAncestors.has(card) || card.ancestors.some((each) => search.found.has(each)))
      : !isClosed(card.status);
  const needed = new Set<Release | undefined>();
  for (const { cards } of lanes) for (const card of cards) if (isWanted(card)) needed.add(card.release);
  const isListed = (release: Release | undefined): boolean =>
    !isShipped(release) || state.showsShipped === true || needed.has(release);
  const isShown = search ? isWanted : (card: PlanNode): boolean => isListed(card.release) && !isHidden(card);

  const folded = new Set(state.folded);
  const rows: Row[] = [];
  for (let at = 0; at < lanes.length;) {
    const { node, depth } = lanes[at] as Lane;
    let end = at + 1;
    while ((lanes[end]?.depth ?? 0) > depth) end++;
    const within = lanes.slice(at, end);
    const isFolded = node !== undefined && folded.has(node.ref);
    const hasCards = within.some(({ cards }) => cards.some(isShown));
    if (hasCards) {
      const cards = (isFolded ? within : within.slice(0, 1)).flatMap((lane) => lane.cards.filter(isShown));
      rows.push({ node, depth, folded: isFolded, cells: groupBy(cards, (card) => card.release) });
    }
    at = isFolded || !hasCards ? end : at + 1;
  }
  return { rows, releases: [...plan.releases, undefined].filter(isListed) };
}

import { useLayoutEffect, useRef } from "preact/hooks";
import { isClosed } from "../../domain/life-cycle/status-traits";
import { NODE, type Item } from "../../domain/plan/item";
import { matcherFor } from "../canvas/filter";
import type { PlanProps, ViewProps } from "../view";
import type { DisplayOptions } from "./display-options";
import { focusOf } from "./focus";
import { NO_FILTERS, searchPredicate } from "./search";

type Props = ViewProps<DisplayOptions>;

/** Calls `onAdded` once for each note that the person adds, in any view, while this one is open. */
export function useOnAdded({ host, plan }: PlanProps, onAdded: (item: Item) => void): void {
  const { added } = host.selection;
  const handled = useRef(added);
  useLayoutEffect(() => {
    const item = added !== undefined && added !== handled.current && plan.byRef(added);
    handled.current = added;
    if (item) onAdded(item);
  }, [added]);
}

/** Unhides each note that the person adds, if it is of a kind that the view shows. */
export function useUnhideAdded(props: Props, isShownKind: (item: Item) => boolean): void {
  useOnAdded(props, (item) => isShownKind(item) && !props.state.embedded && unhide(props, item));
}

/**
 * Brings a note that the person has just added into view, once nothing hides it. `reveal` is called after each render
 * until it returns true, so it can unfold first and scroll next.
 */
export function useRevealAdded(props: Props, reveal: (item: Item) => boolean): void {
  const revealed = useRef<Item | undefined>(undefined);
  useLayoutEffect(() => {
    const { added } = props.host.selection;
    const item = added === undefined ? undefined : props.plan.byRef(added);
    if (!item || item === revealed.current || Object.keys(stateThatShows(props, item)).length > 0) return;
    if (reveal(item)) revealed.current = item;
  });
}

/** Clears the search, filter or focus that hides a note. */
export function unhide(props: Props, item: Item): void {
  props.setState(stateThatShows(props, item));
}

/** What has to change in a view's state for a note to be shown. */
function stateThatShows({ plan, state }: Props, item: Item): Props["state"] {
  if (!NODE.has(item)) return searchPredicate(state.query)?.(item) === false ? NO_FILTERS : {};
  const focus = focusOf({ plan, state });
  return {
    ...(matcherFor(state)?.(item) === false && NO_FILTERS),
    ...(focus && !item.isWithin(focus) && { focus: undefined }),
    ...(state.hidesDone && item.ancestors.some(({ status }) => isClosed(status)) && { hidesDone: false }),
  };
}

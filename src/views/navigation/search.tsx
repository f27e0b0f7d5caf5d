import type { VNode } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Item } from "../../domain/plan/item";
import type { PlanNode } from "../../domain/plan/node";
import { nameMatcher, termsIn } from "../../domain/text-search";
import { EmptyState } from "../controls/buttons";
import { keyNameOf } from "../input/keys";
import type { ViewProps } from "../view";
import { select } from "./current-plan";
import type { DisplayOptions } from "./display-options";

export const NO_FILTERS = { query: "", filter: undefined } as const;

/** Returns undefined for an empty query. */
export function searchPredicate(query = ""): ((item: Item) => boolean) | undefined {
  const terms = termsIn(query);
  const matches = nameMatcher(terms);
  return terms.length > 0 ? ({ note }) => matches(note) : undefined;
}

interface SearchBoxProps extends ViewProps {
  /** What Enter selects. */
  readonly firstFound: () => Item | undefined;
}

/** Edits `state.query`. Pressing / or Ctrl+F anywhere in the view focuses it. */
export function SearchBox({ host, plan, state, setState, firstFound }: SearchBoxProps): VNode {
  const input = useRef<HTMLInputElement>(null);
  const view = (): HTMLElement | null | undefined => input.current?.closest<HTMLElement>(".va-view");
  useLayoutEffect(() => {
    const element = view();
    const onShortcut = (event: KeyboardEvent): void => {
      if (!["/", "Mod+f"].includes(keyNameOf(event)) || (event.target as Element).closest("input, textarea, dialog"))
        return;
      event.preventDefault();
      input.current?.focus();
    };
    element?.addEventListener("keydown", onShortcut);
    return () => element?.removeEventListener("keydown", onShortcut);
  }, []);
  const onKeyDown = ({ key, isComposing }: KeyboardEvent): void => {
    if (isComposing || (key !== "Enter" && key !== "Escape")) return;
    const found = key === "Enter" && searchPredicate(state.query) && firstFound();
    if (key === "Escape") setState({ query: "" });
    if (found) select(host, plan, found);
    view()?.querySelector<HTMLElement>("[tabindex='0']")?.focus({ preventScroll: true });
  };
  return (
    <input
      ref={input}
      type="search"
      class="va-search"
      aria-label="Search"
      placeholder="Search…"
      value={state.query ?? ""}
      onInput={({ currentTarget }) => setState({ query: currentTarget.value })}
      onKeyDown={onKeyDown}
    />
  );
}

/** While finished work is hidden, the match may be there, so showing it is offered first. */
export function NothingFound({ state, setState }: Pick<ViewProps<DisplayOptions>, "state" | "setState">): VNode {
  const showFinished = (): void => setState({ hidesDone: false });
  return state.hidesDone ? (
    <EmptyState icon="search" text="No open work matches." action="Show finished work" onAction={showFinished} />
  ) : (
    <EmptyState icon="search" text="Nothing matches." action="Show everything" onAction={() => setState(NO_FILTERS)} />
  );
}

/**
 * Returns the folds to use and their setter. A search gets temporary folds, so that it shows every match and the saved
 * folds return afterwards. `search` is a key for the current search, or undefined without one.
 */
export function useFoldsDuringSearch<Folding extends object>(
  saved: Partial<Folding>,
  setSaved: (patch: Partial<Folding>) => void,
  search: unknown,
): [Partial<Folding>, (patch: Partial<Folding>) => void] {
  const [temporary, setTemporary] = useState<{ search?: unknown; folding: Partial<Folding> }>({ folding: {} });
  if (search === undefined) return [saved, setSaved];
  const folding = temporary.search === search ? temporary.folding : {};
  return [folding, (patch) => setTemporary({ search, folding: { ...folding, ...patch } })];
}

/** `useFoldsDuringSearch` for a view of lanes, as props to use in place of the given ones. */
export function useTemporaryFolds<Props extends ViewProps<{ folded: string[] }>>(given: Props): Props {
  const { state, setState } = given;
  const [{ folded }, setFolding] = useFoldsDuringSearch<{ folded: string[] }>(
    state,
    setState,
    state.query || undefined,
  );
  return {
    ...given,
    state: { ...state, folded },
    setState: (patch) => (patch.folded ? setFolding(patch) : setState(patch)),
  };
}

export interface Matches {
  readonly found: ReadonlySet<PlanNode>;
  /** The matches and their ancestors, which a tree needs in order to show them. */
  readonly withAncestors: ReadonlySet<PlanNode>;
}

/** Searches `top` and its descendants, skipping hidden subtrees. */
export function matchesIn(
  top: readonly PlanNode[],
  matches: (node: PlanNode) => boolean,
  isHidden?: (node: PlanNode) => boolean,
): Matches {
  const [found, withAncestors] = [new Set<PlanNode>(), new Set<PlanNode>()];
  const search = (node: PlanNode): void => {
    if (isHidden?.(node)) return;
    if (matches(node)) {
      found.add(node);
      for (
        let ancestor: PlanNode | undefined = node;
        ancestor && !withAncestors.has(ancestor);
        ancestor = ancestor.parent
      )
        withAncestors.add(ancestor);
    }
    node.unsortedChildren.forEach(search);
  };
  top.forEach(search);
  return { found, withAncestors };
}

import type { VNode } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Item } from "../../domain/plan/item";
import type { PlanNode } from "../../domain/plan/node";
import { isNamedBy, termsIn } from "../../domain/text-search";
import { EmptyState } from "../controls/buttons";
import { keyNameOf } from "../input/keys";
import type { ViewProps } from "../view";
import { select } from "./current-plan";

/** Undefined while nothing is searched for. */
export function searchPredicate(query = ""): ((item: Item) => boolean) | undefined {
  const terms = termsIn(query);
  return terms.length > 0 ? ({ note }) => isNamedBy(note, terms) : undefined;
}

interface SearchBoxProps extends ViewProps {
  /** What Enter selects. */
  readonly firstFound: () => Item | undefined;
}

/** Edits `state.query`. From anywhere in the view, / and Ctrl+F lead to it. */
export function SearchBox({ host, plan, state, setState, firstFound }: SearchBoxProps): VNode {
  const box = useRef<HTMLInputElement>(null);
  const view = (): HTMLElement | null | undefined => box.current?.closest<HTMLElement>(".va-view");
  useLayoutEffect(() => {
    const element = view();
    const onShortcut = (event: KeyboardEvent): void => {
      if (!["/", "Mod+f"].includes(keyNameOf(event)) || (event.target as Element).closest("input, textarea, dialog"))
        return;
      event.preventDefault();
      box.current?.focus();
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
      ref={box}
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

export function NothingFound({ onClear }: { onClear: () => void }): VNode {
  return <EmptyState icon="search" text="Nothing matches." action="Show everything" onAction={onClear} />;
}

/**
 * A search shows all that it finds, and the person's own folds are back when it is cleared. `search` stands for what
 * is searched for, and is undefined while nothing is.
 */
export function useFoldsDuringSearch<Folding extends object>(
  own: Partial<Folding>,
  setOwn: (patch: Partial<Folding>) => void,
  search: unknown,
): [Partial<Folding>, (patch: Partial<Folding>) => void] {
  const [during, setDuring] = useState<{ search?: unknown; folding: Partial<Folding> }>({ folding: {} });
  if (search === undefined) return [own, setOwn];
  const folding = during.search === search ? during.folding : {};
  return [folding, (patch) => setDuring({ search, folding: { ...folding, ...patch } })];
}

export interface Matches {
  readonly found: ReadonlySet<PlanNode>;
  /** Those and their ancestors: what a tree shows of them. */
  readonly withAncestors: ReadonlySet<PlanNode>;
}

/** Searches `top` and all below, except within what is hidden. */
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
      for (let up: PlanNode | undefined = node; up && !withAncestors.has(up); up = up.parent) withAncestors.add(up);
    }
    node.unsortedChildren.forEach(search);
  };
  top.forEach(search);
  return { found, withAncestors };
}

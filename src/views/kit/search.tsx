import type { VNode } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Item } from "../../domain/plan/item";
import { isNamedBy, termsIn } from "../../domain/text-search";
import type { ViewProps } from "../view";
import { Empty } from "./controls";
import { select } from "./current-plan";
import { nameOf } from "./keys";

/** Undefined while nothing is searched for. */
export function searchFor(query = ""): ((item: Item) => boolean) | undefined {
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
      if (!["/", "Mod+f"].includes(nameOf(event)) || (event.target as Element).closest("input, textarea, dialog"))
        return;
      event.preventDefault();
      box.current?.focus();
    };
    element?.addEventListener("keydown", onShortcut);
    return () => element?.removeEventListener("keydown", onShortcut);
  }, []);
  const onKeyDown = ({ key, isComposing }: KeyboardEvent): void => {
    if (isComposing || (key !== "Enter" && key !== "Escape")) return;
    const found = key === "Enter" && searchFor(state.query) && firstFound();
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
  return <Empty icon="search" text="Nothing matches." action="Show everything" onAction={onClear} />;
}

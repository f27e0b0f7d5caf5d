import type { VNode } from "preact";
import { NODE } from "../../domain/plan/item";
import type { PlanNode } from "../../domain/plan/node";
import type { ViewMenuEntry } from "../actions/node-actions";
import { Chip } from "../controls/buttons";
import type { ViewProps } from "../view";

/** The node whose subtree a view shows, if it still exists. */
export function focusOf({ plan, state }: Pick<ViewProps, "plan" | "state">): PlanNode | undefined {
  const item = state.focus ? plan.byRef(state.focus) : undefined;
  return item && NODE.has(item) ? item : undefined;
}

/** The "Focus here" menu entry. An embedded view has none, since it has no toolbar to clear the focus from. */
export function focusEntries(
  { state, setState }: Pick<ViewProps, "state" | "setState">,
  { ref }: PlanNode,
): ViewMenuEntry[] {
  const run = (): void => setState({ focus: ref });
  return state.embedded ? [] : [{ title: "Focus here", icon: "focus", section: "open", replaces: "focus", run }];
}

/** Names the focused node in a toolbar. A click shows the whole plan again. */
export function FocusChip(props: Pick<ViewProps, "plan" | "state" | "setState">): VNode | null {
  const focus = focusOf(props);
  const clear = (): void => props.setState({ focus: undefined });
  return focus ? <Chip icon="focus" text={focus.title} label="Show the whole project" onRemove={clear} /> : null;
}

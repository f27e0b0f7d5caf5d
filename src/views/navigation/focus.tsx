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

/** None inside a note, which has no toolbar to lead back. */
export function focusEntries(
  { state, setState }: Pick<ViewProps, "state" | "setState">,
  { ref }: PlanNode,
): ViewMenuEntry[] {
  const run = (): void => setState({ focus: ref });
  return state.embedded ? [] : [{ title: "Focus here", icon: "focus", section: "open", replaces: "focus", run }];
}

/** Says in a toolbar that only a subtree is shown, and leads back to the whole plan. */
export function FocusChip(props: Pick<ViewProps, "plan" | "state" | "setState">): VNode | null {
  const focus = focusOf(props);
  const clear = (): void => props.setState({ focus: undefined });
  return focus ? <Chip icon="focus" text={focus.title} label="Show the whole project" onRemove={clear} /> : null;
}

import { render, type ComponentType, type VNode } from "preact";
import { useErrorBoundary, useLayoutEffect, useReducer } from "preact/hooks";
import { messageOf } from "../domain/refusal";
import { FirstRun } from "./first-run";
import type { Host } from "./host";
import { currentPlan } from "./kit/current-plan";
import { Empty } from "./kit/controls";
import type { ViewDefinition, ViewProps, ViewState } from "./view";

export interface MountedView {
  /** Lays `patch` over the view's state. */
  setState(patch: object): void;
  unmount(): void;
}

/** Shows a view in `element`. `onState` hears of each new state, to keep it for the next start. */
export async function mountView(
  element: HTMLElement,
  host: Host,
  definition: ViewDefinition,
  initial: ViewState,
  onState: (state: ViewState) => void,
): Promise<MountedView> {
  const View = await definition.load();
  let state = initial;
  const setState = (patch: object): void => {
    state = { ...state, ...patch };
    onState(state);
    draw();
  };
  const draw = (): void =>
    render(<Frame View={View} element={element} host={host} state={state} setState={setState} />, element);
  element.classList.add("va-view", `va-${definition.type}`);
  draw();
  return { setState, unmount: () => render(null, element) };
}

type FrameProps = Omit<ViewProps, "plan"> & { View: ComponentType<ViewProps>; element: HTMLElement };

function Frame({ View, element, ...props }: FrameProps): VNode {
  const { host, state } = props;
  const [, redraw] = useReducer((count: number) => count + 1, 0);
  const [error, retry] = useErrorBoundary() as [unknown, () => void];
  useLayoutEffect(() => follow(host, element, () => redraw(0)), [host, element]);

  if (error)
    return (
      <Empty icon="triangle-alert" text={`This view failed: ${messageOf(error)}`} action="Try again" onAction={retry} />
    );
  const plan = currentPlan(host, state.project);
  return plan ? <View key={plan.folder} plan={plan} {...props} /> : <FirstRun host={host} />;
}

/** A view in a tab behind another costs nothing, and catches up when it comes to the front. */
function follow(host: Host, element: HTMLElement, redraw: () => void): () => void {
  let isHidden = false;
  let isBehind = false;
  const onChange = (): void => {
    isBehind = isHidden;
    if (!isHidden) redraw();
  };
  const sizes = new (element.ownerDocument.defaultView ?? window).ResizeObserver(([entry]) => {
    isHidden = entry?.contentRect.width === 0;
    if (isBehind) onChange();
  });
  sizes.observe(element);
  const stops = [host.subscribe(onChange), host.attention.subscribe(onChange), () => sizes.disconnect()];
  return () => stops.forEach((stop) => stop());
}

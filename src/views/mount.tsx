import { render, type ComponentType, type VNode } from "preact";
import { useErrorBoundary, useLayoutEffect, useReducer } from "preact/hooks";
import { messageOf } from "../domain/refusal";
import { EmptyState } from "./controls/buttons";
import { FirstRun } from "./first-run";
import type { Host } from "./host";
import { currentPlan } from "./navigation/current-plan";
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
  let redraw = (): void => {};
  const view: Live = {
    state: initial,
    // Preact draws when it is ready. Drawing at once from inside an effect would run that effect again, without end.
    setState(patch) {
      if (Object.entries(patch).every(([key, value]) => view.state[key as keyof ViewState] === value)) return;
      view.state = { ...view.state, ...patch };
      onState(view.state);
      redraw();
    },
  };
  element.classList.add("va-view", `va-${definition.type}`);
  render(<Frame {...{ View, definition, element, host, view }} onDraw={(again) => (redraw = again)} />, element);
  return { setState: view.setState, unmount: () => render(null, element) };
}

interface Live {
  state: ViewState;
  readonly setState: (patch: object) => void;
}

interface FrameProps {
  readonly View: ComponentType<ViewProps>;
  readonly definition: ViewDefinition;
  readonly element: HTMLElement;
  readonly host: Host;
  readonly view: Live;
  /** Is handed the function that draws the frame again. */
  readonly onDraw: (redraw: () => void) => void;
}

function Frame({ View, definition, element, host, view, onDraw }: FrameProps): VNode {
  const [, redraw] = useReducer((count: number) => count + 1, 0);
  onDraw(() => redraw(0));
  const [error, retry] = useErrorBoundary() as [unknown, () => void];
  useLayoutEffect(() => follow(host, element, () => redraw(0)), [host, element]);

  if (error)
    return (
      <EmptyState
        icon="triangle-alert"
        text={`This view failed: ${messageOf(error)}`}
        action="Try again"
        onAction={retry}
      />
    );
  const plan = currentPlan(host, view.state.project);
  return plan ? (
    <View key={plan.folder} plan={plan} host={host} {...view} />
  ) : (
    <FirstRun host={host} isBeside={definition.beside} />
  );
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
  const stops = [host.subscribe(onChange), host.selection.subscribe(onChange), () => sizes.disconnect()];
  return () => stops.forEach((stop) => stop());
}

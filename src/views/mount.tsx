import { render, type ComponentType, type VNode } from "preact";
import { useErrorBoundary, useLayoutEffect, useReducer } from "preact/hooks";
import { messageOf } from "../domain/refusal";
import { onBusyChange } from "./actions/pending-changes";
import { handleUndoKey } from "./actions/undo";
import { EmptyState } from "./controls/buttons";
import { FirstRun } from "./first-run";
import type { Host } from "./host";
import { keepFocusWithin } from "./input/focus";
import { currentPlan } from "./navigation/current-plan";
import { stateOfProject, withProjectState, type SavedState } from "./navigation/project-state";
import { RunsProvider } from "./run/runs-context";
import type { ViewDefinition, ViewProps, ViewState } from "./view";

export interface MountedView {
  /** Merges `patch` into the view's state. */
  setState(patch: object): void;
  /** For a key that is pressed while the view is in front and the focus is outside it. */
  onUndoKey(event: KeyboardEvent): void;
  unmount(): void;
}

/** Shows a view in `element`. `onState` is called with each new state, so that the host can save it. */
export async function mountView(
  element: HTMLElement,
  host: Host,
  definition: ViewDefinition,
  initial: ViewState,
  onState: (state: ViewState) => void,
): Promise<MountedView> {
  const View = await definition.load();
  let redraw = (): void => {};
  const view: StateHolder = {
    saved: initial,
    // Only schedules a render. Rendering synchronously from inside an effect would run that effect again, forever.
    save(folder, patch) {
      view.saved = withProjectState(view.saved, folder, patch);
      onState(view.saved);
      redraw();
    },
  };
  const setState = (patch: ViewState): void =>
    view.save(currentPlan(host, { ...view.saved, ...patch }.project)?.folder, patch);
  setState({});
  element.classList.add("va-view", `va-${definition.type}`);
  render(
    <ViewRoot {...{ View, definition, element, host, view }} registerRedraw={(callback) => (redraw = callback)} />,
    element,
  );
  const onUndoKey = (event: KeyboardEvent): void => {
    const plan = currentPlan(host, view.saved.project);
    if (plan) handleUndoKey({ host, plan }, event);
  };
  element.addEventListener("keydown", onUndoKey);
  const cleanups = [
    keepFocusWithin(element),
    onBusyChange((isBusy) => (element.ariaBusy = String(isBusy))),
    () => render(null, element),
  ];
  return { setState, onUndoKey, unmount: () => cleanups.forEach((stop) => stop()) };
}

interface StateHolder {
  saved: SavedState;
  save(folder: string | undefined, patch: object): void;
}

interface ViewRootProps {
  readonly View: ComponentType<ViewProps>;
  readonly definition: ViewDefinition;
  readonly element: HTMLElement;
  readonly host: Host;
  readonly view: StateHolder;
  /** Receives the function that renders this component again. */
  readonly registerRedraw: (redraw: () => void) => void;
}

function ViewRoot({ View, definition, element, host, view, registerRedraw }: ViewRootProps): VNode {
  const [, redraw] = useReducer((count: number) => count + 1, 0);
  registerRedraw(() => redraw(0));
  const [error, retry] = useErrorBoundary() as [unknown, () => void];
  useLayoutEffect(() => redrawOnChange(host, element, () => redraw(0)), [host, element]);

  if (error)
    return (
      <EmptyState
        icon="triangle-alert"
        text={`This view failed: ${messageOf(error)}`}
        action="Try again"
        onAction={retry}
      />
    );
  const plan = currentPlan(host, view.saved.project);
  if (!plan) return <FirstRun host={host} inSidebar={definition.inSidebar} />;
  const { folder } = plan;
  const setState = (patch: object): void => {
    const state = stateOfProject(view.saved, folder);
    if (Object.entries(patch).some(([key, value]) => state[key as keyof ViewState] !== value)) view.save(folder, patch);
  };
  const content = <View key={folder} {...{ plan, host, setState }} state={stateOfProject(view.saved, folder)} />;
  return definition.showsRuns ? (
    <RunsProvider key={folder} {...{ host, plan, element }}>
      {content}
    </RunsProvider>
  ) : (
    content
  );
}

/** Redraws when the files or the selection change. A view in a hidden tab waits until it is shown again. */
function redrawOnChange(host: Host, element: HTMLElement, redraw: () => void): () => void {
  let isHidden = false;
  let isStale = false;
  const onChange = (): void => {
    isStale = isHidden;
    if (!isHidden) redraw();
  };
  const resizeObserver = new (element.ownerDocument.defaultView ?? window).ResizeObserver(([entry]) => {
    isHidden = entry?.contentRect.width === 0;
    if (isStale) onChange();
  });
  resizeObserver.observe(element);
  const cleanups = [host.subscribe(onChange), host.selection.subscribe(onChange), () => resizeObserver.disconnect()];
  return () => cleanups.forEach((stop) => stop());
}
